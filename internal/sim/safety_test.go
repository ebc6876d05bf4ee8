package sim_test

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func onPath(o level.Object, to physics.Vec3) level.Object {
	o.Path = &level.Path{To: to, Seconds: 1}
	return o
}

// harbour has land where x is below 0, and deep water beyond it for 200 m.
func harbour(more ...level.Object) *level.Level {
	return &level.Level{
		Spawn: level.Spawn{Position: vec(-80, 0, 0)}, Sea: &level.Sea{Level: -0.5},
		Objects: append(more, box("land", vec(100, 10, 100), vec(-50, -5, 0)), box("bed", vec(200, 1, 100), vec(100, -3.5, 0))),
	}
}

// comeBack lands a traveler on safe ground, and reports whether they then stand
// undisturbed for a whole trip of every platform.
func (r *room) comeBack(from physics.Vec3) (feet physics.Vec3, undisturbed bool) {
	e := r.enter("absentee", from, sim.OnSafeGround)
	feet, undisturbed = r.motion(e).Position, true
	for range 130 {
		r.Step()
		stance := r.Stances.Get(e)
		undisturbed = undisturbed && stance.Grounded && !r.Motions.Has(stance.Support) && r.motion(e).Position.Sub(feet).Length() < 0.05
	}
	return feet, undisturbed && feet.Y > -0.5
}

func TestAnAbsenteeComesBackOnSafeGround(t *testing.T) {
	here, spawn := vec(-20, 0, 0), vec(-80, 0, 0)
	moored := raft(func(o *level.Object) { o.Pose.Position = vec(5, -0.35, 0) })
	for name, c := range map[string]struct {
		world      *level.Level
		from, want physics.Vec3
		within     float32
	}{
		"on open ground":        {harbour(), here, here, 0.001},
		"under a roof":          {harbour(box("roof", vec(9, 0.2, 9), vec(-20, 2, 0))), here, here, 0.001},
		"high in the air":       {harbour(), vec(-20, 40, 0), here, 0.001},
		"off the shore":         {harbour(), vec(5, 0, 0), vec(0, 0, 0), 1},
		"on a raft":             {harbour(moored), vec(5, 0, 0), vec(0, 0, 0), 1},
		"on the bed":            {harbour(), vec(5, -3, 0), vec(0, 0, 0), 1},
		"high over the water":   {harbour(), vec(30, 40, 0), vec(0, 0, 0), 4},
		"far out at sea":        {harbour(), vec(150, 0, 0), spawn, 0.001},
		"over nothing":          {&level.Level{Spawn: level.Spawn{Position: spawn}, Objects: []level.Object{floor()}}, vec(300, 0, 0), spawn, 0.001},
		"on a ferry":            {harbour(onPath(box("ferry", vec(4, 0.2, 4), vec(6, -0.1, 0)), vec(9, -0.1, 0))), vec(6, 0, 0), vec(0, 0, 0), 1},
		"where a lift will be":  {harbour(onPath(box("lift", vec(4, 0.2, 4), vec(-20, 5, 0)), vec(-20, 0.1, 0))), here, here, 2.5},
		"where a ram will pass": {harbour(onPath(box("ram", vec(1, 1, 1), vec(-25, 1, -5)), vec(-15, 1, 5))), here, here, 2},
		"below a cable car":     {harbour(onPath(box("car", vec(2, 1, 2), vec(-25, 2.5, 0)), vec(-15, 2.5, 0))), here, here, 0.001},
		"where a crate now is":  {harbour(crate("crate", vec(-20, 0.25, 0))), here, here, 1},
		"where a cart now is":   {harbour(cart(func(o *level.Object) { o.Pose.Position.X = -20 })), here, here, 2},
		"where a tower now is":  {harbour(box("tower", vec(6, 20, 6), vec(-20, 10, 0))), here, here, 4.1},
	} {
		feet, undisturbed := roomOf(t, "a", c.world).comeBack(c.from)
		if nearPoint(t, name+": the traveler", feet, c.want, c.within); !undisturbed {
			t.Errorf("%s: %v is not safe", name, feet)
		}
	}
}

func TestNoPlatformDisturbsAnAbsenteeWhoHasComeBack(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(rt *rapid.T) {
		between := func(low, high physics.Vec3) physics.Vec3 {
			pick := func(low, high float32) float32 {
				return low + (high-low)*float32(rapid.IntRange(0, 20).Draw(rt, "step"))/20
			}
			return vec(pick(low.X, high.X), pick(low.Y, high.Y), pick(low.Z, high.Z))
		}
		place := func() physics.Vec3 { return between(vec(-8, -1, -4), vec(4, 4, 4)) }
		platform := onPath(box("platform", between(vec(0.2, 0.2, 0.2), vec(5, 2, 5)), place()), place())
		platform.Pose.Rotation = physics.QuatBetween(vec(0, 1, 0), between(vec(-1, 1, -1), vec(1, 2, 1)).Normalized())
		if feet, undisturbed := roomOf(t, "a", harbour(platform)).comeBack(place()); !undisturbed {
			rt.Fatalf("%v is not safe from a box of %v that goes from %v to %v", feet, platform.Box, platform.Pose, platform.Path.To)
		}
	})
}

func TestAnAbsenteeKeepsClearOfWhoeverTookTheirSpot(t *testing.T) {
	r := newRoom(t, floor())
	r.add("squatter", vec(5, 0, 5))
	feet, _ := r.comeBack(vec(5, 0, 5))
	near(t, "the distance between them", feet.Sub(vec(5, 0, 5)).Length(), 0.8, 0.01)
}
