package ground

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// maxAuthoredChange is how far a recipe's brushes can take the ground beyond the range of the rest, in metres.
const maxAuthoredChange = 1000

// A recipe is a level's terrain, ready to be sampled anywhere.
type recipe struct {
	*level.Terrain
	grid
	sea           *level.Sea
	roads, rivers []stretch
	low, high     float32 // no sample goes beyond them
	fingerprint   Fingerprint
}

func newRecipe(t *level.Terrain, sea *level.Sea) (*recipe, error) {
	if err := checkRecipe(t, sea); err != nil {
		return nil, err
	}
	r := &recipe{Terrain: t, sea: sea, grid: grid{axis{t.SamplesX - 1, t.Cell}, axis{t.SamplesZ - 1, t.Cell}}}
	r.fingerprint = Fingerprint(xxhash.Sum64((&level.Level{Terrain: t, Sea: sea}).Encode()))
	if t.Hills != nil {
		r.high = t.Hills.Height
	} else if len(t.Heights) > 0 {
		r.low, r.high = slices.Min(t.Heights), slices.Max(t.Heights)
	}
	for i, road := range t.Roads {
		r.roads = appendStretches(r.roads, i, road.Points)
		r.include(road.Points...)
	}
	for i, river := range t.Rivers {
		r.rivers = appendStretches(r.rivers, i, river.Points)
		r.include(river.Points...)
	}
	var dug, piled float32
	for _, b := range t.Brushes {
		switch b.Kind {
		case level.Crater, level.Lower:
			dug += b.Amount
		case level.Raise:
			piled += b.Amount
		case level.Flatten:
			r.include(physics.Vec3{Y: b.Amount})
		case level.Paint:
		}
	}
	r.low, r.high = r.low-min(dug, maxAuthoredChange), r.high+min(piled, maxAuthoredChange)
	return r, nil
}

func (r *recipe) include(points ...physics.Vec3) {
	for _, p := range points {
		r.low, r.high = min(r.low, p.Y), max(r.high, p.Y)
	}
}

// shape fills a lattice with the authored ground.
func (r *recipe) shape(l *lattice) {
	hills := hillWalk{Hills: r.Hills}
	for row, z := range l.z {
		heights := l.heights[row*len(l.x):]
		for column, x := range l.x {
			if r.Hills != nil {
				heights[column] = hills.height(x, z)
			} else if r.Heights != nil {
				heights[column] = r.Heights[l.rows[row]*r.SamplesX+l.columns[column]]
			}
		}
	}
	r.cutRivers(l)
	r.layRoads(l)
	if l.surfaces != nil {
		r.surfaceRoads(l)
	}
	r.applyBrushes(l)
	for i, height := range l.heights {
		l.heights[i] = clamp(height, r.low, r.high)
	}
}
