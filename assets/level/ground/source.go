package ground

import (
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// trimEvery is how often the authored tiles that went unused since the last time are let go.
const trimEvery = 20 * time.Second

// collision returns the authored terrain. One that is flat, or only lists its heights, has nothing to work out.
func (r *recipe) collision() (terrain *physics.Terrain, err error) {
	settings := physics.TerrainSettings{SamplesX: r.SamplesX, SamplesZ: r.SamplesZ, Cell: r.Cell}
	if r.Hills == nil && len(r.Roads)+len(r.Rivers)+len(r.Brushes) == 0 {
		settings.Heights = r.Heights
		return physics.NewTerrain(settings)
	}
	s := &source{recipe: r}
	settings.Source = s
	s.terrain, err = physics.NewTerrain(settings)
	return s.terrain, err
}

// A source makes a recipe's tiles for physics. A timer runs only while physics holds some, so there is nothing to close.
type source struct {
	*recipe
	terrain *physics.Terrain
	timing  atomic.Bool
}

func (s *source) Range() (low, high float32) { return s.low, s.high }

func (s *source) Fill(tileX, tileZ int, heights *physics.TileHeights) {
	l := s.tileLattice(spot{tileX, tileZ})
	s.shape(l)
	l.copyTo(heights)
	s.trimLater()
}

func (s *source) trimLater() {
	if s.timing.CompareAndSwap(false, true) {
		time.AfterFunc(trimEvery, func() {
			s.timing.Store(false)
			if s.terrain.Trim() > 0 {
				s.trimLater()
			}
		})
	}
}

func (s *source) Ceiling(tileX, tileZ int) float32 {
	samples := s.samplesOfTile(spot{tileX, tileZ})
	e := extent{s.x.place(samples.first.x), s.z.place(samples.first.z), s.x.place(samples.last.x), s.z.place(samples.last.z)}
	ceiling := s.baseCeiling(samples, e)
	for i := range s.roads {
		stretch := &s.roads[i]
		if road := &s.Roads[stretch.owner]; stretch.grown(mul(road.Width, 0.5) + road.Shoulder).overlaps(e) {
			ceiling = max(ceiling, stretch.top)
		}
	}
	for i := range s.Brushes {
		switch b := &s.Brushes[i]; {
		case !around(b.X, b.Z, b.Radius).overlaps(e):
		case b.Kind == level.Raise:
			ceiling += b.Amount
		case b.Kind == level.Flatten:
			ceiling = max(ceiling, b.Amount)
		}
	}
	const rounding = 1e-5
	return min(ceiling+mul(max(abs(s.low), abs(s.high)), rounding), s.high)
}

func (s *source) baseCeiling(samples block, e extent) float32 {
	if s.Hills != nil {
		return hillCeiling(s.Hills, e)
	}
	if s.Heights == nil {
		return 0
	}
	ceiling := s.low
	for z := samples.first.z; z <= samples.last.z; z++ {
		for _, height := range s.Heights[z*s.SamplesX:][samples.first.x : samples.last.x+1] {
			ceiling = max(ceiling, height)
		}
	}
	return ceiling
}
