package ground

import (
	"slices"

	"github.com/wayfare/wayfare/physics"
)

// A lattice is some columns and rows of a terrain's samples, being worked out. A sample comes to the
// same bits whichever lattice it is in.
type lattice struct {
	columns, rows []int     // in rising order; those beyond the edge repeat it
	x, z          []float32 // where they are
	heights       []float32 // x runs fastest
	surfaces      []Surface // nil if only heights are wanted
}

func (g grid) lattice(first spot, side, stride int) *lattice {
	l := &lattice{heights: make([]float32, side*side)}
	l.columns, l.x = g.x.pick(first.x, side, stride)
	l.rows, l.z = g.z.pick(first.z, side, stride)
	return l
}

func (g grid) tileLattice(tile spot) *lattice {
	return g.lattice(g.samplesOfTile(tile).first, tileCells+1, 1)
}

func (a axis) pick(first, count, stride int) (samples []int, places []float32) {
	samples, places = make([]int, count), make([]float32, count)
	for i := range samples {
		samples[i] = min(max(first+i*stride, 0), a.cells)
		places[i] = a.place(samples[i])
	}
	return samples, places
}

func (l *lattice) extent() extent { return extent{l.x[0], l.z[0], l.x[len(l.x)-1], l.z[len(l.z)-1]} }

// each visits the samples in an extent, with their index.
func (l *lattice) each(e extent, visit func(i int, x, z float32)) {
	firstColumn, _ := slices.BinarySearch(l.x, e.x0)
	row, _ := slices.BinarySearch(l.z, e.z0)
	for ; row < len(l.z) && l.z[row] <= e.z1; row++ {
		for column := firstColumn; column < len(l.x) && l.x[column] <= e.x1; column++ {
			visit(row*len(l.x)+column, l.x[column], l.z[row])
		}
	}
}

func (l *lattice) copyFrom(tile *physics.TileHeights) {
	for row := range tile {
		copy(l.heights[row*len(l.x):], tile[row][:])
	}
}

func (l *lattice) copyTo(tile *physics.TileHeights) {
	for row := range tile {
		copy(tile[row][:], l.heights[row*len(l.x):])
	}
}
