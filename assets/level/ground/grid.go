package ground

import (
	"math"

	"github.com/wayfare/wayfare/physics"
)

const tileCells = physics.TileCells

// An axis is one direction of a terrain's grid.
//
// Collision tiles are counted from the terrain's edge. Patches are as large, but counted from its
// middle, so that they stay where they are if the author changes its size.
type axis struct {
	cells int
	cell  float32
}

// place returns where a sample is, to the same bits as physics.
func (a axis) place(sample int) float32 {
	return mul(float32(sample)-mul(float32(a.cells), 0.5), a.cell)
}

// before returns the last sample at or before a place, or the nearest if there is none.
func (a axis) before(place float32) int {
	return int(clamp(place/a.cell+mul(float32(a.cells), 0.5), 0, float32(a.cells)))
}

func (a axis) patchOf(sample int) int { return floorDiv(sample-a.cells/2, tileCells) }

func (a axis) firstOf(patch int) int { return patch*tileCells + a.cells/2 }

// A spot is a sample, a tile or a patch, by its number along each axis.
type spot struct{ x, z int }

// A block is a rectangle of spots, ends included.
type block struct{ first, last spot }

var noBlock = block{spot{math.MaxInt32, math.MaxInt32}, spot{math.MinInt32, math.MinInt32}}

func (b block) size() int {
	if b.last.x < b.first.x || b.last.z < b.first.z {
		return 0
	}
	return (b.last.x - b.first.x + 1) * (b.last.z - b.first.z + 1)
}

func (b block) nth(i int) spot {
	width := b.last.x - b.first.x + 1
	return spot{b.first.x + i%width, b.first.z + i/width}
}

func (b block) within(other block) block {
	return block{
		spot{max(b.first.x, other.first.x), max(b.first.z, other.first.z)},
		spot{min(b.last.x, other.last.x), min(b.last.z, other.last.z)},
	}
}

func (b block) with(s spot) block {
	return block{spot{min(b.first.x, s.x), min(b.first.z, s.z)}, spot{max(b.last.x, s.x), max(b.last.z, s.z)}}
}

type grid struct{ x, z axis }

func (g grid) samples() block { return block{last: spot{g.x.cells, g.z.cells}} }

func (g grid) patchesOf(samples block) block {
	return block{
		spot{g.x.patchOf(samples.first.x), g.z.patchOf(samples.first.z)},
		spot{g.x.patchOf(samples.last.x), g.z.patchOf(samples.last.z)},
	}
}

// samplesOfPatch includes any that are beyond the terrain's edge.
func (g grid) samplesOfPatch(patch spot) block {
	first := spot{g.x.firstOf(patch.x), g.z.firstOf(patch.z)}
	return block{first, spot{first.x + tileCells - 1, first.z + tileCells - 1}}
}

func (g grid) samplesOfTile(tile spot) block {
	first := spot{tile.x * tileCells, tile.z * tileCells}
	return block{first, spot{first.x + tileCells, first.z + tileCells}}.within(g.samples())
}

// tilesOf counts a sample on a border for the tiles on both sides.
func (g grid) tilesOf(samples block) block {
	if samples.size() == 0 {
		return noBlock
	}
	return block{
		spot{max(samples.first.x-1, 0) / tileCells, max(samples.first.z-1, 0) / tileCells},
		spot{min(samples.last.x, g.x.cells-1) / tileCells, min(samples.last.z, g.z.cells-1) / tileCells},
	}
}
