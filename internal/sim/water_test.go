package sim_test

import (
	"math"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// raft is 4 by 6 m, and called "cart" so that it can be boarded like one.
func raft(changes ...func(*level.Object)) level.Object {
	return cart(append([]func(*level.Object){func(o *level.Object) {
		o.Box, o.Mass, o.Pose.Position.Y, o.Vehicle.Drive, o.Vehicle.Speed = vec(4, 0.4, 6), 1200, 0.2, level.Water, 2
	}}, changes...)...)
}

func lake(t *testing.T, name string, objects ...level.Object) *room {
	t.Helper()
	bed := box("bed", vec(400, 1, 400), vec(0, -5.5, 0))
	return roomOf(t, name, &level.Level{Sea: &level.Sea{}, Objects: append(objects, bed), Doorways: []level.Doorway{arch()}})
}

func TestARaftSettlesLowerUnderItsRidersAndDrivesLikeACart(t *testing.T) {
	const perRider = 75.0 / (1000 * 4 * 6)
	r := lake(t, "a", raft(func(o *level.Object) { o.Vehicle.Seats = [][2]float32{{0, -0.4}, {0, 0.4}} }))
	body := r.object("cart")
	r.run(600)
	near(t, "the empty raft's height", r.motion(body).Position.Y, 0.2-0.05, 0.001)
	driver := r.board("driver")
	r.board("rider")
	r.run(600)
	near(t, "the loaded raft's height", r.motion(body).Position.Y, 0.2-0.05-2*perRider, 0.001)

	r.hold(driver, sim.Input{Forward: 1}, 180)
	nearPoint(t, "its velocity", r.motion(body).Velocity, vec(0, 0, -2), 0.05)
	r.hold(driver, sim.Input{Forward: 1, Right: 1}, 240)
	if yaw := r.motion(body).Rotation.Yaw(); yaw > -0.3 || !r.Seats.Has(driver) {
		t.Errorf("steering right gave a yaw of %v", yaw)
	}
	r.run(600)
	near(t, "its speed when left alone", r.motion(body).Velocity.Length(), 0, 0.01)
}

func TestAParkedCartRidesOnATurningRaft(t *testing.T) {
	parked := cart(func(o *level.Object) { o.ID, o.Mass, o.Box.Z, o.Pose.Position = "wagon", 300, 2.4, vec(0, 0.9, 1) })
	r := lake(t, "a", raft(func(o *level.Object) { o.Vehicle.Seats = [][2]float32{{1.2, -2}} }), parked)
	driver := r.add("driver", vec(1.2, 0.5, -2.6))
	r.run(300)
	near(t, "the raft's height", r.motion(r.object("cart")).Position.Y, 0.2-(1200+300+75.0)/24000, 0.003)
	r.press(driver, sim.Interact)
	onDeck := r.motion(r.object("cart")).Pose().ApplyInverse(r.motion(r.object("wagon")).Position)

	r.hold(driver, sim.Input{Forward: 1, Right: 1}, 1800)
	deck := r.motion(r.object("cart"))
	if deck.Velocity.Length() < 1.5 || deck.Spin.Y > -0.1 {
		t.Fatalf("the raft has %+v", deck)
	}
	nearPoint(t, "the cart on the deck", deck.Pose().ApplyInverse(r.motion(r.object("wagon")).Position), onDeck, 0.05)
}

func TestACartOnARaftCanBeRightedAndBoarded(t *testing.T) {
	wagon := cart(func(o *level.Object) {
		o.ID, o.Box.Z, o.Pose.Position, o.Pose.Rotation = "wagon", 2.4, vec(0, 0.6, 1), physics.QuatFromEuler(vec(0, 0, math.Pi))
	})
	r := lake(t, "a", raft(func(o *level.Object) { o.Vehicle.Seats = [][2]float32{{1.2, -2.5}} }), wagon)
	r.blueprint.Level.Spawn.Position.X = 50
	e := r.add("a", vec(1.4, 0.5, 1))
	r.run(120)
	r.press(e, sim.Interact)
	r.run(120)
	nearPoint(t, "the righted cart", r.motion(r.object("wagon")).Position, vec(0, 0.85, 1), 0.1)
	if r.press(e, sim.Interact); !r.Seats.Has(e) || r.Seats.Get(e).Vehicle != r.object("wagon") {
		t.Errorf("the traveler has the seat %+v", r.Seats.Get(e))
	}
}

func TestATravelerSwimsAndClimbsOut(t *testing.T) {
	for _, id := range []string{"bank", "cart"} {
		object := raft(func(o *level.Object) { o.Pose.Position.Z = -8 })
		if id == "bank" {
			object = box("bank", vec(10, 6, 6), vec(0, -2.5, -8))
		}
		r := lake(t, "a", object)
		e := r.add("swimmer", vec(0, 3, 0))
		r.run(300)
		if head := r.motion(e).Position.Y + sim.TravelerHeight; !r.Stances.Get(e).Swimming || head < 0.1 || head > 0.9 {
			t.Fatalf("the head is at %v, with %+v", head, r.Stances.Get(e))
		}
		if restored := r.replacement(r.blueprint.Level); !restored.Stances.Get(restored.ByKey("swimmer")).Swimming {
			t.Error("a checkpoint forgets the swimming")
		}
		for tick := 0; r.Stances.Get(e).Support != r.object(id); tick++ {
			if r.hold(e, sim.Input{Forward: 1}, 1); tick == 600 {
				t.Fatalf("the swimmer never got onto the %s, and is at %v", id, r.motion(e).Position)
			}
		}
	}
}

func TestARaftArrivesAfloat(t *testing.T) {
	source, destination := lake(t, "a", raft()), lake(t, "b")
	source.board("driver")
	landed, _, err := destination.Land(source.records(source.Island(source.object("cart"))), sim.Entry{Way: sim.ByDoorway, Doorway: "arch"})
	if err != nil {
		t.Fatal(err)
	}
	arrived := destination.motion(landed[0]).Position
	destination.run(300)
	nearPoint(t, "the raft", destination.motion(landed[0]).Position, arrived, 0.05)
	near(t, "its heading", float32(math.Abs(float64(destination.motion(landed[0]).Rotation.Yaw()))), math.Pi, 0.01)
}
