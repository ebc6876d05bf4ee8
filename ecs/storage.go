package ecs

// storage is what a table needs of a component's columns, whatever their type.
type storage interface {
	addTable()
	move(from, row, to uint32)
	drop(table, row uint32)
	grow(table uint32, rows int)
	moveAll(from, to uint32)
	dropAll(table uint32)
}

// store is a Map as a storage. Go compiles every method of a generic type again in each package that
// so much as sees an instance of it. No other package sees a store, so all that is long belongs here.
type store[T any] Map[T]

func (s *store[T]) addTable() { s.columns = append(s.columns, nil) }

func (s *store[T]) move(from, row, to uint32) {
	s.columns[to] = append(s.columns[to], s.columns[from][row])
	s.drop(from, row)
}

func (s *store[T]) drop(table, row uint32) {
	column := s.columns[table]
	last := len(column) - 1
	column[row] = column[last]
	var zero T
	column[last] = zero // Lets go of whatever it pointed to.
	s.columns[table] = column[:last]
}

func (s *store[T]) grow(table uint32, rows int) {
	s.columns[table] = append(s.columns[table], make([]T, rows)...)
}

func (s *store[T]) moveAll(from, to uint32) {
	s.columns[to] = append(s.columns[to], s.columns[from]...)
	s.dropAll(from)
}

func (s *store[T]) dropAll(table uint32) {
	clear(s.columns[table])
	s.columns[table] = s.columns[table][:0]
}

func (s *store[T]) insert(e Entity, value T) {
	s.world.mustBeIdle()
	at := s.world.mustLocate(e)
	s.world.toggle(e, at, s.id)
	s.columns[at.table] = append(s.columns[at.table], value)
}

func (s *store[T]) fill(f *Filter, value T) {
	s.world.mustBeIdle()
	s.world.mustOwn(f.world)
	for _, t := range matchesOf(f) {
		rows := Batch{table: t, end: len(t.entities)}
		if rows.end == 0 {
			continue
		}
		if !t.mask.has(s.id) {
			rows = s.world.toggleAll(t, s.id)
			s.grow(rows.table.index, rows.end-rows.first)
		}
		values := s.columns[rows.table.index][rows.first:rows.end]
		for i := range values {
			values[i] = value
		}
	}
}
