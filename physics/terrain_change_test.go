package physics

import (
	"fmt"
	"testing"
)

// bump is round and smooth, with its middle at the origin.
func bump(radius, height float32) func(x, z float32) float32 {
	return func(x, z float32) float32 {
		bowl := max(0, 1-(x*x+z*z)/(radius*radius))
		return bowl * bowl * height
	}
}

func TestRestingThingsEndOnGroundThatSinksAndRises(t *testing.T) {
	s := newStage(t)
	ground := s.ground(level)
	crate, c, m := s.crate(cube, 10, at(4, 0.5, 0)), s.cart(200, at(0, 0, 0)), s.traveler(v(-4, 0, 0))
	s.Drive(c.id, VehicleInput{Brake: 1000})
	before := float32(0)
	for _, height := range []float32{-1, 1} {
		s.run(10 * second)
		s.expectAsleep(true, crate, c.body)
		s.SetTerrain(ground, hills(t, 128, func(_, _ float32) float32 { return height }))
		s.run(1)
		s.expectAsleep(false, crate, c.body)
		s.expect(s.feet(m).Y != before, "the traveler has not stirred")
		top := max(before, height)
		s.watch(3*second, func() {
			s.expect(s.position(crate).Y < top+0.55 && s.position(c.body).Y < top+0.6 && s.feet(m).Y < top+0.05,
				"launched: crate %v, cart %v, traveler %v", s.position(crate), s.position(c.body), s.feet(m))
		})
		s.nearVec("crate", s.position(crate), v(4, height+0.5, 0), 0.01)
		s.nearVec("cart", s.position(c.body), v(0, height+0.5167, 0), 0.01)
		s.nearVec("traveler", s.feet(m), v(-4, height, 0), 0.01)
		before = height
	}
}

func TestLoadsStayOnWhatRisesOutOfTheGround(t *testing.T) {
	s := newStage(t)
	ground, c := s.ground(level), s.cart(200, at(0, 0, 0))
	s.Drive(c.id, VehicleInput{Brake: 1000})
	s.crate(cube, 10, at(5, 0.5, 0))
	cargo, stacked, rider := s.crate(cube.Scale(0.5), 20, at(0, 1, 0.6)), s.crate(cube, 10, at(5, 1.5, 0)), s.traveler(v(0, 0.7, -0.6))
	s.run(3 * second)
	before, up := [...]Vec3{s.position(cargo), s.position(stacked), s.feet(rider)}, v(0, 2, 0)
	s.SetTerrain(ground, hills(t, 128, func(_, _ float32) float32 { return up.Y }))
	s.run(4 * second)
	for i, after := range [...]Vec3{s.position(cargo), s.position(stacked), s.feet(rider)} {
		s.nearVec(fmt.Sprint("load ", i), after, before[i].Add(up), 0.1)
	}
}

func TestACartDrivesOnAsTheGroundChangesUnderIt(t *testing.T) {
	const speed, ride = 9, 0.5167
	for _, b := range []struct{ radius, height float32 }{{3, -1}, {6, -1}, {3, 0.3}, {6, 1}, {6, 2}, {12, 2}} {
		changed := hills(t, 128, bump(b.radius, b.height))
		for _, place := range []Vec3{{}, v(0, 0, 1.5), v(0, 0, -1.5), v(1.5, 0, 0)} {
			t.Run(fmt.Sprint(b, place), func(t *testing.T) {
				s := newStage(t)
				ground, c := s.ground(level), s.cart(200, at(place.X, 0, place.Z+speed))
				s.launch(c.body, v(0, 0, -speed))
				s.watch(second, func() { s.cruise(c, speed, 4, 0) })
				s.SetTerrain(ground, changed)
				tick := 0
				s.watch(4*second, func() {
					s.cruise(c, speed, 4, 0)
					state := s.Body(c.body)
					p := state.Pose.Position
					height, _ := changed.Height(p.X, p.Z)
					tick++
					s.expect(p.Y > height || tick < 45, "it is still buried at %v", p)
					s.expect(p.Y < max(b.height, 0)+ride+0.3 && state.Velocity.Length() < speed+2, "it was launched: %+v", state)
				})
				s.near("height", s.position(c.body).Y, ride, 0.02)
				s.expect(s.Body(c.body).Velocity.Length() > speed-0.2, "it has not regained its speed: %+v", s.Body(c.body))
			})
		}
	}
}

// cratered returns a large terrain that has been edited all over, and the same with four more tiles changed.
func cratered(t testing.TB, cells, edits int) (before, after *Terrain) {
	t.Helper()
	before, _ = sourced(t, cells)
	var tiles []TerrainTile
	for i := range edits {
		tile, err := before.NewTile(i*7%(cells/TileCells), i*7/(cells/TileCells), &TileHeights{})
		if err != nil {
			t.Fatal(err)
		}
		tiles = append(tiles, tile)
	}
	before = before.WithTiles(tiles...)
	after, err := before.Patched(TerrainPatch{X: cells / 2, Z: cells / 2, SamplesX: 1, SamplesZ: 1, Heights: []float32{-3}})
	if err != nil {
		t.Fatal(err)
	}
	return before, after
}

func TestInstallingAnEditAllocatesNothing(t *testing.T) {
	s := newStage(t)
	before, after := cratered(t, 4096, 100)
	ground, crate := s.AddBody(BodySettings{Shape: before.Shape()}), s.crate(cube, 10, at(0, 1, 0))
	s.run(1)
	allocations := testing.AllocsPerRun(10, func() {
		s.SetTerrain(ground, after)
		s.SetTerrain(ground, before)
	})
	s.expect(allocations == 0 && !s.Body(crate).Asleep, "%v allocations", allocations)
}

func BenchmarkSetTerrain(b *testing.B) {
	for _, c := range []struct{ cells, edits int }{{128, 0}, {4096, 0}, {4096, 2000}, {32768, 2000}} {
		b.Run(fmt.Sprintf("cells-%d/edited-%d", c.cells, c.edits), func(b *testing.B) {
			s := newStage(b)
			before, after := cratered(b, c.cells, c.edits)
			ground := s.AddBody(BodySettings{Shape: before.Shape()})
			b.ReportAllocs()
			for b.Loop() {
				s.SetTerrain(ground, after)
				before, after = after, before
			}
		})
	}
}
