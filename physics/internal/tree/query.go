package tree

import "github.com/wayfare/wayfare/physics/internal/geom"

// Overlapping appends the items whose bounds overlap the given ones.
func (t *Tree) Overlapping(bounds *geom.Bounds, items []int32) []int32 {
	if t.root == 0 {
		return items
	}
	stack := t.stack[:1]
	stack[0] = t.root
	for len(stack) > 0 {
		n := &t.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		for n.bounds.Overlaps(bounds) {
			if n.isLeaf() {
				items = append(items, n.children[1])
				break
			}
			stack = append(stack, n.children[1])
			n = &t.nodes[n.children[0]]
		}
	}
	return items
}

// Along appends the items whose bounds the given ones overlap at some time during a motion.
func (t *Tree) Along(bounds geom.Bounds, motion geom.Vec3, items []int32) []int32 {
	if t.root == 0 || motion == (geom.Vec3{}) {
		return t.Overlapping(&bounds, items)
	}
	size, swept := bounds.High.Sub(bounds.Low), bounds.Swept(motion)
	stack := t.stack[:1]
	stack[0] = t.root
	for len(stack) > 0 {
		n := &t.nodes[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		if !n.bounds.Overlaps(&swept) {
			continue
		}
		grown := geom.Bounds{Low: n.bounds.Low.Sub(size), High: n.bounds.High}
		if _, _, ok := grown.Crosses(bounds.Low, motion); !ok {
			continue
		}
		if n.isLeaf() {
			items = append(items, n.children[1])
		} else {
			stack = append(stack, n.children[1], n.children[0])
		}
	}
	return items
}
