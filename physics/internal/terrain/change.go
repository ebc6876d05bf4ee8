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
		if !f.sameGrid(g) || f.store != g.store {
			yield(geom.Bounds{Low: geom.Lowest(f.Bounds.Low, g.Bounds.Low), High: geom.Highest(f.Bounds.High, g.Bounds.High)})
			return
		}
		for i := firstUnlike(f.pages, g.pages, 0); i < len(f.pages); i = firstUnlike(f.pages, g.pages, i+1) {
			one, other := f.pages[i].tiles[:], g.pages[i].tiles[:]
			for slot := firstUnlike(one, other, 0); slot < len(one); slot = firstUnlike(one, other, slot+1) {
				if !yield(f.eitherTile(g, i, slot)) {
					return
				}
			}
		}
	}
}

// firstUnlike returns the first place, from some place on, where two lists of one length differ, or else that length.
func firstUnlike[T any](a, b []*T, from int) int {
	const run = 32 // Arrays are compared as memory, many words at a time.
	for from+run <= len(a) && *(*[run]*T)(a[from:]) == *(*[run]*T)(b[from:]) {
		from += run
	}
	for from < len(a) && a[from] == b[from] {
		from++
	}
	return from
}

// eitherTile returns bounds round a tile as it is in each of two fields.
func (f *Field) eitherTile(g *Field, page, slot int) geom.Bounds {
	x, z := f.firstCell(page, slot)
	bottom, top := min(f.Bounds.Low.Y, g.Bounds.Low.Y), max(f.ceiling(x, z), g.ceiling(x, z))+tuning.Margin
	return geom.Bounds{Low: geom.V(f.X(x), bottom, f.Z(z)), High: geom.V(f.X(x+TileCells), top, f.Z(z+TileCells))}
}

// DiffersUnder reports whether two fields differ in any cell that is over or under some bounds.
func (f *Field) DiffersUnder(g *Field, b *geom.Bounds) bool {
	if !f.sameGrid(g) {
		return true
	}
	x0, x1 := f.column(b.Low.X), f.column(b.High.X)
	for z, z1 := f.row(b.Low.Z), f.row(b.High.Z); z <= z1; z++ {
		for x := x0; x <= x1; x = x | tileMask + 1 {
			if f.store == g.store && f.pagedTile(x, z) == g.pagedTile(x, z) {
				continue
			}
			one, other := f.tileOf(x, z), g.tileOf(x, z)
			from, to := x&tileMask, min(x1, x|tileMask)&tileMask+2
			for row := z & tileMask; row <= z&tileMask+1; row++ {
				if !slices.Equal(one.heights[row][from:to], other.heights[row][from:to]) {
					return true
				}
			}
		}
	}
	return false
}
