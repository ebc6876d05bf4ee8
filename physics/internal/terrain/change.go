package terrain

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

func (f *Field) sameGrid(g *Field) bool {
	return f.CellsX == g.CellsX && f.CellsZ == g.CellsZ && f.Cell == g.Cell
}

// Changes lists bounds outside which nothing can tell two fields apart: those of the tiles that they do not share.
func (f *Field) Changes(g *Field) func(yield func(geom.Bounds) bool) {
	return func(yield func(geom.Bounds) bool) {
		if !f.sameGrid(g) {
			yield(geom.Bounds{Low: geom.Lowest(f.Bounds.Low, g.Bounds.Low), High: geom.Highest(f.Bounds.High, g.Bounds.High)})
			return
		}
		bottom := min(f.Bounds.Low.Y, g.Bounds.Low.Y)
		for i, t := range f.tiles {
			if t == g.tiles[i] {
				continue
			}
			x, z, top := i%f.tilesX*tileCells, i/f.tilesX*tileCells, max(t.high, g.tiles[i].high)+tuning.Margin
			if !yield(geom.Bounds{Low: geom.V(f.X(x), bottom, f.Z(z)), High: geom.V(f.X(x+tileCells), top, f.Z(z+tileCells))}) {
				return
			}
		}
	}
}

// DiffersUnder reports whether two fields differ in any cell that is over or under some bounds.
func (f *Field) DiffersUnder(g *Field, b *geom.Bounds) bool {
	if !f.sameGrid(g) {
		return true
	}
	x0, x1 := f.column(b.Low.X), f.column(b.High.X)
	for z, z1 := f.row(b.Low.Z), f.row(b.High.Z); z <= z1; z++ {
		for x := x0; x <= x1; x = x | tileMask + 1 {
			one, other := f.tileOf(x, z), g.tileOf(x, z)
			from, to := x&tileMask, min(x1, x|tileMask)&tileMask+2
			for row := z & tileMask; one != other && row <= z&tileMask+1; row++ {
				if !slices.Equal(one.heights[row][from:to], other.heights[row][from:to]) {
					return true
				}
			}
		}
	}
	return false
}
