package terrain

import "github.com/wayfare/wayfare/physics/internal/geom"

const (
	tileShift = 5
	tileCells = 1 << tileShift
	tileMask  = tileCells - 1
)

// A tile repeats the samples on its far borders, so that no cell needs two tiles.
type tile struct {
	low, high float32
	steepest  float32 // the greatest rise over run of its triangles
	heights   [tileCells + 1][tileCells + 1]float32
}

// level is the tile of all flat ground at height 0.
var level tile

func (t *tile) fill(x0, z0 int, cell float32, sample func(x, z int) float32) {
	t.low, t.high = geom.Huge, -geom.Huge
	for z := range t.heights {
		for x := range t.heights[z] {
			height := sample(x0+x, z0+z)
			t.heights[z][x], t.low, t.high = height, min(t.low, height), max(t.high, height)
		}
	}
	var steepest float32
	for z := range tileCells {
		for x := range tileCells {
			for half := range 2 {
				riseX, riseZ := t.rises(x, z, half)
				steepest = max(steepest, geom.Mul(riseX, riseX)+geom.Mul(riseZ, riseZ))
			}
		}
	}
	t.steepest = geom.Sqrt(steepest) / cell
}

// keep returns a lasting copy of t. Flat tiles of one height share theirs.
func (t *tile) keep(plains map[float32]*tile) *tile {
	flat := t.low == t.high
	if shared := plains[t.low]; flat && shared != nil {
		return shared
	}
	kept := *t
	if flat {
		plains[t.low] = &kept
	}
	return &kept
}

// rises returns how much a triangle climbs across its cell. Half 0 is on the diagonal's side of greater x, and half 1 on
// that of greater z. Picking samples by arithmetic avoids a branch that could not be predicted.
func (t *tile) rises(x, z, half int) (alongX, alongZ float32) {
	x, z, half = x&tileMask, z&tileMask, half&1
	row, column := &t.heights[z+half], x+1-half
	return row[x+1] - row[x], t.heights[z+1][column] - t.heights[z][column]
}
