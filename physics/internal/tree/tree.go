// Package tree is a bounding volume hierarchy that stays good as its leaves come, go and move.
package tree

import "github.com/wayfare/wayfare/physics/internal/geom"

// Tree holds numbered items, each within some bounds. The zero value is empty.
type Tree struct {
	nodes []node // node 0 stands for none
	root  int32
	free  int32 // chained through parent
	stack []int32
}

type node struct {
	bounds   geom.Bounds
	children [2]int32 // a leaf has 0 and its item
	parent   int32
}

func (n *node) isLeaf() bool { return n.children[0] == 0 }

// Insert adds an item and returns its leaf.
func (t *Tree) Insert(item int32, bounds geom.Bounds) int32 {
	return t.insertUnder(t.root, item, bounds)
}

// Move gives a leaf new bounds and returns the item's new leaf. It only rearranges the lowest branch that holds both the
// old place and the new, so a short move costs the same in a tree of any size.
func (t *Tree) Move(leaf int32, bounds geom.Bounds) int32 {
	item, top := t.nodes[leaf].children[1], t.nodes[t.nodes[leaf].parent].parent
	for top != 0 && !t.nodes[top].bounds.Contains(&bounds) {
		top = t.nodes[top].parent
	}
	if t.Remove(leaf); top == 0 {
		top = t.root
	}
	return t.insertUnder(top, item, bounds)
}

func (t *Tree) insertUnder(top, item int32, bounds geom.Bounds) int32 {
	leaf := t.allocate(node{bounds: bounds, children: [2]int32{0, item}})
	if t.root == 0 {
		t.root = leaf
		return leaf
	}
	end, sibling := t.nodes[top].parent, t.bestSibling(top, &bounds)
	above := t.nodes[sibling].parent
	branch := t.allocate(node{bounds: union(&bounds, &t.nodes[sibling].bounds), children: [2]int32{sibling, leaf}})
	t.replace(above, sibling, branch)
	t.nodes[sibling].parent, t.nodes[leaf].parent = branch, branch
	t.rotate(branch)
	for ; above != end; above = t.nodes[above].parent {
		t.refit(above)
		t.rotate(above)
	}
	for ; above != 0 && t.refit(above); above = t.nodes[above].parent {
		t.rotate(above)
	}
	return leaf
}

// Remove takes a leaf out.
func (t *Tree) Remove(leaf int32) {
	branch := t.nodes[leaf].parent
	t.release(leaf)
	if branch == 0 {
		t.root = 0
		return
	}
	children, above := t.nodes[branch].children, t.nodes[branch].parent
	t.replace(above, branch, children[0]^children[1]^leaf)
	t.release(branch)
	for above != 0 && t.refit(above) {
		above = t.nodes[above].parent
	}
}

func (t *Tree) allocate(n node) int32 {
	if index := t.free; index != 0 {
		t.free, t.nodes[index] = t.nodes[index].parent, n
		return index
	}
	if len(t.nodes) == 0 {
		t.nodes, t.stack = append(t.nodes, node{}), append(t.stack, 0, 0)
	}
	// No walk holds more nodes than there are and two spare, so queries never allocate.
	t.nodes, t.stack = append(t.nodes, n), append(t.stack, 0)
	return int32(len(t.nodes) - 1)
}

func (t *Tree) release(index int32) { t.nodes[index].parent, t.free = t.free, index }

// replace puts a node in the place of one of a branch's children, or of the root.
func (t *Tree) replace(branch, old, with int32) {
	t.nodes[with].parent = branch
	switch children := &t.nodes[branch].children; {
	case branch == 0:
		t.root = with
	case children[0] == old:
		children[0] = with
	default:
		children[1] = with
	}
}

// refit reports whether a branch's bounds changed.
func (t *Tree) refit(branch int32) bool {
	n := &t.nodes[branch]
	before := n.bounds
	n.bounds = union(&t.nodes[n.children[0]].bounds, &t.nodes[n.children[1]].bounds)
	return n.bounds != before
}
