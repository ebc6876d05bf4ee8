package sim_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// revisionTo returns the way to the room's level with other objects.
func (r *room) revisionTo(objects []level.Object, changes ...func(*level.Level)) (*sim.Revision, *sim.Blueprint) {
	r.t.Helper()
	l := *r.blueprint.Level
	l.Objects = objects
	for _, change := range changes {
		change(&l)
	}
	next, err := r.blueprint.Revised(&l)
	if err != nil {
		r.t.Fatal(err)
	}
	return sim.NewRevision(r.blueprint, next), next
}

func (r *room) revise(objects []level.Object, changes ...func(*level.Level)) {
	r.t.Helper()
	revision, next := r.revisionTo(objects, changes...)
	r.Revise(revision, next.Ground())
	r.blueprint = next
}

func TestTuningKeepsRidersAndMotionAndMovingSeatsReleasesThem(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver, rider := r.board("driver"), r.board("rider")
	r.hold(driver, sim.Input{Forward: 1}, 150)
	vehicle := r.object("cart")
	before := *r.motion(vehicle)

	r.revise([]level.Object{floor(), cart(func(o *level.Object) { o.Vehicle.Speed, o.Mass = 9, 260 })})
	if *r.motion(vehicle) != before || !r.Seats.Has(driver) || !r.Seats.Has(rider) {
		t.Fatalf("the cart went from %+v to %+v, or lost a rider", before, *r.motion(vehicle))
	}
	if got := r.TakeRedefined(); !slices.Equal(got, []uint32{r.SerialOf(vehicle)}) {
		t.Errorf("clients would be told of %v", got)
	}
	r.hold(driver, sim.Input{Forward: 1}, 200)
	near(t, "the speed", r.motion(vehicle).Velocity.Length(), 9, 0.1)

	r.run(600)
	r.revise([]level.Object{floor(), cart(func(o *level.Object) { o.Vehicle.Seats = [][2]float32{{0, 1}} })})
	if r.run(30); r.Seats.Has(driver) || r.Seats.Has(rider) || !r.Stances.Get(driver).Grounded {
		t.Errorf("the driver has %+v and %+v", r.Seats.Get(driver), r.Stances.Get(driver))
	}
}

func TestAMovedVehicleTakesItsRidersAlong(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver := r.board("driver")
	r.revise([]level.Object{floor(), cart(func(o *level.Object) { o.Pose.Position.X = 30 })})
	r.run(30)
	if near(t, "the driver's x", r.motion(driver).Position.X, 30, 0.05); !r.Seats.Has(driver) {
		t.Error("the driver lost the seat")
	}
}

func TestSleepersWakeWhenTheirBedIsEditedAwayAndOthersSleepOn(t *testing.T) {
	shelf := box("shelf", vec(1, 1, 1), vec(5, 0.5, 0))
	things := []level.Object{floor(), crate("high", vec(5, 1.25, 0)), crate("far", vec(-5, 0.25, 0))}
	r := newRoom(t, append(things, shelf)...)
	walker := r.add("walker", vec(5.4, 1, 0.4))
	r.run(120)
	r.revise(things)
	if r.run(2); !r.motion(r.object("far")).Asleep {
		t.Error("a crate that the edit did not touch has woken")
	}
	r.run(90)
	near(t, "the crate's height", r.motion(r.object("high")).Position.Y, 0.25, 0.02)
	near(t, "the walker's height", r.motion(walker).Position.Y, 0, 0.02)
}

func TestWhatHasLeftOrIsCarriedIsNeverMadeAgainOrTakenAway(t *testing.T) {
	r := newRoom(t, floor(), cart(), lantern("lantern", vec(5, 0.5, 5)))
	walker, light := r.add("walker", vec(5, 0, 6)), r.object("lantern")
	r.Give(light, walker)
	r.SetVersion(light, 1)
	away := r.records([]ecs.Entity{r.object("cart")})
	r.Remove([]ecs.Entity{r.object("cart")})

	r.revise([]level.Object{floor()})
	r.revise([]level.Object{floor(), cart(func(o *level.Object) { o.Vehicle.Speed = 12 }), lantern("lantern", vec(9, 0.5, 9))})
	if !r.object("cart").IsZero() || r.object("lantern") != light || !r.Holdings.Has(light) {
		t.Fatal("the cart was made again, or the lantern was")
	}

	island, _, err := r.Land(away, sim.Entry{})
	if err != nil {
		t.Fatal(err)
	}
	r.SetVersion(island[0], 2)
	if r.Hold(island[0]); r.Retune() || r.Objects.Get(island[0]).Definition.Vehicle.Speed != 4 {
		t.Error("a thing on hold was changed")
	}
	if r.Settle(island[0]); !r.Retune() || r.Objects.Get(island[0]).Definition.Vehicle.Speed != 12 {
		t.Error("the cart came home, and kept its old speed")
	}
}

func TestAnEditOfTheSurroundingsReachesWhatRests(t *testing.T) {
	things := []level.Object{crate("crate", vec(0, 0.25, 0))}
	hill := func(height float32) func(*level.Level) {
		return func(l *level.Level) {
			l.Terrain = &level.Terrain{SamplesX: 33 + int(height)*32, SamplesZ: 33, Cell: 1, Friction: 0.6 + height,
				Brushes: []level.Brush{{Kind: level.Flatten, Radius: 12, Amount: height}}}
		}
	}
	r := newRoom(t, append(things, floor())...)
	for _, step := range []struct {
		what   string
		change func(*level.Level)
		want   float32
	}{
		{"a terrain", hill(0), 0.25},
		{"a larger and higher one", hill(2), 2.25},
		{"water in its place", func(l *level.Level) { l.Terrain, l.Sea = nil, &level.Sea{Level: -3} }, -2.79},
	} {
		r.run(120)
		r.revise(things, step.change)
		r.run(600)
		near(t, "on "+step.what+", the crate's height", r.motion(r.object("crate")).Position.Y, step.want, 0.06)
	}

	high := []level.Object{crate("crate", vec(0, 90, 0))}
	r.revise(high)
	r.revise(high, func(l *level.Level) { l.Movement = &level.Movement{Gravity: 2} })
	r.run(60)
	near(t, "the speed after a second's fall", r.motion(r.object("crate")).Velocity.Y, -2, 0.05)
}

// drawObjects gives each of a few ids any form, or none, so that successive draws try every change.
func drawObjects(t *rapid.T) []level.Object {
	objects := []level.Object{floor()}
	for i := range 5 {
		o := box(fmt.Sprint("o", i), vec(1.6, 0.3, 3.2), vec(float32(6*i), float32(rapid.IntRange(1, 2).Draw(t, "height")), 0))
		holder := &objects[len(objects)-1]
		free := holder.Item == nil && holder.Parent == "" && !holder.Sensor
		switch form := rapid.IntRange(0, 10).Draw(t, "form"); {
		case form == 0:
			continue
		case form == 1:
			o.Mass = 10
		case form == 2:
			o.Mass, o.Vehicle = 200, cart().Vehicle
		case form == 3:
			o.Item = &level.Item{Slot: "hand"}
		case form == 4:
			o.Path = &level.Path{To: o.Pose.Position.Add(vec(0, 2, 0)), Seconds: 2}
		case form == 5:
			o.Door = &level.Door{Slide: vec(1, 0, 0), Seconds: 1}
		case form == 6:
			o.Sensor = true
		case form == 7:
			o.Use = "Use"
		case form == 8 && free:
			o.Parent = holder.ID
		case form == 9 && free:
			o.Mass, o.Joint = 5, &level.Joint{Type: level.Ball, To: holder.ID, Own: physics.Pose{Rotation: physics.IdentityQuat()}, Other: holder.Pose.Inverse().Mul(o.Pose)}
		}
		objects = append(objects, o)
	}
	return objects
}

func describe(c *sim.Census) (lines []string) {
	for _, x := range c.Specimens {
		if x.Object != nil {
			lines = append(lines, fmt.Sprintf("%s %s under %q: %x", x.Key, x.Body, x.Parent, x.Object.Encode()))
		}
	}
	return slices.Sorted(slices.Values(lines))
}

func TestAnyEditsLeaveWhatAFreshRoomWouldHaveAndReplay(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	sleeper := crate("sleeper", vec(-9, 0.25, 0))
	rapid.Check(t, func(rt *rapid.T) {
		r := newRecordedRoom(t, append(drawObjects(rt), sleeper)...)
		first, walker := r.blueprint, r.add("walker", vec(6, 3, 0))
		for range 3 {
			r.run(rapid.IntRange(0, 40).Draw(rt, "ticks"))
			r.press(walker, sim.Interact)
			r.revise(append(drawObjects(rt), sleeper))
			fresh, err := r.blueprint.Census(r.name)
			if got, want := describe(r.Census()), describe(fresh); err != nil || !slices.Equal(got, want) {
				rt.Fatalf("got %q,\nwant %q, %v", got, want, err)
			}
		}
		r.run(5)
		r.blueprint = first
		if replayed, err := r.replay(r.recorded.Bytes()); err != nil || replayed.Hash() != r.Hash() {
			rt.Fatalf("the replay differs: %v", err)
		}
	})
}

func TestAFlyerPassesThroughWallsSurvivesARestartAndLandsOnSafeGround(t *testing.T) {
	r := newRoom(t, floor(), cart(), box("wall", vec(40, 30, 1), vec(0, 15, -6)))
	god := r.board("god")
	if err := r.SetFlying(god, true); err != nil || r.Seats.Has(god) {
		t.Fatalf("the seat is %v: %v", r.Seats.Get(god), err)
	}
	r.hold(god, sim.Input{Forward: 1, Gaze: sim.Gaze{Pitch: 0.5}, Looking: true}, 120)
	r.Blast(r.motion(god).Position, 9, 9)
	r.run(30)
	there := r.motion(god).Position
	nearPoint(t, "the flyer", there, vec(0, 9.3, -16.8), 0.3)

	again := emptyRoom(t, r.name, r.blueprint.Level, r.Tick)
	if err := again.Populate(r.checkpoint(), nil); err != nil {
		t.Fatal(err)
	}
	god = again.ByKey("god")
	if again.run(30); !again.IsFlying(god) || again.motion(god).Position != there || again.Prompts.Get(god).Action != sim.ActionLand {
		t.Fatalf("after a restart the flyer has %+v", again.motion(god))
	}
	again.press(god, sim.Interact)
	if again.run(5); again.IsFlying(god) || !again.Stances.Get(god).Grounded {
		t.Errorf("the stance is %+v", again.Stances.Get(god))
	}
	nearPoint(t, "the landing", again.motion(god).Position, vec(there.X, 0, there.Z), 0.05)

	other := roomOf(t, "b", r.blueprint.Level)
	if island, _, err := other.Land(r.records([]ecs.Entity{r.ByKey("god")}), sim.Entry{Way: sim.Visiting}); err != nil || other.IsFlying(island[0]) {
		t.Errorf("god mode came along to another room: %v", err)
	}
}
