package terrain

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/kernel"
)

// CellAt returns the corner of lowest x and z of the cell nearest to a place, and its heights along that side and the
// other, from lower x to higher.
func (f *Field) CellAt(x, z float32) (cornerX, cornerZ float32, near, far *[2]float32) {
	column, row := f.column(x), f.row(z)
	heights, u, v := &f.tileOf(column, row).heights, column&tileMask, row&tileMask
	return f.X(column), f.Z(row), (*[2]float32)(heights[v][u:]), (*[2]float32)(heights[v+1][u:])
}

// Prefetch starts to bring the ground under some bounds into the cache, or a corner of it if they are large.
func (f *Field) Prefetch(b *geom.Bounds) {
	const most = 8 // rows, and samples of each
	x, first := f.column(b.Low.X), f.row(b.Low.Z)
	for z := first; z <= min(f.row(b.High.Z)+1, first+most-1, f.CellsZ-1); z++ {
		row := &f.tileOf(x, z).heights[z&tileMask]
		kernel.Prefetch((*[most]float32)(row[min(x&tileMask, len(row)-most):]))
	}
}
