package physics

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/shape"
)

// Kinds is a set of kinds of body.
type Kinds uint8

// The sets of one kind each. Combine them with |.
const (
	StaticBodies    Kinds = 1 << Static
	KinematicBodies Kinds = 1 << Kinematic
	DynamicBodies   Kinds = 1 << Dynamic
)

// Filter chooses the bodies that a query sees. The zero value sees all but sensors. No query sees movers.
type Filter struct {
	Ignore  BodyID // may be null, or a body that has been removed
	Kinds   Kinds  // none means all
	Layers  uint32 // it sees a body that is in any of these; none means all
	Ignores uint32 // unless the body is also in any of these
	Sensors bool   // whether it sees sensors too
}

// Hit is where a ray or a sweep first meets a body.
type Hit struct {
	Body     BodyID
	Distance float32 // along the motion, in metres
	Point    Vec3
	Normal   Vec3 // out of the body
}

// Overlap is where a shape is deepest in a body.
type Overlap struct {
	Body   BodyID
	Depth  float32 // how far the shape must move along Normal to get out
	Point  Vec3
	Normal Vec3 // out of the body
}

// CastRay returns the first surface that a point enters on its way from origin to origin + motion. It does not hit a body
// that it starts in.
func (w *World) CastRay(origin, motion Vec3, filter Filter) (Hit, bool) {
	requireWithin("a ray's origin", origin, maxDistance)
	requireWithin("a ray's motion", motion, maxDistance)
	return w.hit(w.scene.CastRay(origin, motion, w.filter(filter)), motion)
}

// Sweep returns the first body that a box, a sphere, a capsule or a hull meets as it moves, without turning. What it slides along or
// leaves is not hit, unless [World.Overlap] would report it at the start: then it is hit at distance 0.
func (w *World) Sweep(shape Shape, from Pose, motion Vec3, filter Filter) (Hit, bool) {
	requireWithin("a sweep's motion", motion, maxDistance)
	probe := shape.probe(from)
	return w.hit(w.scene.Sweep(&probe, motion, w.filter(filter)), motion)
}

// Overlap returns the body that a box, a sphere, a capsule or a hull is deepest in. A depth of up to 1 mm is mere touching, and is not
// reported.
func (w *World) Overlap(shape Shape, pose Pose, filter Filter) (Overlap, bool) {
	probe := shape.probe(pose)
	touch := w.scene.Overlap(&probe, w.filter(filter))
	if touch.Body == 0 {
		return Overlap{}, false
	}
	return Overlap{w.bodyID(touch.Body), -touch.Gap, touch.Point, touch.Normal}, true
}

// OverlapAll appends what [World.Overlap] would report of each body on its own. The order depends only on the order in
// which bodies were added and removed. It does not allocate if the slice has room.
func (w *World) OverlapAll(shape Shape, pose Pose, filter Filter, overlaps []Overlap) []Overlap {
	probe := shape.probe(pose)
	w.scene.EachOverlap(&probe, w.filter(filter), func(touch rigid.Touch) {
		overlaps = append(overlaps, Overlap{w.bodyID(touch.Body), -touch.Gap, touch.Point, touch.Normal})
	})
	return overlaps
}

func (w *World) filter(filter Filter) rigid.Filter {
	result := rigid.Filter{Kinds: rigid.Kind(filter.Kinds), Only: filter.Layers, Ignores: filter.Ignores, Sensors: filter.Sensors}
	if filter.Kinds == 0 {
		result.Kinds = rigid.AnyKind
	}
	if w.HasBody(filter.Ignore) {
		result.Ignore = filter.Ignore.handle.index
	}
	return result
}

func (w *World) hit(hit rigid.Hit, motion Vec3) (Hit, bool) {
	if hit.Body == 0 {
		return Hit{}, false
	}
	return Hit{w.bodyID(hit.Body), float32(hit.Fraction * motion.Length()), hit.Point, hit.Normal}, true
}

func (s Shape) probe(pose Pose) rigid.Probe {
	pose = checkedPose(pose)
	if s.form == shape.RoundForm {
		axis := pose.Rotation.Rotate(Vec3{Y: s.half.Y - s.half.X})
		return rigid.Probe{Capsule: geom.Capsule{A: pose.Position.Sub(axis), B: pose.Position.Add(axis), Radius: s.half.X}}
	}
	if s.form > shape.HullForm || s == (Shape{}) {
		misuse("a query's shape must be a Box, a Sphere, a Capsule or a hull")
	}
	probe := rigid.Probe{Box: geom.Box{Half: s.half, Axes: geom.AxesOf(pose.Rotation), Center: pose.Position}}
	if s.form == shape.HullForm {
		probe.Hull = s.model
	}
	return probe
}
