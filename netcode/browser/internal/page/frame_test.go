package page_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
	"github.com/wayfare/wayfare/physics"
)

// reader stands for the page.
type reader struct {
	framer *page.Framer
	events []page.Object
}

func newReader() *reader {
	r := &reader{}
	r.framer = page.NewFramer(func(e page.Object) { r.events = append(r.events, e) })
	return r
}

// hear returns the events that a view causes, in short and sorted.
func (r *reader) hear(view *netcode.View) (heard []string) {
	r.events = nil
	r.framer.Append(nil, view)
	for _, e := range r.events {
		said := e["type"].(string)
		for _, field := range []string{"handle", "key", "release"} {
			if value, ok := e[field]; ok {
				said += fmt.Sprint(" ", value)
			}
		}
		heard = append(heard, said)
	}
	slices.Sort(heard)
	return heard
}

func (r *reader) expect(t *testing.T, view *netcode.View, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, r.hear(view)); diff != "" {
		t.Error(diff)
	}
}

func firstEvent(kind string, scene netcode.Scene) page.Object {
	r := newReader()
	r.hear(&netcode.View{Scene: scene})
	return r.events[slices.IndexFunc(r.events, func(e page.Object) bool { return e["type"] == kind })]
}

func thingEvent(d netcode.Description) page.Object {
	return firstEvent("thing", netcode.Scene{Room: "r", Things: []netcode.Thing{{Description: &d}}})
}

var twoDoors = &level.Level{Doorways: []level.Doorway{{ID: "north"}, {ID: "south"}}}

// sceneOf numbers its things from 1.
func sceneOf(room, release string, keys ...string) netcode.Scene {
	scene := netcode.Scene{Room: room, Release: release, Level: twoDoors}
	for i, key := range keys {
		scene.Things = append(scene.Things, netcode.Thing{Description: &netcode.Description{Serial: uint32(i + 1), Key: key}})
	}
	return scene
}

func viewOf(own netcode.Scene, beyond ...netcode.Scene) *netcode.View {
	view := &netcode.View{Scene: own}
	for i := range beyond {
		view.Openings = append(view.Openings, netcode.Opening{Near: &twoDoors.Doorways[0], Far: &twoDoors.Doorways[1], Beyond: &beyond[i]})
	}
	return view
}

func TestFrameMatchesTheSharedSample(t *testing.T) {
	view := viewOf(sceneOf("here", "a", "cart", "lamp", "rider"), sceneOf("there", "a", "stranger"))
	view.Things[0].State = netcode.State{Velocity: physics.Vec3{Z: -4}, Wheels: sim.Wheels{Steer: 0.5, Speed: 6, Drop: [4]float32{1, 2, 3, 4}, Locked: true}}
	view.Things[1].State = netcode.State{Holder: 3, Swimming: true}
	view.Things[2].State = netcode.State{
		Velocity: physics.Vec3{X: 1, Z: -4}, Gaze: sim.Gaze{Yaw: 1.5, Pitch: 0.75}, Grounded: true, Support: 1, Vehicle: 1, Seat: 2,
	}
	view.Things[1].Count = 3
	for i := range view.Things {
		view.Things[i].Pose = physics.Pose{Position: physics.Vec3{X: 1, Y: 2, Z: 3}, Rotation: physics.IdentityQuat()}
	}
	view.Self, view.Gaze, view.Passed = &view.Things[2], sim.Gaze{Yaw: 0.5, Pitch: -0.25}, true
	view.Openings[0].Live = true
	view.Openings[0].Transform = physics.Pose{Position: physics.Vec3{Z: -40}, Rotation: physics.Quat{Y: 1}}

	framer := newReader().framer
	frame := framer.Append(nil, view)
	if diff := cmp.Diff(sample(t, "frame.json"), frame); diff != "" {
		t.Error(diff)
	}
	if n := testing.AllocsPerRun(10, func() { frame = framer.Append(frame[:0], view) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestFrameBeforeAnyRoomIsOnlyAHeader(t *testing.T) {
	if diff := cmp.Diff(make([]float64, 6), newReader().framer.Append(nil, &netcode.View{})); diff != "" {
		t.Error(diff)
	}
}

func TestCrossingAndBeingRefusedDescribeNothingAgain(t *testing.T) {
	r := newReader()
	before := viewOf(sceneOf("here", "a", "ada"), sceneOf("there", "b", "bo"))
	r.expect(t, before, "level a", "level b", "room 1 a", "room 3 b", "thing 2 ada", "thing 4 bo")
	r.expect(t, viewOf(sceneOf("there", "b", "bo", "ada"), sceneOf("here", "a")))
	r.expect(t, before)
}

func TestALevelIsDescribedOnceForAllItsRoomsAndDroppedWithTheLast(t *testing.T) {
	r, own := newReader(), sceneOf("own", "a")
	loading := own
	loading.Level = nil
	r.expect(t, viewOf(loading, sceneOf("first", "b")), "room 1 a")
	r.expect(t, viewOf(own, sceneOf("first", "b"), sceneOf("second", "b"), own), "level a", "level b", "room 2 b", "room 3 b")
	r.expect(t, viewOf(own, sceneOf("second", "b")), "gone 2")
	r.expect(t, viewOf(own), "gone 3", "levelGone b")
}

func TestAThingKeepsItsHandleOverAShortAbsenceOnly(t *testing.T) {
	r, with, without := newReader(), viewOf(sceneOf("r", "a", "ada")), viewOf(sceneOf("r", "a"))
	r.hear(with)
	r.expect(t, without)
	r.expect(t, with)
	with.Things[0].Object = &level.Object{}
	r.expect(t, with, "thing 2 ada")
	var heard []string
	for range 1000 {
		heard = append(heard, r.hear(without)...)
	}
	if !slices.Equal(heard, []string{"gone 2"}) {
		t.Errorf("a long absence causes %q", heard)
	}
}

func TestOneKeyInTwoRoomsIsTwoThings(t *testing.T) {
	view := viewOf(sceneOf("here", "a", "lift"), sceneOf("there", "a", "lift"))
	r := newReader()
	r.expect(t, view, "level a", "room 1 a", "room 3 a", "thing 2 lift", "thing 4 lift")
	r.expect(t, view)
}
