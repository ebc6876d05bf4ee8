package sim_test

import (
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func frame(x, y, z float32) physics.Pose {
	return physics.Pose{Position: vec(x, y, z), Rotation: physics.IdentityQuat()}
}

func trailer() level.Object {
	return cart(func(o *level.Object) {
		o.ID, o.Box.Z, o.Mass, o.Pose.Position.Z, o.Vehicle.Drive, o.Vehicle.Seats = "trailer", 2, 100, 4, level.Towed, nil
		o.Joint = &level.Joint{Type: level.Ball, To: "cart", Own: frame(0, 0, -2), Other: frame(0, 0, 2), Collide: true}
	})
}

func (r *room) expectHitched(home string) {
	r.t.Helper()
	leader, follower := r.motion(r.ByKey("cart@"+home)), r.motion(r.ByKey("trailer@"+home))
	nearPoint(r.t, "the hitch", follower.Pose().Apply(vec(0, 0, -2)), leader.Pose().Apply(vec(0, 0, 2)), 0.02)
	if min(leader.Rotation.Rotate(vec(0, 1, 0)).Y, follower.Rotation.Rotate(vec(0, 1, 0)).Y) < 0.95 {
		r.t.Error("the cart or its trailer is not level")
	}
}

func TestATrailerIsTowedSavedAndTakenThroughDoorways(t *testing.T) {
	r := newRoom(t, floor(), cart(), trailer(), crate("load", vec(0, 1, 4)))
	driver := r.board("driver")
	r.run(60)
	r.hold(driver, sim.Input{Forward: 1}, 60)
	near(t, "the speed after 1 s", r.motion(r.object("cart")).Velocity.Length(), 2, 0.1)
	r.hold(driver, sim.Input{Forward: 1, Right: 0.5}, 600)
	r.expectHitched("a")

	r = r.replacement(r.blueprint.Level)
	r.hold(r.ByKey("driver"), sim.Input{Forward: 1}, 300)
	r.expectHitched("a")

	island := r.Island(r.object("cart"))
	if got := slices.Sorted(slices.Values(keys(r, island))); !slices.Equal(got, []string{"cart@a", "driver", "load@a", "trailer@a"}) {
		t.Fatalf("the island is %v", got)
	}
	next := roomOf(t, "b", &level.Level{Objects: []level.Object{floor(), cart(), trailer()}, Doorways: []level.Doorway{arch()}})
	if _, _, err := next.Land(r.records(island), sim.Entry{Way: sim.ByDoorway, Doorway: "arch"}); err != nil {
		t.Fatal(err)
	}
	if z := next.motion(next.ByKey("trailer@a")).Position.Z; z < -19 {
		t.Errorf("the trailer is in the doorway, at %v", z)
	}
	next.hold(next.ByKey("driver"), sim.Input{Forward: 1, Right: 0.5}, 120)
	next.expectHitched("a")
	next.expectHitched("b")
}

func TestAJackknifedTrailerStopsAtItsCart(t *testing.T) {
	r := newRoom(t, floor(), cart(), trailer())
	driver := r.board("driver")
	for range 600 {
		r.hold(driver, sim.Input{Forward: -1, Right: 1}, 1)
		if at := r.motion(r.object("cart")).Pose().ApplyInverse(r.motion(r.object("trailer")).Position); at.Length() < 1.6 {
			t.Fatalf("the trailer is at %v from its cart", at)
		}
	}
	r.expectHitched("a")
}

func TestATrailerStartsAgainWithItsEditedCart(t *testing.T) {
	r := newRoom(t, floor(), cart(), trailer())
	r.hold(r.board("driver"), sim.Input{Forward: 1}, 200)
	r = r.replacement(&level.Level{Objects: []level.Object{floor(), cart(func(o *level.Object) { o.Mass = 250 }), trailer()}})
	r.expectHitched("a")
}

func TestATravelerPushesADoorOpenAsFarAsItGoes(t *testing.T) {
	door := box("door", vec(1.6, 2, 0.1), vec(0, 1.1, -2))
	door.Mass, door.Joint = 20, &level.Joint{Own: frame(-0.8, 0, 0), Other: frame(-0.8, 1.1, -2), Least: -1.4, Most: 1.4, Friction: 2}
	r := newRoom(t, floor(), door)
	e := r.add("a", vec(0.3, 0, 0))
	r.run(120)
	r.hold(e, sim.Input{Forward: 1}, 180)

	swung := r.motion(r.object("door"))
	nearPoint(t, "the hinge", swung.Pose().Apply(vec(-0.8, 0, 0)), vec(-0.8, 1.1, -2), 0.01)
	if yaw := swung.Rotation.Yaw(); r.motion(e).Position.Z > -5 || yaw < 0.8 || yaw > 1.42 {
		t.Errorf("the door has yaw %v, and the traveler is at %v", yaw, r.motion(e).Position)
	}
}

func TestAnOverturnedCartIsSetUprightWithItsTrailer(t *testing.T) {
	over := func(o *level.Object) { o.Pose.Rotation = physics.QuatFromEuler(vec(0, 0, math.Pi)) }
	for name, objects := range map[string][]level.Object{"cart": {cart(over), trailer()}, "trailer": {cart(), trailer()}} {
		if name == "trailer" {
			over(&objects[1])
		}
		r := newRoom(t, append(objects, floor())...)
		r.run(180)
		e := r.add("a", r.motion(r.object(name)).Position.Add(vec(2, 0, 0)))
		if r.run(60); r.Prompts.Get(e).Action != sim.ActionRight {
			t.Fatalf("beside the overturned %s, the prompt is %v", name, r.Prompts.Get(e))
		}
		r.press(e, sim.Interact)
		r.run(120)
		r.expectHitched("a")
		nearPoint(t, "the cart", r.motion(r.object("cart")).Position, vec(0, 0.5, 0), 1.5)
	}
}

func TestATrailerIsNeverPutBeyondAWall(t *testing.T) {
	source := newRoom(t, floor(), cart(), trailer())
	r := roomOf(t, "b", &level.Level{Objects: []level.Object{floor(), box("wall", vec(400, 4, 0.1), vec(0, 2, 2.4))}})
	landed, _, err := r.Land(source.records(source.Island(source.object("cart"))), sim.Entry{Way: sim.AtSpawn})
	if err != nil || r.motion(landed[1]).Position.Z > 2.4 {
		t.Errorf("the trailer is at %v: %v", r.motion(landed[1]).Position, err)
	}
}
