package physics

import (
	"slices"
	"strings"
	"testing"
)

func TestBadTerrainIsRefused(t *testing.T) {
	for want, settings := range map[string]TerrainSettings{
		"1 by 5 samples":       {SamplesX: 1, SamplesZ: 5, Cell: 1},
		"2 by 40000 samples":   {SamplesX: 2, SamplesZ: 40000, Cell: 1},
		"cell size is 0":       {SamplesX: 2, SamplesZ: 2},
		"3 heights for 2 by 2": {SamplesX: 2, SamplesZ: 2, Cell: 1, Heights: []float32{0, 0, 0}},
		"height 2 is NaN":      {SamplesX: 2, SamplesZ: 2, Cell: 1, Heights: []float32{0, 0, nan, 0}},
	} {
		if _, err := NewTerrain(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q in it", err, want)
		}
	}
	if _, err := hills(t, 4, level).Patched(TerrainPatch{X: 4, SamplesX: 2, SamplesZ: 1, Heights: []float32{1, 1}}); err == nil {
		t.Error("a patch over the edge was taken")
	}
}

func TestCellsSplitFromTheirLowestCornerToTheirHighest(t *testing.T) {
	s := newStage(t)
	terrain, err := NewTerrain(TerrainSettings{SamplesX: 3, SamplesZ: 2, Cell: 2, Heights: []float32{0, 4, 1, 8, 0, 3}})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []Vec3{v(-2, 0, -1), v(0, 4, -1), v(-2, 8, 1), v(2, 3, 1), v(-1, 0, 0), v(-0.5, 2, -0.5), v(1, 3.5, 0)} {
		height, _ := terrain.Height(want.X, want.Z)
		s.nearVec("surface", v(want.X, height, want.Z), want, 1e-6)
	}
}

func TestFlatGroundTakesNoMemoryAndPatchesLittle(t *testing.T) {
	var terrain *Terrain
	var err error
	bytes := allocatedBy(func() {
		if terrain, err = NewTerrain(TerrainSettings{SamplesX: 4097, SamplesZ: 4097, Cell: 1}); err == nil {
			terrain, err = terrain.Patched(TerrainPatch{X: 2048, Z: 2048, SamplesX: 1, SamplesZ: 1, Heights: []float32{2}})
		}
	})
	if err != nil || bytes > 320<<10 {
		t.Fatalf("4 km took %d bytes: %v", bytes, err)
	}
	// The sample is a corner of four tiles.
	for _, p := range []Vec3{v(0.5, 0, 0.5), v(-0.5, 0, -0.5), v(0.5, 0, -0.001), v(-0.001, 0, 0.5)} {
		height, _ := terrain.Height(p.X, p.Z)
		newStage(t).near("height", height, 1, 0.003)
	}
}

func TestThingsFollowGroundThatChanges(t *testing.T) {
	s := newStage(t)
	original := hills(t, 64, level)
	ground := s.AddBody(BodySettings{Shape: original.Shape(), Friction: 0.6})
	crate, c, m := s.crate(cube, 10, at(4, 0.5, 0)), s.cart(200, at(0, 0, 0)), s.traveler(v(-4, 0, 0))
	s.Drive(c.id, VehicleInput{Brake: 1000})
	for _, height := range []float32{0, -1, 1} {
		patched, err := original.Patched(TerrainPatch{X: 22, Z: 22, SamplesX: 20, SamplesZ: 20, Heights: slices.Repeat([]float32{height}, 400)})
		if err != nil {
			t.Fatal(err)
		}
		s.SetTerrain(ground, patched)
		s.watch(4*second, func() { s.expect(s.position(crate).Y < max(height, 0)+0.6, "the crate was launched") })
		s.near("crate", s.position(crate).Y, height+0.5, 0.005)
		s.near("cart", s.position(c.body).Y, height+0.5167, 0.005)
		s.near("walker", s.feet(m).Y, height, 0.005)
	}
	height, _ := original.Height(0, 0)
	s.near("the original", height, 0, 0)
}

func TestThingsFallOffTheEdge(t *testing.T) {
	s := newStage(t)
	s.ground(level)
	overhanging, beyond, m := s.crate(cube, 10, at(63.7, 0.5, 0)), s.crate(cube, 10, at(64.3, 0.5, 5)), s.traveler(v(63, 0, 9))
	s.Walk(m, MoverInput{Velocity: v(2, 0, 0)})
	s.run(3 * second)
	s.nearVec("overhanging crate", s.position(overhanging), v(63.7, 0.5, 0), 0.005)
	s.expect(s.position(beyond).Y < -5 && s.feet(m).Y < -5, "crate at %v, walker at %v", s.position(beyond), s.feet(m))
}

func TestStackedCratesDoNotRockOnAGentlePeak(t *testing.T) {
	for i := range 60 {
		s, place := newStage(t), flat(seeded(uint64(i)).vec(0.02))
		s.ground(func(x, z float32) float32 { return max(1-abs(x)-abs(z), 0) * (0.0005 + 0.0002*float32(i)) })
		s.put(Dynamic, Box(cube.Scale(0.5)), at(place.X, 0.27, place.Z))
		top := s.put(Dynamic, Box(cube.Scale(0.5)), at(place.X, 0.78, place.Z))
		s.run(4 * second)
		settled := s.position(top)
		s.watch(2*second, func() { s.nearVec("top", s.position(top), settled, 2e-4) })
	}
}

func TestAnEditWakesOnlyWhatIsNearIt(t *testing.T) {
	// Samples are counted from -64, so tiles meet at 0.
	for _, edit := range [][2]int{{0, 0}, {-1, 1}, {3, -3}, {6, 5}, {40, 40}} {
		s, terrain := newStage(t), hills(t, 128, level)
		ground := s.AddBody(BodySettings{Shape: terrain.Shape(), Friction: 0.6})
		var crates []BodyID
		for i := range 49 {
			crates = append(crates, s.crate(cube, 10, at(float32(i%7*2-6), 0.5, float32(i/7*2-6))))
		}
		x, z := float32(edit[0]), float32(edit[1])
		s.solid(cube, at(x, 5, z))
		shelved := s.crate(cube, 10, at(x, 6, z))
		s.run(2 * second)
		edited, err := terrain.Patched(TerrainPatch{X: edit[0] + 64, Z: edit[1] + 64, SamplesX: 1, SamplesZ: 1, Heights: []float32{-0.5}})
		s.expect(err == nil, "%v", err)
		s.SetTerrain(ground, edited)
		s.expectAsleep(true, shelved)
		for _, crate := range crates {
			p := s.position(crate)
			s.expect(s.Body(crate).Asleep == (max(abs(p.X-x), abs(p.Z-z)) > 1.5), "after an edit at %v: %+v", edit, s.Body(crate))
		}
	}
}

func TestGroundOfAnotherSizeWakesWhatItLeaves(t *testing.T) {
	s := newStage(t)
	ground, crate := s.ground(level), s.crate(cube, 10, at(30, 0.5, 0))
	s.run(2 * second)
	s.SetTerrain(ground, hills(t, 128, level))
	s.expectAsleep(true, crate)
	s.SetTerrain(ground, hills(t, 16, level))
	s.run(second)
	s.expect(s.position(crate).Y < -4, "it hangs at %v", s.position(crate))
}
