package ground

import (
	"encoding/binary"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// Journals hold edits that count from the authored ground, and clients work it out for themselves.
func TestGoldenGround(t *testing.T) {
	g := edited(must(New(vale())), shelling(1, 60, 70)...)
	sheet, hash := g.Sheet(whole(g), 1), xxhash.New()
	for _, part := range []any{g.Encode(), collision(g), sheet.Heights, sheet.Surfaces, g.Grass(whole(g)), g.Trees(whole(g))} {
		if err := binary.Write(hash, binary.LittleEndian, part); err != nil {
			t.Fatal(err)
		}
	}
	if got := hash.Sum64(); got != 0xf04ece65eebbdcb9 {
		t.Errorf("the ground's hash is %#x", got)
	}
}

func TestListedHeightsAreKeptUnderARecipe(t *testing.T) {
	l := &level.Level{Terrain: &level.Terrain{SamplesX: 3, SamplesZ: 2, Cell: 2, Heights: []float32{0, 4, 1, 8, -5, 3}}}
	listed := must(New(l))
	l.Terrain.Brushes = []level.Brush{crater(2, 1, 1, 2)}
	brushed := must(New(l))
	for i, p := range []physics.Vec3{v(-2, 0, -1), v(0, 4, -1), v(2, 1, -1), v(-2, 8, 1), v(0, -5, 1), v(2, 3, 1)} {
		wantNear(t, "listed", heightAt(listed, p.X, p.Z), p.Y, 0)
		wantNear(t, "brushed", heightAt(brushed, p.X, p.Z), p.Y-float32(i/5*2), 0)
	}
	wantNear(t, "lowest", listed.Lowest(), -5, 0)
}

func TestHillsRollWithinTheirHeightAndDifferBySeed(t *testing.T) {
	l := plain(256)
	l.Terrain.Hills = &level.Hills{Seed: 1, Height: 10, Wavelength: 40}
	first := collision(must(New(l)))
	wantNear(t, "lowest", slices.Min(first), 1, 1)
	wantNear(t, "highest", slices.Max(first), 9, 1)
	l.Terrain.Hills = &level.Hills{Seed: 2, Height: 10, Wavelength: 40}
	if slices.Equal(first, collision(must(New(l)))) {
		t.Error("another seed gave the same hills")
	}
}

func TestNoSampleIsAboveItsTilesCeiling(t *testing.T) {
	listed, mountains := vale(), plain(256)
	listed.Terrain.Hills, listed.Terrain.Heights = nil, make([]float32, 151*142)
	listed.Terrain.Heights[32*151+64] = 40
	mountains.Terrain.Hills = &level.Hills{Seed: 3, Height: 300, Wavelength: 400}
	for _, l := range []*level.Level{vale(), listed, mountains} {
		s, useful := &source{recipe: must(New(l)).recipe}, false
		tiles := s.tilesOf(s.samples())
		for i := range tiles.size() {
			at := tiles.nth(i)
			tile, ceiling := s.tileLattice(at), s.Ceiling(at.x, at.z)
			if s.shape(tile); slices.Max(tile.heights) > ceiling {
				t.Errorf("tile %v reaches %v, over its ceiling of %v", at, slices.Max(tile.heights), ceiling)
			}
			useful = useful || ceiling < s.high*0.6
		}
		if !useful {
			t.Error("every ceiling is near the top of the terrain")
		}
	}
}

func TestFourKilometresTakeMemoryOnlyWhileInUse(t *testing.T) {
	inUse := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc) >> 10
	}
	synctest.Test(t, func(t *testing.T) {
		l, before := vale(), inUse()
		l.Terrain.SamplesX, l.Terrain.SamplesZ = 4097, 4097
		g := edited(must(New(l)), crater(2000, -2000, 5, 1))
		bare := inUse() - before
		g.Terrain().Warm(0, 0, 250)
		height, warm := heightAt(g, 200, 200), inUse()-before
		time.Sleep(2*trimEvery + time.Second)
		if idle := inUse() - before; bare > 500 || warm < bare+1000 || idle > bare+100 {
			t.Errorf("it took %d KiB, then %d in use, and %d when idle", bare, warm, idle)
		}
		wantNear(t, "the height, made again", heightAt(g, 200, 200), height, 0)
	})
}

func TestBadRecipesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*level.Level){
		"do not fill":        func(l *level.Level) { l.Terrain.Heights = []float32{1} },
		"a height is not":    func(l *level.Level) { l.Terrain.Heights = slices.Repeat([]float32{1e6}, 151*142) },
		"both hills":         func(l *level.Level) { l.Terrain.Heights = make([]float32, 151*142) },
		"and 0 m apart":      func(l *level.Level) { l.Terrain.Hills.Wavelength = 0 },
		"NaN tufts":          func(l *level.Level) { l.Terrain.Scatter.Grass = nan },
		"10001 brushes":      func(l *level.Level) { l.Terrain.Brushes = make([]level.Brush, 10001) },
		"radius is 0":        func(l *level.Level) { l.Terrain.Brushes[0].Radius = 0 },
		"needs water":        func(l *level.Level) { l.Sea = nil },
		"of road 0":          func(l *level.Level) { l.Terrain.Roads[0].Points[1].Y = nan },
		"of river 0":         func(l *level.Level) { l.Terrain.Rivers[0].Points = nil },
		"have 10002 points":  func(l *level.Level) { l.Terrain.Roads[0].Points = make([]physics.Vec3, 10000) },
		"the cell size is 0": func(l *level.Level) { l.Terrain.Cell = 0 },
	} {
		l := vale()
		spoil(l)
		_, err := New(l)
		wantError(t, err, want)
	}
}

func BenchmarkAuthoredTile(b *testing.B) {
	r := must(New(vale())).recipe
	for name, tile := range map[string]spot{"hills": {0, 4}, "causeway": {2, 2}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r.shape(r.tileLattice(tile))
			}
		})
	}
}
