package tree

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/physics/internal/geom"
)

func TestQueriesMatchAPlainListAsLeavesComeMoveAndGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	point := func(size int) geom.Vec3 {
		return geom.V(float32(random.IntN(size)), float32(random.IntN(size)), float32(random.IntN(size)))
	}
	someBounds := func() geom.Bounds { low := point(30); return geom.Bounds{Low: low, High: low.Add(point(9))} }
	var tree Tree
	var leaves [200]int32
	var bounds [len(leaves)]geom.Bounds
	for range 3000 {
		if item := random.IntN(len(leaves)); leaves[item] == 0 {
			bounds[item] = someBounds()
			leaves[item] = tree.Insert(int32(item), bounds[item])
		} else if random.IntN(2) == 0 {
			low := bounds[item].Low.Add(point(5)).Sub(point(5))
			bounds[item] = geom.Bounds{Low: low, High: low.Add(point(9))}
			leaves[item] = tree.Move(leaves[item], bounds[item])
		} else {
			tree.Remove(leaves[item])
			leaves[item] = 0
		}
		query, motion := someBounds(), point(40).Sub(point(40))
		var overlapping, crossed []int32
		for item := range int32(len(leaves)) {
			if leaves[item] != 0 && bounds[item].Overlaps(&query) {
				overlapping = append(overlapping, item)
			}
			if _, _, ok := bounds[item].Crosses(query.Low, motion); ok && leaves[item] != 0 {
				crossed = append(crossed, item)
			}
		}
		expectItems(t, tree.Overlapping(&query, nil), overlapping)
		expectItems(t, tree.OverlappingCold(&query, nil), overlapping)
		tree.Tidy()
		expectItems(t, tree.Along(geom.Between(query.Low, query.Low), motion, nil), crossed)
	}
	if len(tree.nodes) > 2*len(leaves) {
		t.Errorf("%d nodes for at most %d leaves", len(tree.nodes), len(leaves))
	}
}

func expectItems(t *testing.T, got, want []int32) {
	t.Helper()
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestLeavesThatArriveInOrderMakeAShallowTree(t *testing.T) {
	var tree Tree
	var leaves []int32
	for i := range int32(4096) {
		low := geom.V(float32(2*i), 0, 0)
		leaves = append(leaves, tree.Insert(i, geom.Bounds{Low: low, High: low.Add(geom.V(1, 1, 1))}))
	}
	for _, node := range leaves {
		for depth := 0; node != 0; node = tree.nodes[node].parent {
			if depth++; depth > 24 {
				t.Fatal("a leaf is more than twice as deep as in a perfect tree")
			}
		}
	}
}

func TestATreeStaysGoodWhileItsLeavesDriftThroughEachOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var moved, fresh Tree
	var leaves [500]int32
	var places, steps [len(leaves)]geom.Vec3
	around := func(i int) geom.Bounds { return geom.Between(places[i], places[i]).Grown(1) }
	for i := range leaves {
		places[i] = geom.V(100*random.Float32(), 0, 100*random.Float32())
		steps[i] = geom.V(random.Float32()-0.5, 0, random.Float32()-0.5)
		leaves[i] = moved.Insert(int32(i), around(i))
	}
	for range 200 {
		for i := range leaves {
			places[i] = places[i].Add(steps[i])
			leaves[i] = moved.Move(leaves[i], around(i))
		}
	}
	for i := range leaves {
		fresh.Insert(int32(i), around(i))
	}
	if got, want := moved.areaUnder(moved.root), fresh.areaUnder(fresh.root); got > 1.25*want {
		t.Errorf("the branches' area is %v, and %v in a new tree", got, want)
	}
}

func (t *Tree) areaUnder(index int32) float32 {
	n := &t.nodes[index]
	if n.isLeaf() {
		return 0
	}
	return area(n.bounds) + t.areaUnder(n.children[0]) + t.areaUnder(n.children[1])
}
