package tree

import "github.com/wayfare/wayfare/physics/internal/geom"

// A query visits a node about as often as its surface is large, so the tree keeps the sum of its branches' areas small.

// The built-in min and max do not branch, which matters here: the comparisons are as good as random.
func union(a, b *geom.Bounds) geom.Bounds {
	return geom.Bounds{
		Low:  geom.V(min(a.Low.X, b.Low.X), min(a.Low.Y, b.Low.Y), min(a.Low.Z, b.Low.Z)),
		High: geom.V(max(a.High.X, b.High.X), max(a.High.Y, b.High.Y), max(a.High.Z, b.High.Z)),
	}
}

func area(b geom.Bounds) float32 {
	size := b.High.Sub(b.Low)
	return geom.Mul(size.X+size.Z, size.Y) + geom.Mul(size.X, size.Z)
}

// bestSibling descends greedily, for as long as going deeper could add less area than stopping.
func (t *Tree) bestSibling(top int32, bounds *geom.Bounds) int32 {
	own := area(*bounds)
	index, joined := top, area(union(bounds, &t.nodes[top].bounds))
	best, bestCost := index, joined
	var inherited float32
	for n := &t.nodes[index]; !n.isLeaf(); n = &t.nodes[index] {
		inherited += joined - area(n.bounds)
		if inherited+own >= bestCost {
			break
		}
		var joins, least [2]float32
		for i, child := range n.children {
			c := &t.nodes[child]
			joins[i] = area(union(bounds, &c.bounds))
			least[i] = joins[i]
			if !c.isLeaf() {
				least[i] += geom.Min(own-area(c.bounds), 0)
			}
			if cost := inherited + joins[i]; cost < bestCost {
				best, bestCost = child, cost
			}
		}
		side := 0
		if least[1] < least[0] || least[1] == least[0] && joins[1] < joins[0] {
			side = 1
		}
		index, joined = n.children[side], joins[side]
	}
	return best
}

// rotate swaps one of a branch's children with a grandchild on the other side, if that makes that side smaller. Without
// it, leaves that arrive in order would form a chain.
func (t *Tree) rotate(branch int32) {
	children := t.nodes[branch].children
	var gain float32
	var down, up int32
	for side, child := range children {
		other := &t.nodes[children[1-side]]
		if other.isLeaf() {
			continue
		}
		before := area(other.bounds)
		for i, kept := range other.children {
			if saved := before - area(union(&t.nodes[child].bounds, &t.nodes[kept].bounds)); saved > gain {
				gain, down, up = saved, child, other.children[1-i]
			}
		}
	}
	if down != 0 {
		other := t.nodes[up].parent
		t.replace(branch, down, up)
		t.replace(other, up, down)
		t.refit(other)
	}
}
