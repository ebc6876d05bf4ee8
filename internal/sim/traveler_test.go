package sim_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestWalkingFollowsTheGaze(t *testing.T) {
	const diagonal = 4 / math.Sqrt2
	for _, c := range []struct {
		forward, right, yaw float32
		want                physics.Vec3
	}{
		{1, 0, 0, vec(0, 0, -4)}, {0, 1, 0, vec(4, 0, 0)}, {0.5, 0, math.Pi / 2, vec(-2, 0, 0)}, {1, 1, 0, vec(diagonal, 0, -diagonal)},
	} {
		r := newRoom(t, floor())
		e := r.add("a", vec(0, 0, 0))
		r.hold(e, sim.Input{Forward: c.forward, Right: c.right, Gaze: sim.Gaze{Yaw: c.yaw}, Looking: true}, 60)
		r.run(30)
		nearPoint(t, fmt.Sprint("a second's walk with ", c), r.motion(e).Position, c.want, 0.01)
	}
}

func TestAJumpRisesAsItsSpeedSays(t *testing.T) {
	r := newRoom(t, floor())
	e := r.add("a", vec(0, 0, 0))
	r.run(2)
	r.press(e, sim.Jump)
	var highest float32
	for range 90 {
		r.press(e, 0)
		highest = max(highest, r.motion(e).Position.Y)
	}
	near(t, "the height", highest, 5*5/(2*9.81), 0.05)
}

func TestALiftGoesThereAndBackWithItsRider(t *testing.T) {
	lift := box("lift", vec(4, 0.2, 4), vec(0, 0.1, 0))
	lift.Path = &level.Path{To: vec(6, 3.1, 0), Seconds: 4}
	r := newRoom(t, floor(), lift)
	e := r.add("a", vec(0, 0.2, 0))
	for _, want := range []physics.Vec3{vec(3, 1.7, 0), vec(6, 3.2, 0), vec(3, 1.7, 0), vec(0, 0.2, 0)} {
		r.run(120)
		nearPoint(t, "the lift", r.motion(r.object("lift")).Position, want.Sub(vec(0, 0.1, 0)), 1e-4)
		nearPoint(t, "the rider", r.motion(e).Position, want, 0.05)
	}
}

func TestAFullRoomArrivesWithoutOverlap(t *testing.T) {
	pillar := box("pillar", vec(2, 4, 2), vec(2, 2, 0))
	r := newRoom(t, floor(), cart(), pillar, box("wall", vec(1, 4, 400), vec(-4, 2, 0)))
	var all []physics.Vec3
	for i := range 256 {
		at := r.motion(r.enter(fmt.Sprint(i), physics.Vec3{}, sim.AtSpawn)).Position
		for _, other := range all {
			if at.Sub(other).Length() < 2*sim.TravelerRadius {
				t.Fatalf("traveler %d at %v overlaps one at %v", i, at, other)
			}
		}
		inCart, inPillar := at.X*at.X < 1 && at.Z*at.Z < 3, (at.X-2)*(at.X-2) < 1 && at.Z*at.Z < 1
		if at.Y != 0 || at.X < -3.5 || inCart || inPillar {
			t.Fatalf("traveler %d is at %v", i, at)
		}
		all = append(all, at)
	}
}

func TestASpawnUnderTheTerrainIsOnIt(t *testing.T) {
	r := roomOf(t, "a", &level.Level{Terrain: &level.Terrain{SamplesX: 2, SamplesZ: 2, Cell: 50, Heights: []float32{7, 7, 7, 7}}})
	e := r.enter("a", physics.Vec3{}, sim.AtSpawn)
	r.run(30)
	if at := r.motion(e).Position; r.KeyOf(r.Stances.Get(e).Support) != sim.TerrainKey || at.Y < 6.99 {
		t.Errorf("the traveler is at %v", at)
	}
}

func TestWhateverFallsOutOfTheWorldComesBack(t *testing.T) {
	r := newRoom(t, box("floor", vec(20, 1, 20), vec(0, -0.5, 0)), cart(func(o *level.Object) { o.Pose.Position.X = 5 }))
	driver := r.board("driver")
	r.hold(driver, sim.Input{Forward: 1}, 240)
	r.run(600)
	nearPoint(t, "the driver", r.motion(driver).Position, vec(0, 0, 0), 0.05)
	nearPoint(t, "the cart", r.motion(r.object("cart")).Position, vec(5, 0.52, 0), 0.05)
}

func TestInteractPrefersAnItemThenASeatThenADoorway(t *testing.T) {
	r := newRoom(t, floor(), cart(func(o *level.Object) { o.Pose.Position.Z = -17 }),
		lantern("far", vec(3, 0.5, -17)), lantern("near", vec(2, 0.5, -17)))
	e := r.add("a", vec(1.5, 0, -17))
	r.press(e, sim.Interact)
	if take := r.requested(sim.RequestTake); take == nil || take.Item != r.object("near") || r.Holdings.Has(take.Item) {
		t.Fatalf("got %+v; the step itself must not give the item", take)
	}

	// With its slot full, the other lantern is passed over.
	r.Give(r.object("near"), e)
	r.press(e, sim.Interact)
	if r.press(e, sim.Interact); r.requested(sim.RequestUse) == nil || r.requested(sim.RequestUse).Who != r.object("cart") {
		t.Error("a driver in reach of a doorway must ask to cross with the cart")
	}

	rider := r.add("b", vec(-1.5, 0, -17))
	r.press(rider, sim.Interact)
	walker := r.add("c", vec(-1.5, 0, -17))
	if r.press(walker, sim.Interact); r.requested(sim.RequestUse) == nil || r.requested(sim.RequestUse).Who != walker {
		t.Error("beside a full cart, a walker must ask to cross alone")
	}
	if r.press(rider, sim.Interact); r.Seats.Has(rider) || r.requested(sim.RequestUse) != nil {
		t.Error("a passenger must stand up, not cross")
	}
}

func TestAnItemBehindAWallOrOnHoldCannotBeTaken(t *testing.T) {
	r := newRoom(t, floor(), box("wall", vec(0.2, 3, 4), vec(0.6, 1.5, 0)), lantern("hidden", vec(1.4, 0.5, 0)), lantern("claimed", vec(-1, 0.5, 0)))
	e := r.add("a", physics.Vec3{})
	r.Hold(r.object("claimed"))
	if r.press(e, sim.Interact); r.requested(sim.RequestTake) != nil {
		t.Errorf("got %+v", r.Requests())
	}
}

func TestRemovingACartLeavesItsRidersOnFoot(t *testing.T) {
	r := newRoom(t, floor(), cart())
	driver := r.board("driver")
	r.Remove([]ecs.Entity{r.object("cart")})
	r.run(60)
	if r.Seats.Has(driver) || r.Stances.Get(driver).Support != r.object("floor") {
		t.Errorf("the driver is at %v", r.motion(driver).Position)
	}
}

func TestACrowdedSpawnNeverPutsAnyoneOverTheVoid(t *testing.T) {
	r := newRoom(t, box("floor", vec(3, 1, 3), vec(0, -0.5, 0)))
	for i := range 20 {
		if at := r.motion(r.enter(fmt.Sprint(i), physics.Vec3{}, sim.AtSpawn)).Position; max(at.X, -at.X, at.Z, -at.Z) > 1.5 {
			t.Fatalf("traveler %d is at %v", i, at)
		}
	}
}
