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
	tilesX, pagesX   int
	pages            []*page
	store            *store // has every tile that the pages lack; nil if they lack none
}

func newField(samplesX, samplesZ int, cell float32, everywhere *page) *Field {
	f := &Field{CellsX: samplesX - 1, CellsZ: samplesZ - 1, Cell: cell, perMetre: 1 / cell}
	f.middleX, f.middleZ = geom.Mul(float32(f.CellsX), 0.5), geom.Mul(float32(f.CellsZ), 0.5)
	f.tilesX, f.pagesX = (f.CellsX-1)/TileCells+1, (f.CellsX-1)/pageCells+1
	f.pages = slices.Repeat([]*page{everywhere}, f.pagesX*((f.CellsZ-1)/pageCells+1))
	return f
}

// Flat returns a field at height 0.
func Flat(samplesX, samplesZ int, cell float32) *Field {
	f := newField(samplesX, samplesZ, cell, levelPage)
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
	plains := map[float32]*Tile{0: &level}
	var scratch Tile
	var tiles []Placed
	for tileZ := max(z0-1, 0) / TileCells; tileZ <= min(z1, f.CellsZ-1)/TileCells; tileZ++ {
		for tileX := max(x0-1, 0) / TileCells; tileX <= min(x1, f.CellsX-1)/TileCells; tileX++ {
			for z := range scratch.heights {
				for x := range scratch.heights[z] {
					scratch.heights[z][x] = sample(tileX*TileCells+x, tileZ*TileCells+z)
				}
			}
			scratch.measure(f.Cell)
			tiles = append(tiles, Placed{tileX, tileZ, scratch.keep(plains)})
		}
	}
	return f.With(tiles)
}

func (f *Field) measure() {
	low, high := float32(geom.Huge), float32(-geom.Huge)
	if f.store != nil {
		low, high = f.store.low, f.store.high
	}
	for _, p := range f.pages {
		low, high = min(low, p.low), max(high, p.high)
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
	cellX, cellZ := min(x, f.CellsX-1), min(z, f.CellsZ-1)
	return f.tileOf(cellX, cellZ).heights[z-cellZ&^tileMask][x-cellX&^tileMask]
}

// Vertex returns a sample as a point.
func (f *Field) Vertex(x, z int) geom.Vec3 { return geom.V(f.X(x), f.Sample(x, z), f.Z(z)) }

// Heights returns those of a tile, counted in tiles.
func (f *Field) Heights(tileX, tileZ int) *Heights {
	return &f.tileOf(tileX*TileCells, tileZ*TileCells).heights
}

// tileOf returns the tile that holds a cell.
func (f *Field) tileOf(x, z int) *Tile {
	if t := f.pagedTile(x, z); t != nil {
		return t
	}
	return f.store.tile(x>>tileShift, z>>tileShift)
}
