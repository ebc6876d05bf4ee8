package physics

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/terrain"
)

// Shape is the form of a body or a query. It is a small immutable value, made by [Box], [Capsule] or [Terrain.Shape].
type Shape struct {
	form  form
	half  Vec3 // of the box round it
	field *terrain.Field
}

type form uint8

const (
	boxForm form = iota + 1
	capsuleForm
	terrainForm
)

// Box returns a box of the given full sizes, centred on its pose.
func Box(size Vec3) Shape {
	requireComponents("a box's size", size, minSize, maxSize)
	return Shape{form: boxForm, half: size.Scale(0.5)}
}

// Capsule returns a capsule along its own Y axis, centred on its pose. The height includes both caps, so twice the radius
// gives a ball. A capsule serves in queries; a body cannot have one.
func Capsule(radius, height float32) Shape {
	requireRange("a capsule's radius", radius, minSize, maxSize)
	requireRange("a capsule's height", height, radius+radius, maxSize)
	return Shape{form: capsuleForm, half: geom.V(radius, geom.Mul(height, 0.5), radius)}
}

func (s Shape) probe(pose Pose) rigid.Probe {
	pose = checkedPose(pose)
	if s.form == capsuleForm {
		axis := pose.Rotation.Rotate(Vec3{Y: s.half.Y - s.half.X})
		return rigid.Probe{Capsule: geom.Capsule{A: pose.Position.Sub(axis), B: pose.Position.Add(axis), Radius: s.half.X}}
	}
	if s.form != boxForm {
		misuse("a query's shape must be a Box or a Capsule")
	}
	return rigid.Probe{Box: geom.Box{Half: s.half, Axes: geom.AxesOf(pose.Rotation), Center: pose.Position}}
}
