package ecs

// Component is a [Map] of any type.
type Component interface {
	component() (*World, componentID)
}

// storage is what a table needs of a Map, whatever its type.
type storage interface {
	addTable()
	move(from, row, to uint32)
	drop(table, row uint32)
	grow(table uint32, rows int)
	moveAll(from, to uint32)
	dropAll(table uint32)
}

// Map gives access to the components of type T, by entity or by table.
//
// Pointers and columns that it returns are valid until an entity or component
// is next added or removed.
type Map[T any] struct {
	world *World
	id    componentID
	// columns has an entry for every table, empty where the table lacks T.
	columns [][]T
}

// MapOf returns the world's Map for T, registering the type on first use.
func MapOf[T any](w *World) *Map[T] {
	m, fresh := registered[Map[T]](w)
	if fresh {
		if len(w.stores) == MaxComponents {
			panic("ecs: more than MaxComponents component types")
		}
		*m = Map[T]{world: w, id: componentID(len(w.stores)), columns: make([][]T, len(w.tables))}
		w.stores = append(w.stores, m)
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
		return
	}
	m.world.mustBeIdle()
	at := m.world.mustLocate(e)
	m.world.toggle(e, at, m.id)
	m.columns[at.table] = append(m.columns[at.table], value)
}

// Remove takes the component from e, if it has it.
func (m *Map[T]) Remove(e Entity) {
	at := m.world.mustLocate(e)
	if !m.Has(e) {
		return
	}
	m.world.mustBeIdle()
	m.drop(at.table, at.row)
	m.world.toggle(e, at, m.id)
}

// Column returns the table's components of type T, or none if it lacks T.
func (m *Map[T]) Column(t *Table) []T { return m.columns[t.index] }

func (m *Map[T]) component() (*World, componentID) { return m.world, m.id }

func (m *Map[T]) addTable() { m.columns = append(m.columns, nil) }

func (m *Map[T]) move(from, row, to uint32) {
	m.columns[to] = append(m.columns[to], m.columns[from][row])
	m.drop(from, row)
}

func (m *Map[T]) drop(table, row uint32) {
	column := m.columns[table]
	last := len(column) - 1
	column[row] = column[last]
	var zero T
	column[last] = zero // Lets go of whatever it pointed to.
	m.columns[table] = column[:last]
}

func (m *Map[T]) grow(table uint32, rows int) {
	m.columns[table] = append(m.columns[table], make([]T, rows)...)
}

func (m *Map[T]) moveAll(from, to uint32) {
	m.columns[to] = append(m.columns[to], m.columns[from]...)
	m.dropAll(from)
}

func (m *Map[T]) dropAll(table uint32) {
	clear(m.columns[table])
	m.columns[table] = m.columns[table][:0]
}
