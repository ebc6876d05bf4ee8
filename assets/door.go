package assets

import (
	"cmp"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// maxDoorSpeed is in m/s, on average, of the part of a door that moves furthest.
const maxDoorSpeed = 50

type doorFile struct {
	schema.Node
	To      *[3]coordinate `json:"to"`
	Hinge   *[3]coordinate `json:"hinge"`
	Turn    float32        `json:"turn" range:"-3.2 3.2" default:"1.5708"`
	Seconds float32        `json:"seconds" range:"0.1 60" default:"1"`
}

func (f *objectFile) compileDoor(object *level.Object) *level.Door {
	d := f.Door
	door := &level.Door{Slide: vec3(*cmp.Or(d.To, &f.Position)).Sub(vec3(f.Position)), Seconds: d.Seconds}
	way := door.Slide.Length()
	switch {
	case d.Hinge != nil:
		door.Hinge, door.Turn = vec3(*d.Hinge), d.Turn
		arm := object.Pose.Position.Sub(door.Hinge)
		arm.Y = 0
		way += max(d.Turn, -d.Turn) * (arm.Length() + object.Box.Length()/2)
	case d.Has("turn") && !d.Has("hinge"):
		d.At("turn").Reportf("there is nothing to turn about; allowed: only together with hinge")
	case d.Exists() && !d.Has("to") && !d.Has("hinge"):
		d.Reportf("does not move; allowed: at least one of to, hinge")
	}
	if speed := way / d.Seconds; speed > maxDoorSpeed && f.Sound("door") && f.Sound("position") {
		d.Reportf("moves at %.6g m/s; allowed: at most %v m/s", speed, maxDoorSpeed)
	}
	return door
}
