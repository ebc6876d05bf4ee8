package tree

import "slices"

// CopyFrom makes t the same as another tree, in the memory that it has.
func (t *Tree) CopyFrom(from *Tree) {
	t.nodes, t.root, t.free = append(t.nodes[:0], from.nodes...), from.root, from.free
	t.stack = slices.Grow(t.stack[:0], len(from.stack))[:len(from.stack)]
}

// Reserve makes room for a number of items.
func (t *Tree) Reserve(items int) {
	t.nodes = slices.Grow(t.nodes, max(2*items-len(t.nodes), 0))
	t.stack = slices.Grow(t.stack, max(2*items-len(t.stack), 0))
}
