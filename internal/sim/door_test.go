package sim_test

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
)

func gate() level.Object {
	o := box("gate", vec(2, 2, 0.1), vec(0, 1, -1))
	o.Door = &level.Door{Hinge: vec(-1, 0, -1), Turn: 1.5708, Seconds: 1}
	return o
}

func TestADoorBlocksThenSwingsSmoothlyAndIgnoresPressesMeanwhile(t *testing.T) {
	r := newRoom(t, floor(), gate())
	a, door := r.add("a", vec(0, 0, 0)), r.object("gate")
	r.hold(a, sim.Input{Forward: 1}, 30)
	near(t, "the walker's z", r.motion(a).Position.Z, -0.65, 0.03)
	if r.press(a, sim.Interact); r.requested(sim.RequestOpen) == nil {
		t.Fatal("E does not ask to open it")
	}
	r.SetStory(r.Story().WithDoor("gate", true))
	for range 75 {
		before := r.motion(door).Position
		if r.press(a, sim.Interact); len(r.Requests()) > 0 {
			t.Fatalf("on the move it gave %v", r.Requests())
		}
		nearPoint(t, "the door", r.motion(door).Position, before, 0.04)
	}
	r.run(2)
	nearPoint(t, "the open door", r.motion(door).Position, vec(-1, 1, -2), 0.001)
	if r.press(a, sim.Interact); r.requested(sim.RequestClose) == nil || r.IsDoorBlocked(door) {
		t.Error("it cannot be shut")
	}
	if r.hold(a, sim.Input{Forward: 1}, 8); !r.IsDoorBlocked(door) {
		t.Errorf("it would shut on a traveler at %v", r.motion(a).Position)
	}
}

func TestADoorComesLastForE(t *testing.T) {
	doorway, parked := arch(), cart(func(o *level.Object) { o.Pose.Position = vec(2, 0.55, 1.5) })
	doorway.Position.Z = 3
	for want, l := range map[sim.Action]*level.Level{
		sim.ActionOpen:  {},
		sim.ActionTake:  {Objects: []level.Object{lantern("lamp", vec(0, 0.3, 1.9))}},
		sim.ActionDrive: {Objects: []level.Object{parked}},
		sim.ActionEnter: {Doorways: []level.Doorway{doorway}},
		sim.ActionNone:  {Objects: []level.Object{box("wall", vec(9, 3, 0.1), vec(0, 1.5, -0.5))}},
	} {
		l.Objects = append(l.Objects, floor(), gate())
		r := roomOf(t, "a", l)
		a := r.add("a", vec(0, 0, 0))
		if r.run(6); r.Prompts.Get(a).Action != want {
			t.Errorf("got action %d, want %d", r.Prompts.Get(a).Action, want)
		}
	}
}
