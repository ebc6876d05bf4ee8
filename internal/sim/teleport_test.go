package sim_test

import (
	"math"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestAVehicleIsTeleportedWithAllAboard(t *testing.T) {
	r := newRoom(t, floor(), cart(), crate("load", vec(0, 1, 1)), crate("bystander", vec(4, 0.25, 0)))
	driver, wagon := r.board("driver"), r.object("cart")
	r.hold(driver, sim.Input{Forward: 1}, 60)
	before := r.motion(wagon).Pose().ApplyInverse(r.position(r.object("load")))

	r.must(r.Teleport(wagon, facing(math.Pi/2, 50, r.position(wagon).Y, 50)))
	near(t, "the speed", r.VelocityOf(wagon).Length(), 0, 0)
	r.run(30)
	nearPoint(t, "the cart", r.position(wagon), vec(50, 0.5, 50), 0.1)
	nearPoint(t, "the load", r.motion(wagon).Pose().ApplyInverse(r.position(r.object("load"))), before, 0.02)
	near(t, "the driver's yaw", r.Gazes.Get(driver).Yaw, math.Pi/2, 0.01)
	if !r.Seats.Has(driver) || !r.Teleports.Has(driver) || !r.Teleports.Has(r.object("load")) || r.Teleports.Has(r.object("bystander")) {
		t.Error("not just those aboard came along")
	}
}

func TestATravelerIsTeleportedOutOfTheirSeatAndKeepsTheirHeadingUnlessGivenOne(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver := r.board("driver")
	r.must(r.Teleport(driver, facing(1, 20, 0, 0)))
	turned := *r.Teleports.Get(driver)
	r.must(r.Teleport(driver, at(30, 0, 0)))
	stood := r.watch(10, sim.EventStand)
	nearPoint(t, "the traveler", r.position(driver), vec(30, 0, 0), 0.01)
	near(t, "the yaw", r.Gazes.Get(driver).Yaw, 1, 1e-5)
	if turned.Count++; len(stood) != 1 || *r.Teleports.Get(driver) != turned || turned.TurnedAt == 0 {
		t.Errorf("they stood up %d times, and clients are told %+v", len(stood), r.Teleports.Get(driver))
	}
}

func TestRespawningTakesEachThingToItsOwnStart(t *testing.T) {
	r := newRoom(t, floor(), crate("crate", vec(5, 0.25, 5)), kinematic("lift", vec(9, 1, 0)))
	ada, spawned := r.add("ada", vec(40, 0, 40)), r.spawn(crate("ball", vec(-30, 0.25, 0)))
	for name, home := range map[string]physics.Vec3{"crate": vec(5, 0.25, 5), "lift": vec(9, 1, 0), "ada": {}} {
		r.must(r.Teleport(r.Find(name), at(60, 5, 60)))
		r.must(r.Respawn(r.Find(name)))
		nearPoint(t, name, r.position(r.Find(name)), home, 0.01)
	}
	r.must(r.Respawn(spawned))
	if apart := r.position(spawned).Sub(r.position(ada)).Length(); apart < 0.5 || apart > 2 {
		t.Errorf("a spawned crate came back %v m from the traveler at the spawn", apart)
	}
}

func TestPushesAddUpAndAVelocityReplacesThem(t *testing.T) {
	r := newRoom(t, floor(), crate("crate", vec(5, 0.25, 5)), kinematic("lift", vec(9, 1, 0)))
	ada, lift := r.add("ada", vec(0, 0, 0)), r.object("lift")
	r.run(90)
	r.must(r.Push(ada, vec(0, 3, 0)))
	r.must(r.Push(ada, vec(2, 3, 0)))
	r.must(r.Push(r.object("crate"), vec(50, 0, 0)))
	r.must(r.SetVelocity(r.object("crate"), vec(0, 6, 0)))
	r.must(r.Move(lift, at(9, 50, 0), 10))
	r.must(r.SetVelocity(lift, vec(1, 0, 0)))
	r.run(30)
	const height = 6*0.5 - physics.StandardGravity*0.25/2
	nearPoint(t, "the traveler", r.position(ada), vec(1, height, 0), 0.05)
	nearPoint(t, "the crate", r.position(r.object("crate")), vec(5, 0.25+height, 5), 0.05)
	nearPoint(t, "the lift", r.position(lift), vec(9.5, 1, 0), 0.001)
}

func TestAMoveCarriesARiderEndsExactlyAndGoesOnAfterARestart(t *testing.T) {
	r := newRoom(t, floor(), kinematic("lift", vec(0, 1, 0)))
	r.add("ada", vec(0, 1.1, 0))
	r.run(5)
	r.must(r.Move(r.object("lift"), facing(2, 4, 3, 0), 2))
	r.run(60)
	nearPoint(t, "the lift halfway", r.position(r.object("lift")), vec(2, 2, 0), 0.001)
	near(t, "its yaw", r.motion(r.object("lift")).Rotation.Yaw(), 1, 0.001)
	r = r.restart()
	r.run(200)
	lift := r.motion(r.object("lift"))
	nearPoint(t, "the lift", lift.Position, vec(4, 3, 0), 0)
	nearPoint(t, "the rider", r.position(r.Find("ada")), vec(4, 3.1, 0), 0.05)
	if !lift.Asleep {
		t.Error("the lift is still awake")
	}
}

func TestSeatingAndUnseating(t *testing.T) {
	r := newRoom(t, floor())
	ada, bob, cy := r.add("ada", vec(30, 0, 0)), r.add("bob", vec(40, 0, 0)), r.add("cy", vec(50, 0, 0))
	car := r.spawn(cart())
	r.must(r.Seat(ada, car, 1))
	r.must(r.Seat(bob, car, sim.AnySeat))
	refused(t, r.Seat(cy, car, sim.AnySeat), "no free seat")
	refused(t, r.Seat(cy, car, 0), "is taken")
	refused(t, r.Seat(cy, car, 2), "no seat 2")
	if events := r.watch(1, sim.EventSit); len(events) != 2 || events[0] != (sim.Event{Kind: sim.EventSit, Thing: car, Other: ada, Key: "ada", Seat: 1}) {
		t.Errorf("the events are %+v", events)
	}
	r.hold(bob, sim.Input{Forward: 1}, 120)
	if r.position(ada).Z > -3 {
		t.Errorf("the passenger was driven only to %v", r.position(ada))
	}
	r.must(r.Unseat(ada))
	refused(t, r.Unseat(ada), "not seated")
	if events := r.watch(5, sim.EventStand); len(events) != 1 || r.Seats.Has(ada) {
		t.Errorf("the events are %+v", events)
	}
}

func TestPressingSaysWhatTheStepWouldDo(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver, ada := r.board("driver"), r.add("ada", vec(1.3, 0, 0))
	for _, c := range []struct {
		seated  bool
		buttons sim.Buttons
		want    sim.Action
	}{
		{false, sim.Interact, sim.ActionRide}, {false, sim.Jump, sim.ActionNone}, {false, sim.Interact | sim.IfSeated, sim.ActionNone},
		{true, sim.Jump, sim.ActionStand}, {true, sim.Interact, sim.ActionStand}, {true, 0, sim.ActionNone},
	} {
		who := ada
		if c.seated {
			who = driver
		}
		if got := r.Pressing(who, sim.Input{Buttons: c.buttons}); got.Action != c.want {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}

func TestAWorldSetsItsOwnWalkJumpAndGravity(t *testing.T) {
	usual := newRoom(t, floor(), cart())
	r := roomOf(t, "a", &level.Level{Objects: []level.Object{floor(), cart()}, Movement: &level.Movement{WalkSpeed: 9, JumpSpeed: 12, Gravity: 24}})
	ada := r.add("ada", vec(9, 0, 0))
	p := sim.NewPrediction(r.blueprint, "a")
	r.hold(ada, sim.Input{Forward: 1}, 120)
	near(t, "the speed", r.VelocityOf(ada).Length(), 9, 0.01)
	r.must(p.Rewind(r.Tick, r.premises(ada)))
	for tick := range 30 {
		in := sim.Input{Forward: 1}
		if tick == 0 {
			in.Buttons = sim.Jump
		}
		r.hold(ada, in, 1)
		p.Step(r.SerialOf(ada), in)
	}
	near(t, "the jump's height", r.position(ada).Y, 3, 0.02)
	nearPoint(t, "the prediction", p.Entities().Motions.Get(p.Entities().ByKey("ada")).Position, r.position(ada), 0)
	usual.run(150)
	near(t, "the cart's height", r.position(r.object("cart")).Y, usual.position(usual.object("cart")).Y, 0.005)
}
