package ecs

// Batch is a run of rows in one table. It is valid until an entity or component
// is next added or removed.
type Batch struct {
	table      *Table
	first, end int
}

// Entities returns the batch's entities. The slice must not be changed.
func (b Batch) Entities() []Entity { return b.table.entities[b.first:b.end] }

// In returns the batch's components of type T, which it must have.
func (m *Map[T]) In(b Batch) []T {
	b.mustHave(m.kind)
	return m.Column(b.table)[b.first:b.end]
}

//go:noinline
func (b Batch) mustHave(k kind) {
	if k.world.mustOwn(b.table.world); !b.table.mask.has(k.id) {
		panic("ecs: the batch does not have this component")
	}
}

// CreateBatch makes n entities at once, with a zero value of each of the components.
func (w *World) CreateBatch(n int, components ...Component) Batch {
	w.mustBeIdle()
	if n < 0 {
		panic("ecs: a batch cannot have a negative size")
	}
	t := w.extended(w.tables[0], components)
	for _, s := range t.stores {
		s.grow(t.index, n)
	}
	for range n {
		w.claim(t)
	}
	return Batch{table: t, first: len(t.entities) - n, end: len(t.entities)}
}

// RemoveAll deletes every entity that matches f, a table at a time.
func (w *World) RemoveAll(f *Filter) {
	w.mustBeIdle()
	w.mustOwn(f.world)
	for _, t := range matchesOf(f) {
		for _, s := range t.stores {
			s.dropAll(t.index)
		}
		for _, e := range t.entities {
			w.release(e)
		}
		t.entities = t.entities[:0]
	}
}

// SetAll is [Map.Set] for every entity that matches f, a table at a time.
func (m *Map[T]) SetAll(f *Filter, value T) { m.setAll(f, value) }

// RemoveAll is [Map.Remove] for every entity that matches f, a table at a time.
func (m *Map[T]) RemoveAll(f *Filter) { m.world.stripAll(f, m.id) }

func (w *World) stripAll(f *Filter, id componentID) {
	w.mustBeIdle()
	w.mustOwn(f.world)
	for _, t := range matchesOf(f) {
		if len(t.entities) > 0 && t.mask.has(id) {
			w.stores[id].dropAll(t.index)
			w.toggleAll(t, id)
		}
	}
}

func (w *World) mustOwn(owner *World) {
	if owner != w {
		panic("ecs: a map, filter or batch belongs to another world")
	}
}
