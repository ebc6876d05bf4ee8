package vehicle

import (
	"math"
	"math/bits"

	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/rigid"
)

// A raySet has a bit for each ray of a convoy, at Wheels·lane + wheel.
type raySet uint32

func (s raySet) all(yield func(lane, wheel int) bool) {
	for ; s != 0; s &= s - 1 {
		if ray := bits.TrailingZeros32(uint32(s)); !yield(ray/Wheels%layout.Width, ray%Wheels) {
			return
		}
	}
}

// fetchCells returns the terrain that each cart has for its only neighbour, or 0, and sees that the rays of those have
// the right cells. A wheel stays on one cell for many ticks, so the cart keeps a copy: a large terrain is not in the cache.
func (c *Convoy) fetchCells(scene *rigid.Scene) (terrains [layout.Width]int32) {
	b := &c.batch[0]
	var strayed raySet
	for lane, v := range c.vehicles[:b.Count] {
		if terrains[lane] = scene.SoleTerrain(v.Chassis); terrains[lane] == 0 {
			continue
		}
		var wheels raySet
		for i := range b.Rays {
			wheels |= raySet(^math.Float32bits(b.Rays[i].Strayed[lane])>>31) << i
		}
		if field := scene.Traits[terrains[lane]].Field; field != v.field {
			v.field, v.rig.CellSide, b.Cell[lane], wheels = field, field.Cell, field.Cell, 1<<Wheels-1
		}
		strayed |= wheels << (Wheels * lane)
	}
	c.replaceCells(strayed)
	return terrains
}

// replaceCells finds them all before it reads any, so that the processor can wait for many cache misses at once.
func (c *Convoy) replaceCells(rays raySet) {
	b := &c.batch[0]
	for lane, i := range rays.all {
		v, ray, sides := c.vehicles[lane], &b.Rays[i], &c.sides[lane][i]
		corner := &v.rig.Cells[i].Corner
		corner[0], corner[1], sides[0], sides[1] = v.field.CellAt(ray.Guess[0][lane], ray.Guess[1][lane])
		ray.Corner[0][lane], ray.Corner[1][lane] = corner[0], corner[1]
	}
	for lane, i := range rays.all {
		kept, heights, near, far := &c.vehicles[lane].rig.Cells[i].Heights, &b.Rays[i].Heights, c.sides[lane][i][0], c.sides[lane][i][1]
		kept[0], kept[1], kept[2], kept[3] = near[0], near[1], far[0], far[1]
		heights[0][lane], heights[1][lane], heights[2][lane], heights[3][lane] = near[0], near[1], far[0], far[1]
	}
}
