package physics

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// rollingSource makes the rolling ground, and counts its tiles. It claims a far wider range than it uses.
type rollingSource struct {
	cells int
	made  atomic.Int32
	high  float32
}

func (r *rollingSource) Range() (low, high float32) { return -50, r.high }
func (r *rollingSource) Ceiling(_, _ int) float32   { return 0.5 }

func (r *rollingSource) Fill(tileX, tileZ int, heights *TileHeights) {
	r.made.Add(1)
	for z := range heights {
		for x := range heights[z] {
			heights[z][x] = rolling(float32(tileX*TileCells+x-r.cells/2), float32(tileZ*TileCells+z-r.cells/2))
		}
	}
}

func sourced(t testing.TB, cells int) (*Terrain, *rollingSource) {
	t.Helper()
	source := &rollingSource{cells: cells, high: 50}
	terrain, err := NewTerrain(TerrainSettings{SamplesX: cells + 1, SamplesZ: cells + 1, Cell: 1, Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return terrain, source
}

func TestTilesAreMadeOnceSharedAndLetGoWhenUnused(t *testing.T) {
	terrain, source := sourced(t, 4096)
	tile, err := terrain.NewTile(0, 0, &TileHeights{})
	if err != nil {
		t.Fatal(err)
	}
	edited := terrain.WithTiles(tile)
	expect := func(when string, made int32) {
		t.Helper()
		if got := source.made.Swap(0); got != made {
			t.Errorf("%s: %d tiles were made, want %d", when, got, made)
		}
	}
	expect("at first", 0)
	terrain.Warm(0, 0, 40)
	terrain.Warm(9000, 0, 40)
	terrain.Warm(nan, 0, 40)
	expect("warming", 16)
	edited.Height(-39, 39)
	expect("in another version", 0)
	all := terrain.Trim()
	edited.Height(1, 1)
	if one := terrain.Trim(); all != 16 || one != 1 {
		t.Errorf("trimming kept %d and then %d", all, one)
	}
	expect("after one trim", 0)
	terrain.Warm(0, 0, 40)
	expect("after two", 15)
}

func TestTrimmingBesideAWorldChangesNoBit(t *testing.T) {
	drive := func(terrain *Terrain) BodyState {
		s := newStage(t)
		s.AddBody(BodySettings{Shape: terrain.Shape(), Friction: 0.6})
		c := s.cart(200, at(1, 1, 5))
		s.watch(3*second, func() { s.cruise(c, 9, 4, 0.1) })
		return s.Body(c.body)
	}
	terrain, _ := sourced(t, 128)
	var done atomic.Bool
	var others sync.WaitGroup
	others.Go(func() {
		for !done.Load() {
			terrain.Trim()
			terrain.Trim()
			terrain.Warm(0, 0, 1)
		}
	})
	got := drive(terrain)
	done.Store(true)
	others.Wait()
	if want := drive(hills(t, 128, rolling)); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLongQueriesMakeOnlyTheTilesThatTheyComeNear(t *testing.T) {
	s := newStage(t)
	terrain, source := sourced(t, 4096)
	s.AddBody(BodySettings{Shape: terrain.Shape()})
	from, motion := v(-2000, 40.5, -1900), v(4000, -41, 3900)
	_, rayHits := s.CastRay(from, motion, Filter{})
	_, boxHits := s.Sweep(Box(cube), Pose{Position: from, Rotation: IdentityQuat()}, motion, Filter{})
	s.expect(rayHits && boxHits && source.made.Load() <= 12, "hits: %v, %v; %d tiles", rayHits, boxHits, source.made.Load())
}

func TestPassingOverTilesChangesNoBitOfARay(t *testing.T) {
	lazy, _ := sourced(t, 128)
	var tiles []TerrainTile
	for i := range 16 {
		heights, _ := lazy.TileHeights(i%4, i/4)
		heights[16][16] = 49 // so that no ray passes over it
		tile, _ := lazy.NewTile(i%4, i/4, &heights)
		tiles = append(tiles, tile)
	}
	skipping, reading, hits := newStage(t), newStage(t), 0
	skipping.AddBody(BodySettings{Shape: lazy.Shape()})
	reading.AddBody(BodySettings{Shape: lazy.WithTiles(tiles...).Shape()})
	for i := range 2000 {
		r := seeded(uint64(i))
		from := flat(r.vec(14)).Add(v(0, 4, 0))
		motion := flat(r.vec(14)).Add(v(0, -1-float32(i%8), 0)).Sub(from)
		got, hit := skipping.CastRay(from, motion, Filter{})
		want, _ := reading.CastRay(from, motion, Filter{})
		if skipping.expect(got == want, "got %+v, want %+v", got, want); hit {
			hits++
		}
	}
	skipping.expect(hits == 2000, "%d hits", hits)
}

func TestBadSourcesAndTilesAreRefused(t *testing.T) {
	terrain, _ := sourced(t, 64)
	on := func(settings TerrainSettings) error {
		settings.SamplesX, settings.SamplesZ, settings.Cell = 2, 2, 1
		_, err := NewTerrain(settings)
		return err
	}
	_, beyond := terrain.NewTile(2, 0, &TileHeights{})
	_, unreal := terrain.NewTile(1, 1, &TileHeights{{nan}})
	if _, ok := terrain.TileHeights(0, -1); ok {
		t.Error("it has a tile beyond its edge")
	}
	for want, err := range map[string]error{
		"both heights and a source": on(TerrainSettings{Source: &rollingSource{}, Heights: make([]float32, 4)}),
		"greatest height is -60":    on(TerrainSettings{Source: &rollingSource{high: -60}}),
		"no tile 2, 0":              beyond,
		"a height is NaN":           unreal,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q in it", err, want)
		}
	}
}
