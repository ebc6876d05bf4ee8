// Package terrain stores a heightfield in immutable tiles and answers questions about its surface.
//
// Each cell is two triangles, split from its corner of lowest x and z to the opposite one.
package terrain

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Field is an immutable heightfield, centred on the origin.
type Field struct {
	Bounds         geom.Bounds // reaches down through the bedrock
	CellsX, CellsZ int
	Cell           float32

	perMetre         float32
	middleX, middleZ float32 // the origin, in cells
	tilesX           int
	tiles            []*tile
}

// Flat returns a field at height 0.
func Flat(samplesX, samplesZ int, cell float32) *Field {
	f := &Field{CellsX: samplesX - 1, CellsZ: samplesZ - 1, Cell: cell, perMetre: 1 / cell}
	f.middleX, f.middleZ = geom.Mul(float32(f.CellsX), 0.5), geom.Mul(float32(f.CellsZ), 0.5)
	f.tilesX = (f.CellsX-1)/tileCells + 1
	f.tiles = slices.Repeat([]*tile{&level}, f.tilesX*((f.CellsZ-1)/tileCells+1))
	f.measure()
	return f
}

// Patched returns a field with a rectangle of samples replaced, starting at sample (x0, z0). It shares every tile that the
// rectangle does not touch.
func (f *Field) Patched(x0, z0, width int, heights []float32) *Field {
	x1, z1 := x0+width-1, z0+len(heights)/width-1
	sample := func(x, z int) float32 {
		x, z = min(x, f.CellsX), min(z, f.CellsZ)
		if x < x0 || x > x1 || z < z0 || z > z1 {
			return f.Sample(x, z)
		}
		return heights[(z-z0)*width+x-x0]
	}
	patched := *f
	patched.tiles = slices.Clone(f.tiles)
	plains := map[float32]*tile{0: &level}
	var scratch tile
	for tileZ := max(z0-1, 0) / tileCells; tileZ <= min(z1, f.CellsZ-1)/tileCells; tileZ++ {
		for tileX := max(x0-1, 0) / tileCells; tileX <= min(x1, f.CellsX-1)/tileCells; tileX++ {
			scratch.fill(tileX*tileCells, tileZ*tileCells, f.Cell, sample)
			patched.tiles[tileZ*f.tilesX+tileX] = scratch.keep(plains)
		}
	}
	patched.measure()
	return &patched
}

func (f *Field) measure() {
	low, high := f.tiles[0].low, f.tiles[0].high
	for _, t := range f.tiles {
		low, high = min(low, t.low), max(high, t.high)
	}
	f.Bounds = geom.Bounds{
		Low:  geom.V(f.X(0), low-tuning.Bedrock, f.Z(0)),
		High: geom.V(f.X(f.CellsX), high+tuning.Margin, f.Z(f.CellsZ)),
	}
}

// X returns where a column of samples is.
func (f *Field) X(x int) float32 { return geom.Mul(float32(x)-f.middleX, f.Cell) }

// Z returns where a row of samples is.
func (f *Field) Z(z int) float32 { return geom.Mul(float32(z)-f.middleZ, f.Cell) }

// Sample returns the height of a sample.
func (f *Field) Sample(x, z int) float32 {
	tileX, tileZ := min(x, f.CellsX-1)>>tileShift, min(z, f.CellsZ-1)>>tileShift
	return f.tiles[tileZ*f.tilesX+tileX].heights[z-tileZ<<tileShift][x-tileX<<tileShift]
}

// Vertex returns a sample as a point.
func (f *Field) Vertex(x, z int) geom.Vec3 { return geom.V(f.X(x), f.Sample(x, z), f.Z(z)) }

func (f *Field) tileOf(x, z int) *tile {
	t := f.tiles[(z>>tileShift)*f.tilesX+x>>tileShift]
	// The compiler's own check would read the tile's first byte, which is one more cache miss.
	if t == nil {
		panic("terrain: a tile is missing")
	}
	return t
}
