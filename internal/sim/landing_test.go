package sim_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// loaded returns a room whose cart has a driver with a lantern, a passenger, a
// standing rider and two stacked crates. Another crate and traveler are beside it.
func loaded(t *testing.T) (*room, ecs.Entity) {
	t.Helper()
	through := arch()
	through.WalkThrough = true
	r := roomOf(t, "a", &level.Level{Doorways: []level.Doorway{through}, Objects: []level.Object{
		floor(), cart(), lantern("lantern", vec(5, 1, 5)),
		crate("low", vec(0.4, 0.96, 1.1)), crate("high", vec(0.4, 1.47, 1.1)), crate("beside", vec(1.2, 0.25, 1.5)),
	}})
	driver := r.board("driver")
	r.board("passenger")
	r.Give(r.object("lantern"), driver)
	r.add("standing", vec(-0.4, 0.8, 1))
	r.add("bystander", vec(-1.2, 0, 0))
	r.run(60)
	return r, driver
}

func keys(r *room, island []ecs.Entity) (keys []string) {
	for _, e := range island {
		keys = append(keys, r.KeyOf(e))
	}
	return keys
}

func TestAnIslandIsTheCartAndAllAboard(t *testing.T) {
	r, _ := loaded(t)
	want := []string{"cart@a", "driver", "high@a", "lantern@a", "low@a", "passenger", "standing"}
	for _, when := range []string{"at rest", "in the middle of a jump"} {
		if got := keys(r, r.Island(r.object("cart"))); got[0] != "cart@a" || !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Errorf("%s: got %v", when, got)
		}
		r.press(r.ByKey("standing"), sim.Jump)
		r.run(25)
	}
}

func TestAnIslandArrivesWholeAndHeadingAway(t *testing.T) {
	source, driver := loaded(t)
	source.hold(driver, sim.Input{Forward: 1, Right: 0.3}, 120)
	island := source.Island(source.object("cart"))
	gate := level.Doorway{ID: "gate", Position: vec(30, 0, 0), Yaw: -math.Pi / 2, Width: 4, Height: 3}
	destination := roomOf(t, "b", &level.Level{Objects: []level.Object{floor()}, Doorways: []level.Doorway{gate}})

	landed, turn, err := destination.Land(source.records(island), sim.Entry{Way: sim.ByDoorway, Doorway: "gate"})
	if err != nil {
		t.Fatal(err)
	}
	before, after := source.motion(island[0]), destination.motion(landed[0])
	nearPoint(t, "the cart", after.Position, vec(26.4, 0.46, 0), 0.03)
	near(t, "its yaw", after.Rotation.Yaw(), math.Pi/2, 1e-4)
	near(t, "the turn", turn, math.Pi/2-before.Rotation.Yaw(), 1e-4)
	near(t, "its speed", after.Velocity.Length(), before.Velocity.Length(), 1e-4)

	deck := func(r *room, cart, e ecs.Entity) physics.Vec3 {
		return r.motion(cart).Pose().ApplyInverse(r.motion(e).Position)
	}
	destination.run(30)
	for i, e := range island {
		if source.Motions.Has(e) {
			nearPoint(t, source.KeyOf(e)+" on the deck", deck(destination, landed[0], landed[i]), deck(source, island[0], e), 0.03)
		}
	}
	if seat := destination.Seats.Get(destination.ByKey("passenger")); seat == nil || *seat != (sim.Seated{Vehicle: landed[0], Seat: 1}) {
		t.Errorf("the passenger's seat is %v", seat)
	}
	if got := keys(destination, destination.AppendBelongings(nil, destination.ByKey("driver"))); !slices.Equal(got, []string{"lantern@a"}) {
		t.Errorf("the driver carries %v", got)
	}
}

func TestArrivalsKeepClearOfEachOther(t *testing.T) {
	destination := roomOf(t, "b", &level.Level{Objects: []level.Object{floor()}, Doorways: []level.Doorway{arch()}})
	loiterer := destination.add("loiterer", vec(0, 0, -16.4))
	var carts []ecs.Entity
	for _, home := range []string{"x", "y", "z"} {
		source := roomOf(t, home, &level.Level{Objects: []level.Object{floor(), cart()}})
		landed, _, err := destination.Land(source.records([]ecs.Entity{source.object("cart")}), sim.Entry{Way: sim.ByDoorway, Doorway: "arch"})
		if err != nil {
			t.Fatal(err)
		}
		carts = append(carts, landed[0])
	}
	// Anything that overlapped would be pushed apart.
	for _, e := range append(carts, loiterer) {
		at := destination.motion(e).Position
		destination.run(30)
		if nearPoint(t, destination.KeyOf(e), destination.motion(e).Position, at, 0.02); at.Z < -20 {
			t.Errorf("%s is behind the doorway", destination.KeyOf(e))
		}
	}
}

func TestARefusedArrivalChangesNothing(t *testing.T) {
	source, _ := loaded(t)
	records := source.records(source.Island(source.object("cart")))
	for name, objects := range map[string][]level.Object{
		"no floor":      nil,
		"a wall ahead":  {floor(), box("wall", vec(100, 4, 0.5), vec(0, 2, -18.5))},
		"a low ceiling": {floor(), box("roof", vec(100, 0.5, 100), vec(0, 2.3, 0))},
	} {
		destination := roomOf(t, "b", &level.Level{Objects: objects, Doorways: []level.Doorway{arch()}})
		entities, entry := destination.World.Len(), sim.Entry{Way: sim.ByDoorway, Doorway: "arch"}
		_, _, err := destination.Land(records, entry)
		if !errors.Is(err, sim.ErrBlocked) || !errors.Is(destination.CanLand(records, entry), sim.ErrBlocked) || destination.World.Len() != entities {
			t.Errorf("%s: got %v, and %d entities for %d", name, err, destination.World.Len(), entities)
		}
	}
	if _, _, err := source.Land(records, sim.Entry{Way: sim.AtSpawn}); err == nil {
		t.Error("an island was landed beside itself")
	}
}

func driveToThePlane(t *testing.T, r *room, driver ecs.Entity) {
	t.Helper()
	approached := false
	for range 600 {
		if r.hold(driver, sim.Input{Forward: 1}, 1); r.requested(sim.RequestPass) != nil {
			if pass := r.requested(sim.RequestPass); !approached || pass.Who != r.object("cart") {
				t.Fatalf("got %+v, approached: %v", pass, approached)
			}
			return
		}
		approached = approached || r.requested(sim.RequestApproach) != nil
	}
	t.Fatal("the cart never passed")
}

func TestAnApertureCarriesPoseAndVelocity(t *testing.T) {
	source, driver := loaded(t)
	driveToThePlane(t, source, driver)
	gate := level.Doorway{ID: "gate", Position: vec(30, 5, 0), Yaw: -math.Pi / 2, Width: 4, Height: 3}
	destination := roomOf(t, "b", &level.Level{Objects: []level.Object{box("floor", vec(99, 1, 99), vec(0, 4.5, 0))}, Doorways: []level.Doorway{gate}})

	landed, _, err := destination.Land(source.records(source.Island(source.object("cart"))),
		sim.Entry{Way: sim.ThroughDoorway, Doorway: "gate", From: arch().Position})
	if err != nil {
		t.Fatal(err)
	}
	before, after := source.motion(source.object("cart")), destination.motion(landed[0])
	nearPoint(t, "the cart", after.Position, vec(30+before.Position.Z+20, 5+before.Position.Y, -before.Position.X), 1e-4)
	nearPoint(t, "its velocity", after.Velocity, vec(-4, 0, 0), 0.05)
}

func TestARebuffedIslandNeverGetsBehindTheDoorway(t *testing.T) {
	r, driver := loaded(t)
	driveToThePlane(t, r, driver)
	for range 120 {
		if r.requested(sim.RequestPass) != nil {
			r.Rebuff(r.object("cart"), 0)
		}
		if z := r.motion(r.object("cart")).Position.Z; z < -20 {
			t.Fatalf("the cart is at %v", z)
		}
		r.hold(driver, sim.Input{Forward: 1}, 1)
	}
	if n := len(r.Island(r.object("cart"))); n != 7 {
		t.Errorf("%d things are still aboard", n)
	}
}

func TestOnlyTheApertureFromTheFrontIsAWayThrough(t *testing.T) {
	for name, c := range map[string]struct {
		from    physics.Vec3
		forward float32
		passes  bool
	}{
		"front": {vec(1.9, 0, -18), 1, true}, "beside": {vec(2.1, 0, -18), 1, false}, "back": {vec(0, 0, -22), -1, false},
	} {
		r, _ := loaded(t)
		e, passed := r.add("walker", c.from), false
		for range 60 {
			r.hold(e, sim.Input{Forward: c.forward}, 1)
			passed = passed || r.requested(sim.RequestPass) != nil
		}
		if passed != c.passes {
			t.Errorf("%s: passed: %v", name, passed)
		}
	}
}

func TestAReturningIslandIsAtRestBeforeTheThreshold(t *testing.T) {
	r, driver := loaded(t)
	driveToThePlane(t, r, driver)
	island := r.Island(r.object("cart"))
	records := r.records(island)
	r.Remove(island)

	landed, _, err := r.Land(records, sim.Entry{Way: sim.Returning, Doorway: "arch"})
	if err != nil {
		t.Fatal(err)
	}
	r.run(60)
	nearPoint(t, "the cart", r.motion(landed[0]).Position, vec(0, 0.43, -18.4), 0.2)
	if n := len(r.Island(landed[0])); n != len(island) {
		t.Errorf("%d of %d things are aboard", n, len(island))
	}
}

func TestCargoThatBridgesOtherCargoIsAboard(t *testing.T) {
	plank := crate("plank", vec(0, 1.3, 1))
	plank.Box = vec(1.4, 0.1, 0.3)
	r := newRoom(t, floor(), cart(), crate("left", vec(-0.5, 0.96, 1)), crate("right", vec(0.5, 0.96, 1)), plank)
	if r.run(60); len(r.Island(r.object("cart"))) != 4 {
		t.Errorf("got %v", keys(r, r.Island(r.object("cart"))))
	}
}

func TestADriverInReachIsApproachingHoweverLongTheCart(t *testing.T) {
	r := newRoom(t, floor(), cart(func(o *level.Object) { o.Box.Z, o.Vehicle.Seats[0][1] = 36, -17 }))
	r.hold(r.board("driver"), sim.Input{Buttons: sim.Interact}, 1)
	if r.requested(sim.RequestUse) == nil || !r.Approaching(r.object("cart"), 0) {
		t.Error("the room would drop the request")
	}
}

func TestAWalkerOnACartParkedInADoorwayCrossesAlone(t *testing.T) {
	through := arch()
	through.WalkThrough = true
	r := roomOf(t, "a", &level.Level{Doorways: []level.Doorway{through}, Objects: []level.Object{floor(), cart(func(o *level.Object) { o.Pose.Position.Z = -19.5 })}})
	walker := r.add("walker", vec(0, 0.8, -18.5))
	r.run(60)
	for r.requested(sim.RequestPass) == nil || r.requested(sim.RequestPass).Who != walker {
		if r.hold(walker, sim.Input{Forward: 1}, 1); r.motion(walker).Position.Z < -20.1 {
			t.Fatal("the walker got behind the doorway")
		}
	}
}

func TestAWalkerCloseBehindAnotherIsNotPushedAside(t *testing.T) {
	r := roomOf(t, "b", &level.Level{Objects: []level.Object{floor()}, Doorways: []level.Doorway{arch()}})
	r.add("leader", vec(0, 0, -19.5))
	follower := sim.NewTraveler("follower", "follower", vec(0, 0, -20.05), 0)
	landed, _, err := r.Land([][]byte{follower}, sim.Entry{Way: sim.ThroughDoorway, Doorway: "arch", From: arch().Position})
	if err != nil {
		t.Fatal(err)
	}
	nearPoint(t, "the follower", r.motion(landed[0]).Position, vec(0, 0, -19.95), 1e-4)
}
