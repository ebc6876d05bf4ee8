package sim_test

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func TestADroppedItemLiesWhereItCanBeTakenAgain(t *testing.T) {
	ledge, aperture := box("ledge", vec(4, 1, 4), vec(0, -0.5, 1.9)), arch()
	aperture.Position.Z, aperture.WalkThrough = -0.1, true
	lift := box("lift", vec(6, 1, 6), vec(0, -0.5, 0))
	lift.Path = &level.Path{To: vec(0, 9, 0), Seconds: 4}
	for name, c := range map[string]struct {
		level.Level
		nearest, furthest float32 // The item's z. Both are 0 if it cannot be dropped.
	}{
		"open floor":  {level.Level{Objects: []level.Object{floor()}}, -0.81, -0.79},
		"a thin wall": {level.Level{Objects: []level.Object{floor(), box("wall", vec(9, 3, 0.05), vec(0, 1.5, -0.34))}}, -0.17, 1},
		"an edge":     {level.Level{Objects: []level.Object{ledge}}, -0.1, 1},
		"an aperture": {level.Level{Objects: []level.Object{floor()}, Doorways: []level.Doorway{aperture}}, -0.1, 1},
		"a shore":     {level.Level{Objects: []level.Object{ledge, box("bed", vec(9, 1, 9), vec(0, -0.8, 0))}, Sea: &level.Sea{Level: -0.1}}, -0.1, 1},
		"a ford":      {Level: level.Level{Objects: []level.Object{floor()}, Sea: &level.Sea{Level: 0.2}}},
		"a lift":      {Level: level.Level{Objects: []level.Object{lift}}},
	} {
		c.Objects = append(c.Objects, lantern("lamp", vec(0, 0, 0)))
		r := roomOf(t, "a", &c.Level)
		a, lamp := r.add("a", vec(0, 0, 0)), r.object("lamp")
		r.Give(lamp, a)
		spot, ok := r.DropSpot(a, lamp)
		if ok != (c.furthest != 0) || spot.Position.Z < c.nearest || spot.Position.Z > c.furthest {
			t.Errorf("%s: got %v, %v", name, spot.Position, ok)
		} else if ok {
			r.expectDropped(a, lamp, spot)
		}
	}
}

func (r *room) expectDropped(by, item ecs.Entity, spot physics.Pose) {
	r.t.Helper()
	foretold := string(r.AppendDroppedRecord(nil, item, spot))
	r.PutDown(item, spot)
	near(r.t, "the item's height", r.motion(item).Position.Y, 0.23, 0.001)
	if foretold != string(r.AppendRecord(nil, item)) {
		r.t.Error("the record that was committed is not the item's")
	}
	if r.press(by, sim.Interact); r.requested(sim.RequestTake) == nil {
		r.t.Errorf("the item at %v cannot be taken again", spot.Position)
	}
}

func TestFromASeatAnItemGoesOverTheSide(t *testing.T) {
	r := newRoom(t, floor(), cart(), lantern("lamp", vec(50, 0, 0)))
	driver := r.board("a")
	r.Give(r.object("lamp"), driver)
	r.hold(driver, sim.Input{Forward: 1}, 90)
	spot, ok := r.DropSpot(driver, r.object("lamp"))
	if at := r.motion(r.object("cart")).Pose().ApplyInverse(spot.Position); !ok || max(at.X, -at.X) < 0.8 && max(at.Z, -at.Z) < 1.6 {
		t.Errorf("got %v from the cart, %v", at, ok)
	}
	near(t, "the item's height", spot.Position.Y, 0.23, 0.001)
}
