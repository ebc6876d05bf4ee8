package terrain

import "github.com/wayfare/wayfare/physics/internal/geom"

// TileCells is the side of a tile.
const TileCells = 1 << tileShift

const (
	tileShift = 5
	tileMask  = TileCells - 1
)

// Heights are the samples of a tile, by z and then x. They repeat those on its far borders, so that no cell needs two tiles.
type Heights = [TileCells + 1][TileCells + 1]float32

// Tile is a square of a field. It does not change once it is in one.
type Tile struct {
	low, high float32
	steepest  float32 // the greatest rise over run of its triangles
	heights   Heights
}

// level is the tile of all flat ground at height 0.
var level Tile

// NewTile returns a tile with a copy of some heights.
func NewTile(heights *Heights, cell float32) *Tile {
	t := &Tile{heights: *heights}
	t.measure(cell)
	return t
}

func (t *Tile) measure(cell float32) {
	t.low, t.high = geom.Huge, -geom.Huge
	for z := range t.heights {
		for _, height := range &t.heights[z] {
			t.low, t.high = geom.Min(t.low, height), geom.Max(t.high, height)
		}
	}
	var steepest float32
	for z := range TileCells {
		for x := range TileCells {
			for half := range 2 {
				riseX, riseZ := t.rises(x, z, half)
				steepest = max(steepest, geom.Mul(riseX, riseX)+geom.Mul(riseZ, riseZ))
			}
		}
	}
	t.steepest = geom.Sqrt(steepest) / cell
}

// keep returns a lasting copy of t. Flat tiles of one height share theirs.
func (t *Tile) keep(plains map[float32]*Tile) *Tile {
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
func (t *Tile) rises(x, z, half int) (alongX, alongZ float32) {
	x, z, half = x&tileMask, z&tileMask, half&1
	row, column := &t.heights[z+half], x+1-half
	return row[x+1] - row[x], t.heights[z+1][column] - t.heights[z][column]
}
