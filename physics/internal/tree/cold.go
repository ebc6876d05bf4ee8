package tree

import "github.com/wayfare/wayfare/physics/internal/geom"

// OverlappingCold is Overlapping for a large tree that is seldom visited, and so is not in the cache.
//
// It goes level by level and does not branch on the tests, which are as good as random. So the processor fetches all the
// nodes of a level at once.
func (t *Tree) OverlappingCold(bounds *geom.Bounds, items []int32) []int32 {
	if t.root == 0 {
		return items
	}
	queue, nodes, low, high := t.stack, t.nodes, bounds.Low, bounds.High
	queue[0] = t.root
	for next, end := 0, 1; next < end; next++ {
		n := &nodes[queue[next]]
		b := &n.bounds
		hit := bit(b.Low.X <= high.X) & bit(low.X <= b.High.X) & bit(b.Low.Y <= high.Y) & bit(low.Y <= b.High.Y) &
			bit(b.Low.Z <= high.Z) & bit(low.Z <= b.High.Z)
		leaf := bit(n.isLeaf())
		if hit&leaf != 0 {
			items = append(items, n.children[1])
		}
		queue[end], queue[end+1] = n.children[0], n.children[1]
		end += 2 * (hit &^ leaf)
	}
	return items
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
