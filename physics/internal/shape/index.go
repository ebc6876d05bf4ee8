package shape

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
)

// Index is an immutable tree of bounds. Its nodes stand in the order of a walk, and each says where its branch ends, so
// a search needs no stack and any number may run at once.
type Index []node

type node struct {
	bounds geom.Bounds
	link   int32 // a branch has the number of nodes in it, and a leaf the complement of its item
}

func newIndex(bounds []geom.Bounds) Index {
	leaves := make([]node, len(bounds))
	for i := range bounds {
		leaves[i] = node{bounds[i], ^int32(i)}
	}
	return make(Index, 0, 2*len(leaves)-1).with(leaves)
}

// with appends a branch, dividing the leaves across the axis on which their middles are most spread.
func (x Index) with(leaves []node) Index {
	if len(leaves) == 1 {
		return append(x, leaves[0])
	}
	all, middles := leaves[0].bounds, geom.Between(leaves[0].middle(), leaves[0].middle())
	for i := range leaves {
		leaf := &leaves[i]
		all = geom.Bounds{Low: geom.Lowest(all.Low, leaf.bounds.Low), High: geom.Highest(all.High, leaf.bounds.High)}
		middles = geom.Bounds{Low: geom.Lowest(middles.Low, leaf.middle()), High: geom.Highest(middles.High, leaf.middle())}
	}
	spread := geom.Array(middles.High.Sub(middles.Low))
	axis := slices.Index(spread[:], slices.Max(spread[:]))
	count := split(leaves, axis, geom.Array(middles.Low.Lerp(middles.High, 0.5))[axis])
	return append(x, node{all, int32(2*len(leaves) - 1)}).with(leaves[:count]).with(leaves[count:])
}

// split moves to the front the leaves that are before a place on an axis, and returns their number. If that would be
// lopsided it takes the first half in order, which keeps the tree shallow.
func split(leaves []node, axis int, place float32) (count int) {
	const lopsided = 8
	for i := range leaves {
		if geom.Array(leaves[i].middle())[axis] < place {
			leaves[i], leaves[count] = leaves[count], leaves[i]
			count++
		}
	}
	if min(count, len(leaves)-count) > len(leaves)/lopsided {
		return count
	}
	slices.SortFunc(leaves, func(a, b node) int {
		return cmp.Or(cmp.Compare(geom.Array(a.middle())[axis], geom.Array(b.middle())[axis]), cmp.Compare(b.link, a.link))
	})
	return len(leaves) / 2
}

// middle returns twice the middle of the node's bounds.
func (n *node) middle() geom.Vec3 { return n.bounds.Low.Add(n.bounds.High) }

// Along visits the items whose bounds the given ones overlap at some time during a motion.
func (x Index) Along(bounds geom.Bounds, motion geom.Vec3, visit func(item int32)) {
	size, swept := bounds.High.Sub(bounds.Low), bounds.Swept(motion)
	far := motion.LengthSquared() > size.LengthSquared()
	for i := 0; i < len(x); i++ {
		n := &x[i]
		met := n.bounds.Overlaps(&swept)
		if met && far {
			grown := geom.Bounds{Low: n.bounds.Low.Sub(size), High: n.bounds.High}
			_, _, met = grown.Crosses(bounds.Low, motion)
		}
		if met && n.link < 0 {
			visit(^n.link)
		} else if !met && n.link > 0 {
			i += int(n.link) - 1
		}
	}
}
