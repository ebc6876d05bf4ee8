package assets

import (
	"maps"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

type jointFile struct {
	schema.Node
	Type     string         `json:"type" choices:"hinge ball fixed" default:"hinge"`
	To       thingID        `json:"to"`
	Position *[3]coordinate `json:"position"`
	Axis     [3]float32     `json:"axis" range:"-1000 1000" default:"[0, 1, 0]"`
	Limits   [2]float32     `json:"limits" range:"-3 3"`
	Friction float32        `json:"friction" range:"0 1000000"`
	Collide  bool           `json:"collide"`
}

const (
	// maxChain is the most joints between an object and the last thing that holds it.
	maxChain = 32
	// maxJointArm is the farthest that a joint may be from its object's centre.
	maxJointArm = 500
)

var jointTypes = map[string]level.JointType{"ball": level.Ball, "fixed": level.Fixed}

// compileJoints joins the compiled objects, which are parallel to their files.
func compileJoints(files []*objectFile, objects []level.Object) {
	byID := make(map[string]*level.Object, len(objects))
	for i := range objects {
		byID[objects[i].ID] = &objects[i]
	}
	for i, f := range files {
		o := &objects[i]
		if f.Joint != nil && f.Joint.Sound("to") {
			o.Joint = f.Joint.compile(o, byID)
		} else if f.Joint == nil && f.Sound("joint") && isTrailer(o) {
			f.ReportMissing("joint", `a trailer is hitched to a vehicle, like {"type": "ball", "to": "cart", "position": [0, 0.5, 1.5]}`)
		}
	}
	for i, f := range files {
		o := &objects[i]
		for links := 0; o != nil && o.Joint != nil; links, o = links+1, byID[o.Joint.To] {
			if links == maxChain {
				f.Joint.At("to").Reportf("leads into a loop or a long chain; allowed: a chain of at most %d joints", maxChain)
				break
			}
		}
	}
}

func (f *jointFile) compile(o *level.Object, byID map[string]*level.Object) *level.Joint {
	f.checkHinge()
	other := byID[string(f.To)]
	switch {
	case f.To == "":
		other = &level.Object{Pose: physics.Pose{Rotation: physics.IdentityQuat()}}
	case other == nil:
		f.At("to").Reportf("there is no object %s%s", schema.Quote(string(f.To)), schema.Alternatives(string(f.To), slices.Sorted(maps.Keys(byID))))
		return nil
	case other.Item != nil:
		f.At("to").Reportf("an item does not collide or hold anything; allowed: any other object")
	}
	if o.Vehicle != nil && (!isTrailer(o) || other.Vehicle == nil) {
		f.Reportf(`a vehicle must be free to cross doorways; allowed: a joint from one whose drive is "towed" to another vehicle`)
	}
	frame := physics.Pose{Position: o.Pose.Position, Rotation: physics.QuatBetween(physics.Vec3{Y: 1}, vec3(f.Axis).Normalized())}
	if f.Position != nil {
		frame.Position = vec3(*f.Position)
	}
	if arm := frame.Position.Sub(o.Pose.Position).Length(); arm > maxJointArm && f.Sound("position") {
		f.At("position").Reportf("is %.6g from the object's centre; allowed: at most %v", arm, maxJointArm)
	}
	if !f.Has("collide") {
		// Or a trailer that jackknifes would swing right through its cart.
		f.Collide = isTrailer(o) && jointTypes[f.Type] != level.Fixed
	}
	return &level.Joint{
		Type: jointTypes[f.Type], To: string(f.To), Own: o.Pose.Inverse().Mul(frame), Other: other.Pose.Inverse().Mul(frame),
		Least: f.Limits[0], Most: f.Limits[1], Friction: f.Friction, Collide: f.Collide,
	}
}

func (f *jointFile) checkHinge() {
	for _, field := range []string{"axis", "limits", "friction"} {
		if f.Has(field) && jointTypes[f.Type] != level.Hinge {
			f.At(field).Reportf(`this joint is not a hinge; allowed: only with "type": "hinge"`)
		}
	}
	if f.Sound("axis") && vec3(f.Axis).Length() < 1e-6 {
		f.At("axis").Reportf("has no direction; allowed: like [0, 1, 0]")
	}
	if f.Has("limits") && f.Sound("limits") && (f.Limits[0] > 0 || f.Limits[1] < 0 || f.Limits[0] == f.Limits[1]) {
		f.At("limits").Reportf("leave no room to turn from where it starts; allowed: [least, most], from below or at 0 to at or above it")
	}
}

func isTrailer(o *level.Object) bool { return o.Vehicle != nil && o.Vehicle.Drive == level.Towed }
