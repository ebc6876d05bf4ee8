package physics

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/solid"
)

// Movable reports whether a kinematic or a dynamic body can have the shape: it is no mesh or terrain.
func (s Shape) Movable() bool { return s.form < shape.MeshForm }

// Cast returns where a ball first meets the shape at a pose, on its way from origin to origin + motion. It needs no world,
// and the Hit has no Body. A ball that starts in the shape hits it at distance 0. With no radius it is a ray, which does
// not. A terrain's pose is ignored.
func (s Shape) Cast(at Pose, origin, motion Vec3, radius float32) (Hit, bool) {
	requireWithin("a cast's origin", origin, maxDistance)
	requireWithin("a cast's motion", motion, maxDistance)
	requireRange("a cast's radius", radius, 0, maxSize)
	target := s.solidFrom(origin, at)
	impact, ok := rigid.CastBall(&target, origin, motion, radius)
	if !ok {
		return Hit{}, false
	}
	return Hit{Distance: float32(impact.Fraction * motion.Length()), Point: impact.Point, Normal: impact.Normal}, true
}

// Overlaps reports whether the shape at a pose is more than 1 mm into another. Two meshes or terrains never are.
func (s Shape) Overlaps(at Pose, other Shape, otherAt Pose) bool {
	a, b := s.solidFrom(at.Position, at), other.solidFrom(at.Position, otherAt)
	return a.Overlaps(&b)
}

// Bounds returns the corners of the least box along the world's axes that holds the shape at a pose.
func (s Shape) Bounds(at Pose) (low, high Vec3) {
	placed := s.solidFrom(Vec3{}, at)
	bounds := placed.TightBounds()
	return bounds.Low, bounds.High
}

func (s Shape) solidFrom(origin Vec3, at Pose) solid.Solid {
	if s == (Shape{}) {
		misuse("the Shape must be set")
	}
	if s.field != nil {
		at = Pose{}
	}
	at = checkedPose(at)
	return solid.Solid{Shape: s.inner(), Field: s.field, Axes: geom.AxesOf(at.Rotation), Center: at.Position.Sub(origin)}
}

// Along appends the bodies that a ball may meet on its way from origin to origin + motion, and some that it only comes
// near. With [Shape.Cast] it makes a query that chooses its own bodies. It does not allocate if the slice has room.
func (w *World) Along(origin, motion Vec3, radius float32, filter Filter, bodies []BodyID) []BodyID {
	requireWithin("a cast's origin", origin, maxDistance)
	requireWithin("a cast's motion", motion, maxDistance)
	requireRange("a cast's radius", radius, 0, maxSize)
	for _, body := range w.scene.Along(geom.Between(origin, origin).Grown(radius), motion, w.filter(filter)) {
		bodies = append(bodies, w.bodyID(body))
	}
	return bodies
}
