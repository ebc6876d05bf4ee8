package sim_test

import (
	"math"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestClaimsOnOneTickNeverShareASeat(t *testing.T) {
	r := newRoom(t, floor(), cart())
	claimants := []ecs.Entity{r.add("a", vec(1.5, 0, 0)), r.add("b", vec(-1.5, 0, 0)), r.add("c", vec(1.5, 0, 1))}
	for _, e := range claimants {
		r.SetInput(e, sim.Input{Buttons: sim.Interact})
	}
	r.Step()

	first, second := r.Seats.Get(claimants[0]), r.Seats.Get(claimants[1])
	if first == nil || second == nil || first.Seat != 0 || second.Seat != 1 || r.Seats.Has(claimants[2]) {
		t.Fatalf("the seats are %v and %v, and the third has one: %v", first, second, r.Seats.Has(claimants[2]))
	}
	deck := r.motion(r.object("cart")).Pose()
	nearPoint(t, "the driver", r.motion(claimants[0]).Position, deck.Apply(vec(0, 0.15, -1)), 1e-5)
	if r.Stances.Get(claimants[0]).Support != r.object("cart") {
		t.Error("the driver is not supported by the cart")
	}
}

func TestASeatOutOfReachOrBlockedIsNotClaimed(t *testing.T) {
	for name, c := range map[string]struct {
		obstacles []level.Object
		feet      physics.Vec3
		prompt    sim.Action
	}{
		"within reach":        {nil, vec(2.6, 0, 0), sim.ActionDrive},
		"out of reach":        {nil, vec(2.9, 0, 0), sim.ActionNone},
		"behind a wall":       {[]level.Object{box("wall", vec(0.1, 3, 8), vec(1.1, 1.5, 0))}, vec(1.6, 0, 0), sim.ActionBlocked},
		"under a low beam":    {[]level.Object{box("beam", vec(8, 0.2, 0.4), vec(0, 1.6, -1))}, vec(1.6, 0, 0), sim.ActionBlocked},
		"a crate on the seat": {[]level.Object{crate("crate", vec(0, 1, -1))}, vec(1.6, 0, 0), sim.ActionBlocked},
	} {
		r := newRoom(t, append(c.obstacles, floor(), cart())...)
		e := r.add("a", c.feet)
		r.run(60)
		prompt := r.Prompts.Get(e).Action
		r.press(e, sim.Interact)
		told := r.requested(sim.RequestNotice) != nil
		if prompt != c.prompt || r.Seats.Has(e) != (c.prompt == sim.ActionDrive) || told != (c.prompt == sim.ActionBlocked) {
			t.Errorf("%s: prompt %v, seated %v, told %v", name, prompt, r.Seats.Has(e), told)
		}
	}
}

func TestStandingUpStaysAboardAndFreesTheSeat(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver, rider := r.board("driver"), r.board("rider")
	r.hold(driver, sim.Input{Forward: 1}, 150)
	r.SetInput(rider, sim.Input{Buttons: sim.Interact})
	r.hold(driver, sim.Input{Forward: 1}, 30)
	onDeck := func() physics.Vec3 { return r.motion(r.object("cart")).Pose().ApplyInverse(r.motion(rider).Position) }
	stood := onDeck()
	r.hold(driver, sim.Input{Forward: 1, Right: 1}, 600)

	nearPoint(t, "where the rider stood up", stood, vec(0, 0.15, -0.2), 0.05)
	nearPoint(t, "the rider after ten seconds of circles", onDeck(), stood, 0.02)
	if r.Seats.Has(rider) || r.Stances.Get(rider).Support != r.object("cart") {
		t.Error("the rider is not standing on the cart")
	}
	if r.press(rider, sim.Interact); r.Seats.Get(rider).Seat != 1 {
		t.Error("the seat was not freed")
	}
}

func TestJumpingOffKeepsTheCartsSpeedAndClearsTheDeck(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver := r.board("driver")
	r.hold(driver, sim.Input{Forward: 1}, 180)
	r.press(driver, sim.Jump)
	near(t, "the speed forward", r.motion(driver).Velocity.Z, -4, 0.2)
	near(t, "the speed upward", r.motion(driver).Velocity.Y, 5, 0.2)
	r.run(120)
	if r.Seats.Has(driver) || r.Stances.Get(driver).Support != r.object("floor") {
		t.Errorf("the driver is at %v", r.motion(driver).Position)
	}
}

func TestALowBeamKnocksARiderOff(t *testing.T) {
	r := newRoom(t, floor(), cart(), box("beam", vec(8, 0.3, 0.3), vec(0, 1.6, -10)))
	driver := r.board("driver")
	r.hold(driver, sim.Input{Forward: 1}, 200)
	r.run(240)
	if at := r.motion(driver).Position; r.Seats.Has(driver) || at.Z < -10 {
		t.Errorf("the driver is at %v, seated: %v", at, r.Seats.Has(driver))
	}
}

func TestRidersFallFromACartThatTipsOver(t *testing.T) {
	r := newRoom(t, box("ledge", vec(4, 10, 16), vec(0, 5, 0)), floor(), cart(func(o *level.Object) { o.Pose.Position.Y += 10 }))
	driver := r.board("driver")
	r.hold(driver, sim.Input{Forward: 1}, 420)
	if r.Seats.Has(driver) || !r.Stances.Get(driver).Grounded {
		t.Errorf("the driver is at %v, seated: %v", r.motion(driver).Position, r.Seats.Has(driver))
	}
}

func TestAnOverturnedCartCannotBeBoarded(t *testing.T) {
	r := newRoom(t, floor(), cart(func(o *level.Object) { o.Pose.Rotation = physics.QuatFromEuler(vec(0, 0, math.Pi)) }))
	e := r.add("a", vec(1.5, 0, 0))
	r.run(60)
	if r.press(e, sim.Interact); r.Seats.Has(e) {
		t.Error("it was boarded")
	}
}

func TestStandingUpUnderARoofIsBesideTheCartOrRefused(t *testing.T) {
	roof := box("roof", vec(20, 0.2, 20), vec(0, 2.2, -20))
	walls := []level.Object{box("left", vec(1, 3, 20), vec(-1.4, 1.5, -20)), box("right", vec(1, 3, 20), vec(1.4, 1.5, -20))}
	ends := roomOf(t, "a", &level.Level{Objects: append(walls, floor(), cart(), roof)})
	open := roomOf(t, "a", &level.Level{Objects: []level.Object{floor(), cart(), roof}})
	for _, r := range []*room{open, ends} {
		driver := r.board("driver")
		r.hold(driver, sim.Input{Forward: 1}, 280)
		r.run(240)
		r.press(driver, sim.Interact)
		r.run(60)
		if at := r.motion(driver).Position; r.Seats.Has(driver) || at.Y > 0.01 || r == ends && math.Abs(float64(at.X)) > 0.61 {
			t.Errorf("the driver is at %v, seated: %v", at, r.Seats.Has(driver))
		}
	}

	long := cart(func(o *level.Object) { o.Box.Z, o.Pose.Position.Z = 12, -20 })
	r := roomOf(t, "a", &level.Level{Objects: append(walls, floor(), long, roof)})
	r.run(60)
	driver := r.add("driver", vec(0, 0.3, -21))
	r.press(driver, sim.Interact)
	if r.press(driver, sim.Interact); !r.Seats.Has(driver) || r.requested(sim.RequestNotice) == nil {
		t.Error("with nowhere to stand, the driver must stay seated and be told")
	}
}

func TestARiderNeverGetsPastAWallThatTheCartFitsUnder(t *testing.T) {
	for _, speed := range []float32{4, 12, 20, 30, 40} {
		for start := range 6 {
			fast := cart(func(o *level.Object) {
				o.Vehicle.Speed, o.Velocity.Z, o.Pose.Position.Z = speed, -speed, 0.11*float32(start)
			})
			r := newRoom(t, floor(), fast, box("wall", vec(40, 5, 0.1), vec(0, 3.4, -8)))
			driver := r.board("driver")
			r.hold(driver, sim.Input{Forward: 1}, 110)
			if r.run(90); r.Seats.Has(driver) || r.motion(driver).Position.Z < -8 {
				t.Errorf("at %v m/s from start %d, the driver is at %v", speed, start, r.motion(driver).Position)
			}
		}
	}
}
