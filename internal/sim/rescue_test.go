package sim_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// trapped returns a room whose driver, with a lantern, sits in a cart that lies
// upside down in a trench 10 cm wider than it, under a roof 1.5 m high.
func trapped(t *testing.T) *room {
	t.Helper()
	open := newRoom(t, floor(), cart(), lantern("lantern", vec(9, 1, 9)))
	open.Give(open.object("lantern"), open.board("driver"))
	*open.motion(open.object("cart")) = sim.Motion{Position: vec(0, 0.15, 0), Rotation: physics.QuatFromEuler(vec(0, 0, math.Pi))}
	r := open.replacement(&level.Level{Spawn: level.Spawn{Position: vec(30, 0, 0)}, Objects: append(open.blueprint.Level.Objects,
		box("left", vec(1, 3, 40), vec(-1.35, 1.5, 0)), box("right", vec(1, 3, 40), vec(1.35, 1.5, 0)), box("roof", vec(4, 1, 40), vec(0, 2, 0)))})
	if r.run(60); !r.Seats.Has(r.ByKey("driver")) {
		t.Fatalf("the driver was put on foot at %v", r.motion(r.ByKey("driver")).Position)
	}
	return r
}

func TestARiderTrappedUnderARoofHasTwoWaysOut(t *testing.T) {
	for _, button := range []sim.Buttons{sim.Interact, sim.Jump} {
		r := trapped(t)
		driver := r.ByKey("driver")
		if r.Prompts.Get(driver).Action != sim.ActionRight {
			t.Errorf("the prompt is %v", r.Prompts.Get(driver))
		}
		r.press(driver, button)
		r.run(60)
		nearPoint(t, "the driver", r.motion(driver).Position, vec(30, 0, 0), 1.5)
		if r.Seats.Has(driver) != (button == sim.Interact) || len(r.AppendBelongings(nil, driver)) != 1 {
			t.Errorf("after button %v the driver is seated: %v", button, r.Seats.Has(driver))
		}
	}
}

func TestACartThatIsRightedOnAMovingDeckMovesWithIt(t *testing.T) {
	ferry := box("ferry", vec(30, 1, 30), vec(0, -0.5, 0))
	ferry.Path = &level.Path{To: vec(1000, -0.5, 0), Seconds: 100}
	r := newRoom(t, ferry, cart(func(o *level.Object) {
		o.Pose, o.Velocity.X = physics.Pose{Position: vec(0, 0.15, 0), Rotation: physics.QuatFromEuler(vec(0, 0, math.Pi))}, 10
	}))
	e := r.add("a", vec(2, 0, 0))
	r.run(60)
	r.press(e, sim.Interact)
	r.run(120)
	nearPoint(t, "the cart on the deck", r.motion(r.object("cart")).Position.Sub(r.motion(r.object("ferry")).Position), vec(0, 1.02, 0), 0.1)
}

func TestAFallenPoleComesBackLyingAsItWasAuthored(t *testing.T) {
	pole := box("pole", vec(0.4, 4, 0.4), vec(0, 0.2, 0))
	pole.Mass, pole.Velocity.X, pole.Pose.Rotation = 5, 30, physics.QuatFromEuler(vec(math.Pi/2, 0, 0))
	r := newRoom(t, box("ledge", vec(10, 1, 10), vec(0, -0.5, 0)), box("roof", vec(10, 0.2, 10), vec(0, 2.5, 0)), pole)
	r.run(60)
	if at := r.motion(r.object("pole")).Position; at.Y > -1 {
		t.Fatalf("it did not fall, but is at %v", at)
	}
	r.run(400)
	nearPoint(t, "its end", r.motion(r.object("pole")).Pose().Apply(vec(0, 2, 0)), vec(0, 0.2, 2), 0.01)
}

func TestACrushedTravelerIsNeverLeftInsideASolid(t *testing.T) {
	press := box("press", vec(2, 1, 2), vec(0, 3, 0))
	press.Path = &level.Path{To: vec(0, 0.5, 0), Seconds: 2}
	shaft := []level.Object{floor(), press}
	for i, side := range []physics.Vec3{vec(1.5, 2, 0), vec(-1.5, 2, 0), vec(0, 2, 1.5), vec(0, 2, -1.5)} {
		shaft = append(shaft, box(string(rune('w'+i)), vec(max(1, 4*side.Z/1.5, -4*side.Z/1.5), 4, max(1, 4*side.X/1.5, -4*side.X/1.5)), side))
	}
	r := roomOf(t, "a", &level.Level{Objects: shaft, Spawn: level.Spawn{Position: vec(20, 0, 0)}})
	e := r.add("a", physics.Vec3{})
	for range 120 {
		r.Step()
		at, ceiling := r.motion(e).Position, r.motion(r.object("press")).Position.Y-0.5
		if at.Sub(vec(20, 0, 0)).Length() > 0.1 && (at.Length() > 1.1 || at.Y+sim.TravelerHeight > ceiling+0.1) {
			t.Fatalf("the traveler is at %v under a press at %v", at, ceiling)
		}
	}
}

func TestARestingRoomSleepsThroughACheckpointAndWakes(t *testing.T) {
	ball := crate("ball", vec(3, 2, 0))
	ball.Parts, ball.Restitution = []level.Part{{Form: level.Sphere, Size: ball.Box, Pose: frame(0, 0, 0)}}, 0.5
	ball.Velocity.X = 1
	r := newRoom(t, floor(), cart(), ball, crate("low", vec(0, 0.25, -6)), crate("high", vec(0, 0.75, -6)))
	r.board("driver")
	r.run(600)
	rested := sorted(r.checkpoint())
	r = r.replacement(r.blueprint.Level)
	r.run(60)
	for _, id := range []string{"cart", "ball", "low", "high"} {
		if !r.motion(r.object(id)).Asleep {
			t.Errorf("the %s is awake", id)
		}
	}
	if !slices.EqualFunc(rested, sorted(r.checkpoint()), bytes.Equal) {
		t.Error("something moved in its sleep")
	}

	if r.hold(r.ByKey("driver"), sim.Input{Forward: 1}, 180); r.motion(r.object("high")).Position.Z > -6.3 {
		t.Errorf("the cart is at %v, and the crate at %v", r.motion(r.object("cart")).Position, r.motion(r.object("high")).Position)
	}
}
