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
	t.stack = slices.Grow(t.stack, max(2*items+1-len(t.stack), 0))
}

// Tidy has the free nodes be used in the order of memory, so that a tree that was once large grows again in one piece.
func (t *Tree) Tidy() {
	free := t.stack[:0]
	for ; t.free != 0; t.free = t.nodes[t.free].parent {
		free = append(free, t.free)
	}
	slices.Sort(free)
	for _, index := range slices.Backward(free) {
		t.release(index)
	}
}
