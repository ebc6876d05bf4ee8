package ecs

// Each does not range over [Filter.Tables]: where that is not inlined, as in the wasm, every call would allocate.

// Query1 visits the entities that have an A.
type Query1[A any] struct {
	*Filter
	a *Map[A]
}

// NewQuery1 returns a query for the entities that have an A and meet the terms.
func NewQuery1[A any](w *World, terms ...Term) Query1[A] {
	return Query1[A]{NewFilter(w, append([]Term{With[A]()}, terms...)...), MapOf[A](w)}
}

// Columns returns the column of one of the query's tables.
func (q Query1[A]) Columns(t *Table) []A { return q.a.Column(t) }

// Each calls visit for every matching entity.
func (q Query1[A]) Each(visit func(Entity, *A)) {
	for _, t := range begin(q.Filter) {
		a := q.Columns(t)
		for i, e := range t.entities {
			visit(e, &a[i])
		}
	}
	q.world.iterating--
}

// Query2 visits the entities that have an A and a B.
type Query2[A, B any] struct {
	*Filter
	a *Map[A]
	b *Map[B]
}

// NewQuery2 returns a query for the entities that have both types and meet the terms.
func NewQuery2[A, B any](w *World, terms ...Term) Query2[A, B] {
	return Query2[A, B]{NewFilter(w, append([]Term{With[A](), With[B]()}, terms...)...), MapOf[A](w), MapOf[B](w)}
}

// Columns returns the columns of one of the query's tables. They are cut to one
// length, so the compiler drops the bounds checks of a loop over the first.
func (q Query2[A, B]) Columns(t *Table) ([]A, []B) {
	a := q.a.Column(t)
	return a, q.b.Column(t)[:len(a)]
}

// Each calls visit for every matching entity.
func (q Query2[A, B]) Each(visit func(Entity, *A, *B)) {
	for _, t := range begin(q.Filter) {
		a, b := q.Columns(t)
		for i, e := range t.entities {
			visit(e, &a[i], &b[i])
		}
	}
	q.world.iterating--
}

// Query3 visits the entities that have an A, a B and a C. For more types, add
// [With] terms and read those through [Map.Column].
type Query3[A, B, C any] struct {
	*Filter
	a *Map[A]
	b *Map[B]
	c *Map[C]
}

// NewQuery3 returns a query for the entities that have all three types and meet the terms.
func NewQuery3[A, B, C any](w *World, terms ...Term) Query3[A, B, C] {
	filter := NewFilter(w, append([]Term{With[A](), With[B](), With[C]()}, terms...)...)
	return Query3[A, B, C]{filter, MapOf[A](w), MapOf[B](w), MapOf[C](w)}
}

// Columns returns the columns of one of the query's tables, cut to one length.
func (q Query3[A, B, C]) Columns(t *Table) ([]A, []B, []C) {
	a := q.a.Column(t)
	return a, q.b.Column(t)[:len(a)], q.c.Column(t)[:len(a)]
}

// Each calls visit for every matching entity.
func (q Query3[A, B, C]) Each(visit func(Entity, *A, *B, *C)) {
	for _, t := range begin(q.Filter) {
		a, b, c := q.Columns(t)
		for i, e := range t.entities {
			visit(e, &a[i], &b[i], &c[i])
		}
	}
	q.world.iterating--
}
