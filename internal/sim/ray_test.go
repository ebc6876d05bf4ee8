package sim_test

import (
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestARayMeetsTheNearestOfWhatItShould(t *testing.T) {
	r := busyRoom(t, sensor("zone", vec(5, 1, 0)), child("mast", "cart", vec(0, 3, 1)))
	down, north := vec(0, -2, 0), vec(0, 0, -1)
	for _, c := range []struct {
		ray      sim.Ray
		want     string
		distance float32
	}{
		{sim.Ray{From: vec(5, 5, 0), Direction: down}, "floor", 5},
		{sim.Ray{From: vec(5, 5, 0), Direction: down, Radius: 0.5}, "floor", 4.5},
		{sim.Ray{From: vec(5, 1, 9), Direction: north}, "walker", 3.7},
		{sim.Ray{From: vec(5.4, 1, 9), Direction: north}, "", 0},
		{sim.Ray{From: vec(5, 1, 9), Direction: north, Radius: 0.2}, "walker", 3.5},
		{sim.Ray{From: vec(0, 5, 1), Direction: down}, "mast", 1.8},
		{sim.Ray{From: vec(0, 5, 1), Direction: down, Ignore: r.Find("driver")}, "floor", 5},
		{sim.Ray{From: vec(0, 1.5, 4), Direction: north}, "driver", 4.7},
		{sim.Ray{From: vec(0.1, -5, 0.2), Direction: down}, sim.TerrainKey, 4},
		{sim.Ray{From: vec(0.1, -5, 0.2), Direction: down, Radius: 0.1}, sim.TerrainKey, 3.9},
	} {
		c.ray.Length = 20
		hit, err := r.Ray(c.ray)
		if r.must(err); hit.Thing != r.Find(c.want) {
			t.Errorf("%+v hit %q, want %q", c.ray, r.KeyOf(hit.Thing), c.want)
		}
		near(t, "the distance to "+c.want, hit.Distance, c.distance, 0.02)
	}
}

func TestARayAsSeenMeetsAThingWhereItWas(t *testing.T) {
	r := newRoom(t, floor(), kinematic("target", vec(0, 5, -20)), box("wall", vec(1, 9, 1), vec(50, 4, -5)))
	r.KeepHistory()
	target := r.Find("target")
	r.must(r.SetVelocity(target, vec(60, 0, 0)))
	r.run(60)
	shoot := func(x float32, sight behind) ecs.Entity {
		hit, err := r.RayAsSeen(sim.Ray{From: vec(x, 5, 0), Direction: vec(0, 0, -1), Length: 50}, sight)
		r.must(err)
		return hit.Thing
	}
	// It is 3 m wide, at x = 60, and moves 1 m a tick.
	for _, c := range []struct {
		x     float32
		sight behind
		want  string
	}{
		{60, 0, "target"}, {60, 4, ""}, {54.1, 4.5, "target"}, {53.9, 4.5, ""}, {50, 10, "wall"},
		{45, 15, "target"}, {45, 99, "target"}, {43, 17, ""}, {60, behind(math.NaN()), "target"},
	} {
		if got := shoot(c.x, c.sight); got != r.Find(c.want) {
			t.Errorf("%+v hit %q", c, r.KeyOf(got))
		}
	}
	r.must(r.Teleport(target, at(0, 5, -20)))
	if r.run(3); shoot(55, 8) == target || shoot(0, 8) != target {
		t.Error("it is hit where it was before a teleport")
	}
}

func TestNoProjectileTunnelsAndEachHitsOnce(t *testing.T) {
	for _, radius := range []float32{0, 0.1} {
		for speed := float32(20); speed <= 2000; speed *= 3.1 {
			r := newRoom(t, floor(), box("pane", vec(9, 9, 0.002), vec(0, 2, -10)))
			ada := r.add("ada", vec(0, 0, 0))
			eyes := r.LineOfSight(ada, 1)
			shot, err := r.Launch(sim.Projectile{From: eyes.From, Velocity: eyes.Direction.Scale(speed), Radius: radius, By: ada, Label: "dart"})
			r.must(err)
			hits := r.watch(60, sim.EventHit)
			if len(hits) != 1 || hits[0].Other != r.Find("pane") || hits[0].By != ada || hits[0].Key != "dart" || r.World.Alive(shot) {
				t.Fatalf("at %v m/s the hits are %+v", speed, hits)
			}
			nearPoint(t, "the hit", hits[0].Point, vec(0, 1.62, -10), 0.01)
		}
	}
}

func TestAProjectileFallsIsNeverSavedAndExpires(t *testing.T) {
	r := newRoom(t, floor())
	ada := r.add("ada", vec(0, 0, 0))
	shot, err := r.Launch(sim.Projectile{From: vec(0, 50, 0), Velocity: vec(10, 0, 0), Gravity: 0.5, Seconds: 1, By: ada})
	r.must(err)
	r.Remove([]ecs.Entity{ada})
	r.run(60)
	nearPoint(t, "the projectile", r.position(shot), vec(10, 50-physics.StandardGravity/4, 0), 0.001)
	if saved := r.checkpoint(); len(saved) != 0 || !slices.Contains(r.TakeChanges(), r.SerialOf(shot)) {
		t.Errorf("%d things are saved, or clients are not told", len(saved))
	}
	if r.Step(); r.World.Alive(shot) {
		t.Error("it outlived its time")
	}
}

func TestAnOverlapGoesByRealShapes(t *testing.T) {
	r := newRoom(t, floor(), sensor("zone", vec(0, 3, 0)), crate("in", vec(1.5, 3, 0)), crate("corner", vec(1.9, 3, 1.9)), lantern("lantern", vec(0, 3, 1)))
	ada := r.add("ada", vec(0, 0, 0))
	for volume, want := range map[sim.Volume][]ecs.Entity{
		{Pose: at(0, 3, 0), Radius: 2}:         {r.Find("in"), ada, r.Find("lantern")},
		{Pose: at(0, 3, 0), Box: vec(4, 1, 4)}: {r.Find("in"), r.Find("corner"), r.Find("lantern")},
	} {
		if got, err := r.Overlap(volume, nil); err != nil || !slices.Equal(got, want) {
			t.Errorf("%+v has %v, want %v: %v", volume, got, want, err)
		}
	}
}

func TestBoundsAreOfTheRealShapeWithOrWithoutChildren(t *testing.T) {
	r := newRoom(t)
	ball := r.spawn(level.Object{Pose: facing(0.7, 5, 5, 5), Parts: []level.Part{{Form: level.Sphere, Size: vec(2, 2, 2)}}})
	r.spawn(child("tip", r.KeyOf(ball), vec(5, 9, 5)))
	for withChildren, top := range map[bool]float32{false: 6, true: 9.2} {
		b, err := r.Bounds(ball, withChildren)
		r.must(err)
		nearPoint(t, "the least corner", b.Min, vec(4, 4, 4), 1e-4)
		nearPoint(t, "the greatest corner", b.Max, vec(6, top, 6), 1e-4)
	}
}

func TestAStepWithEveryVerbUnderWayDoesNotAllocate(t *testing.T) {
	r := newRoom(t, floor(), cart(), child("mast", "cart", vec(0, 1, 1)), kinematic("hub", vec(30, 1, 0)), child("arm", "hub", vec(32, 1, 0)), sensor("zone", vec(50, 1, 0)))
	driver, ada := r.board("driver"), r.add("ada", vec(50, 0, 0))
	r.KeepHistory()
	r.must(r.Move(r.Find("hub"), at(30, 90, 0), 60))
	r.must(second(r.Launch(sim.Projectile{From: vec(0, 9, 0), Velocity: vec(1, 0, 0), Radius: 0.1, Seconds: 30})))
	play := func() {
		for range 200 {
			r.must(r.Push(ada, vec(0, 0.01, 0)))
			r.must(second(r.RayAsSeen(r.LineOfSight(driver, 50), behind(0))))
			r.hold(driver, sim.Input{Forward: 1, Right: 1}, 1)
		}
	}
	play()
	if n := allocationsOf(play); n != 0 {
		t.Errorf("%v allocations in 200 steps", n)
	}
}
