package ecs

// resource keeps a resource's type apart from the world's own in the registry.
type resource[T any] struct{ value T }

// Resource returns the world's one T, which belongs to no entity: a clock, say,
// or a score. It starts as the zero value, and never moves, so keep the pointer.
func Resource[T any](w *World) *T {
	r, _ := registered[resource[T]](w)
	return &r.value
}
