package ecs

import "iter"

// Term narrows a query by a component type that it does not read.
type Term func(*Filter)

// With keeps only the entities that have a T.
func With[T any]() Term {
	return func(f *Filter) { f.with = f.with.including(MapOf[T](f.world).id) }
}

// Without keeps only the entities that have no T.
func Without[T any]() Term {
	return func(f *Filter) { f.without = f.without.including(MapOf[T](f.world).id) }
}

// Filter selects tables by their component types. It remembers its matches, so
// make it once and keep it.
type Filter struct {
	world         *World
	with, without mask
	matches       []*Table
	examined      int
}

// NewFilter returns a Filter for the entities that meet all the terms.
func NewFilter(w *World, terms ...Term) *Filter {
	f := &Filter{world: w}
	for _, term := range terms {
		term(f)
	}
	return f
}

// Tables yields each matching table that is not empty. Meanwhile components
// may change their values, but nothing may be added or removed.
func (f *Filter) Tables() iter.Seq[*Table] {
	return func(yield func(*Table) bool) {
		for _, t := range begin(f) {
			if len(t.entities) > 0 && !yield(t) {
				break
			}
		}
		f.world.iterating--
	}
}

// Len returns the number of matching entities.
func (f *Filter) Len() int {
	n := 0
	for _, t := range matchesOf(f) {
		n += len(t.entities)
	}
	return n
}

// AppendEntities appends the matching entities to list. Unlike during a query,
// the World may be changed while going through the result.
func (f *Filter) AppendEntities(list []Entity) []Entity {
	for _, t := range matchesOf(f) {
		list = append(list, t.entities...)
	}
	return list
}

// begin locks the world's structure and returns the matching tables. As methods, it
// and matchesOf would be compiled again for every type of query: see [store].
//
//go:noinline
func begin(f *Filter) []*Table {
	f.world.iterating++
	return matchesOf(f)
}

func matchesOf(f *Filter) []*Table {
	for _, t := range f.world.tables[f.examined:] {
		if t.mask.matches(f.with, f.without) {
			f.matches = append(f.matches, t)
		}
	}
	f.examined = len(f.world.tables)
	return f.matches
}
