package ecs

// Component is a [Map] of any type.
type Component interface {
	component() (*World, componentID)
}

// kind is the part of a Map that is the same for any type.
type kind struct {
	world *World
	id    componentID
}

func (k *kind) component() (*World, componentID) { return k.world, k.id }

// Map gives access to the components of type T, by entity or by table.
//
// Pointers and columns that it returns are valid until an entity or component
// is next added or removed.
type Map[T any] struct {
	kind
	// columns has an entry for every table, empty where the table lacks T.
	columns [][]T
	// These are the store's.
	add    func(Entity, T)
	setAll func(*Filter, T)
}

// MapOf returns the world's Map for T, registering the type on first use.
func MapOf[T any](w *World) *Map[T] {
	m, fresh := registered[Map[T]](w)
	if fresh {
		if len(w.stores) == MaxComponents {
			panic("ecs: more than MaxComponents component types")
		}
		s := (*store[T])(m)
		*m = Map[T]{kind: kind{w, componentID(len(w.stores))}, columns: make([][]T, len(w.tables)), add: s.insert, setAll: s.fill}
		w.stores = append(w.stores, s)
	}
	return m
}

// Get returns e's component, or nil if it has none or is not alive.
func (m *Map[T]) Get(e Entity) *T {
	if locations := m.world.locations; int(e.slot) < len(locations) {
		at := locations[e.slot]
		if column := m.columns[at.table]; at.generation == e.generation && int(at.row) < len(column) {
			return &column[at.row]
		}
	}
	return nil
}

// Has reports whether e is alive and has the component.
func (m *Map[T]) Has(e Entity) bool { return m.Get(e) != nil }

// Set gives e the component, or replaces its value.
func (m *Map[T]) Set(e Entity, value T) {
	if existing := m.Get(e); existing != nil {
		*existing = value
	} else {
		m.add(e, value)
	}
}

// Remove takes the component from e, if it has it.
func (m *Map[T]) Remove(e Entity) { m.world.strip(e, m.id) }

// Column returns the table's components of type T, or none if it lacks T.
func (m *Map[T]) Column(t *Table) []T { return m.columns[t.index] }

// strip takes a component from e, if it has it.
func (w *World) strip(e Entity, id componentID) {
	if at := w.mustLocate(e); w.tables[at.table].mask.has(id) {
		w.mustBeIdle()
		w.stores[id].drop(at.table, at.row)
		w.toggle(e, at, id)
	}
}
