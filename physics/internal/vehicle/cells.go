package vehicle

import (
	"math"
	"math/bits"

	"github.com/wayfare/wayfare/physics/internal/kernel"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/rigid"
)

// A raySet has a bit for each ray of a squad, at Wheels·lane + wheel.
type raySet uint32

func (s raySet) all(yield func(lane, wheel int) bool) {
	for ; s != 0; s &= s - 1 {
		if ray := bits.TrailingZeros32(uint32(s)); !yield(ray/Wheels%layout.Width, ray%Wheels) {
			return
		}
	}
}

// findStrays picks the rays over open terrain that need another cell. A wheel stays on one cell for many ticks, so the
// cart keeps a copy: a large terrain is not in the cache.
func (c *squad) findStrays(scene *rigid.Scene) {
	b := &c.batch[0]
	c.strayed = 0
	for lane, v := range c.vehicles[:b.Count] {
		if c.terrains[lane] = scene.SoleTerrain(v.Chassis); c.terrains[lane] == 0 {
			continue
		}
		var wheels raySet
		for i := range b.Rays {
			wheels |= raySet(^math.Float32bits(b.Rays[i].Strayed[lane])>>31) << i // by its sign, without a branch
		}
		if field := scene.Traits[c.terrains[lane]].Field; field != v.field {
			v.field, v.rig.CellSide, b.Cell[lane], wheels = field, field.Cell, field.Cell, 1<<Wheels-1
		}
		c.strayed |= wheels << (Wheels * lane)
	}
}

func (c *squad) sendForCells() {
	for lane, i := range c.strayed.all {
		v, ray, sides := c.vehicles[lane], &c.batch[0].Rays[i], &c.sides[lane][i]
		corner := &v.rig.Cells[i].Corner
		corner[0], corner[1], sides[0], sides[1] = v.field.CellAt(ray.Guess[0][lane], ray.Guess[1][lane])
		ray.Corner[0][lane], ray.Corner[1][lane] = corner[0], corner[1]
		kernel.Prefetch(sides[0])
		kernel.Prefetch(sides[1])
	}
}

func (c *squad) takeCells() {
	for lane, i := range c.strayed.all {
		kept, heights := &c.vehicles[lane].rig.Cells[i].Heights, &c.batch[0].Rays[i].Heights
		near, far := c.sides[lane][i][0], c.sides[lane][i][1]
		kept[0], kept[1], kept[2], kept[3] = near[0], near[1], far[0], far[1]
		heights[0][lane], heights[1][lane], heights[2][lane], heights[3][lane] = near[0], near[1], far[0], far[1]
	}
}
