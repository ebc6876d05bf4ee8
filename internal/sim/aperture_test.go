package sim_test

import (
	"errors"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
)

func aperture() []level.Doorway {
	through := arch()
	through.WalkThrough = true
	return []level.Doorway{through}
}

func TestATrailerWhoseCartHasGoneIsNobodysLoad(t *testing.T) {
	trailer := cart(func(o *level.Object) {
		o.ID, o.Pose.Position.Z, o.Joint = "trailer", 4, &level.Joint{Type: level.Ball, To: "cart"}
		o.Joint.Own, o.Joint.Other = box("", vec(0, 0, 0), vec(0, 0, -2)).Pose, box("", vec(0, 0, 0), vec(0, 0, 2)).Pose
	})
	other := cart(func(o *level.Object) { o.ID, o.Pose.Position.X = "other", 3 })
	r := newRoom(t, floor(), cart(), trailer, other)
	r.Remove([]ecs.Entity{r.object("cart")})
	if island := r.Island(r.object("other")); len(island) != 1 {
		t.Errorf("the island is %v", keys(r, island))
	}
}

func TestASwimmerPassesADoorwayThatStandsOnTheWater(t *testing.T) {
	for depth, want := range map[float32]bool{0: true, 1: false} {
		r := roomOf(t, "a", &level.Level{
			Doorways: aperture(), Sea: &level.Sea{Level: -depth}, Objects: []level.Object{box("bed", vec(99, 1, 99), vec(0, -9, 0))},
		})
		swimmer, passed := r.add("swimmer", vec(0, -depth-1.2, -17)), false
		for range 180 {
			r.hold(swimmer, sim.Input{Forward: 1}, 1)
			passed = passed || r.requested(sim.RequestPass) != nil
		}
		if passed != want || r.motion(swimmer).Position.Z > -21 {
			t.Errorf("with the water %v m under the threshold, passed is %v at %v", depth, passed, r.motion(swimmer).Position)
		}
	}
}

func TestAFloorFarUnderAnApertureIsNone(t *testing.T) {
	for drop, want := range map[float32]error{2: nil, 30: sim.ErrBlocked} {
		ground := floor()
		ground.Pose.Position.Y -= drop
		for name, l := range map[string]*level.Level{"floor": {Objects: []level.Object{ground}}, "water": {Sea: &level.Sea{Level: -drop}}} {
			l.Doorways = aperture()
			jumper := sim.NewTraveler("jumper", "Jumper", vec(0, 1.2, -20.01), 0)
			err := roomOf(t, "b", l).CanLand([][]byte{jumper}, sim.Entry{Way: sim.ThroughDoorway, Doorway: arch().ID, From: arch().Position})
			if !errors.Is(err, want) {
				t.Errorf("%s %v m down: got %v, want %v", name, drop, err, want)
			}
		}
	}
}
