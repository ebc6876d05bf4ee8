package page_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
	"github.com/wayfare/wayfare/physics"
)

func idsIn(event page.Object) (ids []any) {
	described, _ := event["level"].(page.Object)
	objects, _ := described["objects"].([]any)
	for _, o := range objects {
		object, _ := o.(page.Object)
		ids = append(ids, object["id"])
	}
	return ids
}

func TestWhatIsAThingIsNotAlsoScenery(t *testing.T) {
	world := &level.Level{Objects: []level.Object{{ID: "floor"}, {ID: "gate", Kinematic: true}, {ID: "finish", Sensor: true}, {ID: "crate", Mass: 1}}}
	if diff := cmp.Diff([]any{"floor"}, idsIn(firstEvent("level", netcode.Scene{Room: "r", Release: "h", Level: world}))); diff != "" {
		t.Error(diff)
	}
}

func TestAnEditKeepsTheRoomAndDescribesOnlyWhatIsNew(t *testing.T) {
	crate, wall := level.Object{ID: "crate", Mass: 1}, level.Object{ID: "wall", Box: physics.Vec3{X: 1}}
	before := &level.Level{Objects: []level.Object{crate, {ID: "floor"}, {ID: "wall"}, {ID: "roof"}}}
	after := &level.Level{Objects: []level.Object{crate, {ID: "floor"}, wall, {ID: "roof"}}}
	var events []page.Object
	framer := page.NewFramer(func(event page.Object) { events = append(events, event) })
	framer.Append(nil, &netcode.View{Scene: netcode.Scene{Room: "r", Release: "old", Level: before}})
	events = nil
	framer.Append(nil, &netcode.View{Scene: netcode.Scene{Room: "r", Release: "new", Level: after}})

	if len(events) != 3 {
		t.Fatalf("the events are %v", events)
	}
	got := []any{idsIn(events[0]), events[0]["revises"], events[1], events[2]}
	want := []any{
		[]any{"wall"},
		page.Object{"release": "old", "runs": []any{[]any{0, 1}, []any{level.New, 1}, []any{2, 1}}},
		page.Object{"type": "revised", "handle": uint32(1), "release": "new", "keepsLand": false},
		page.Object{"type": "levelGone", "release": "old"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
