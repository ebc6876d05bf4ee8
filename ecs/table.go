package ecs

// MaxComponents is the most component types that one World can hold.
const MaxComponents = 256

type componentID uint8

// mask is a set of component types.
type mask [MaxComponents / 64]uint64

func (m mask) has(id componentID) bool { return m[id/64]&(1<<(id%64)) != 0 }

func (m mask) including(id componentID) mask {
	m[id/64] |= 1 << (id % 64)
	return m
}

func (m mask) toggled(id componentID) mask {
	m[id/64] ^= 1 << (id % 64)
	return m
}

func (m mask) matches(with, without mask) bool {
	for i := range m {
		if m[i]&with[i] != with[i] || m[i]&without[i] != 0 {
			return false
		}
	}
	return true
}

// Table holds the entities that have exactly one set of component types.
type Table struct {
	world    *World
	index    uint32
	mask     mask
	entities []Entity
	stores   []storage // In order of component.
	// neighbours caches, by component, the table that differs in that one only.
	neighbours []*Table
}

// Entities returns the table's entities, in the order of its columns. The
// slice must not be changed.
func (t *Table) Entities() []Entity { return t.entities }

func (t *Table) push(e Entity, at *location) {
	at.table, at.row = t.index, uint32(len(t.entities))
	t.entities = append(t.entities, e)
}

// pop fills row with the last entity.
func (t *Table) pop(row uint32, locations []location) {
	last := len(t.entities) - 1
	moved := t.entities[last]
	t.entities[row] = moved
	t.entities = t.entities[:last]
	locations[moved.slot].row = row
}

// table returns the table for m, making it if need be.
func (w *World) table(m mask) *Table {
	if t, ok := w.byMask[m]; ok {
		return t
	}
	t := &Table{world: w, index: uint32(len(w.tables)), mask: m}
	for id, s := range w.stores {
		s.addTable()
		if m.has(componentID(id)) {
			t.stores = append(t.stores, s)
		}
	}
	w.tables = append(w.tables, t)
	w.byMask[m] = t
	return t
}

func (w *World) neighbour(t *Table, id componentID) *Table {
	for len(t.neighbours) <= int(id) {
		t.neighbours = append(t.neighbours, nil)
	}
	if t.neighbours[id] == nil {
		t.neighbours[id] = w.table(t.mask.toggled(id))
	}
	return t.neighbours[id]
}

// extended returns the table that has the components as well as t's.
func (w *World) extended(t *Table, components []Component) *Table {
	for _, c := range components {
		owner, id := c.component()
		if w.mustOwn(owner); !t.mask.has(id) {
			t = w.neighbour(t, id)
		}
	}
	return t
}

// toggle moves e to the table with or without component id, taking its other
// components along. The caller fills or has emptied that one column.
func (w *World) toggle(e Entity, at *location, id componentID) {
	from := w.tables[at.table]
	to := w.neighbour(from, id)
	for _, s := range sharedStores(from, to) {
		s.move(from.index, at.row, to.index)
	}
	from.pop(at.row, w.locations)
	to.push(e, at)
}

// toggleAll is toggle for a whole table. It returns where the rows went.
func (w *World) toggleAll(from *Table, id componentID) Batch {
	to := w.neighbour(from, id)
	moved := Batch{table: to, first: len(to.entities), end: len(to.entities) + len(from.entities)}
	for _, s := range sharedStores(from, to) {
		s.moveAll(from.index, to.index)
	}
	for _, e := range from.entities {
		to.push(e, &w.locations[e.slot])
	}
	from.entities = from.entities[:0]
	return moved
}

// sharedStores returns the components that two neighbours both have.
func sharedStores(a, b *Table) []storage {
	if len(a.stores) < len(b.stores) {
		return a.stores
	}
	return b.stores
}
