package rigid

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/convex"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/solid"
)

// Along returns, in the order of their numbers, the bodies that some bounds may meet during a motion. The result lasts
// until the next query.
func (s *Scene) Along(bounds geom.Bounds, motion geom.Vec3, filter Filter) []int32 {
	bodies := s.along(bounds, motion, filter)
	slices.Sort(bodies)
	return bodies
}

// CastBall returns where a ball, which may be a point, first meets a solid that is seen from the ball's origin.
func CastBall(target *solid.Solid, origin, motion geom.Vec3, radius float32) (impact collide.Impact, ok bool) {
	if radius == 0 {
		if target.Field != nil {
			impact.Fraction, impact.Normal, ok = target.Field.CastRay(origin, motion)
		} else {
			impact.Fraction, impact.Normal, ok = target.CastRay(motion)
		}
		impact.Point = origin.AddScaled(motion, impact.Fraction)
		return impact, ok
	}
	ball := convex.Ball(geom.Vec3{}, radius)
	if near, ok := target.Nearest(&ball); ok && near.Gap < 0 {
		return collide.Impact{Point: near.Point.Add(origin), Normal: near.Normal}, true
	}
	if motion == (geom.Vec3{}) {
		return impact, false
	}
	if target.Field != nil {
		probe := Probe{Capsule: geom.Capsule{A: origin, B: origin, Radius: radius}}
		return probe.sweepField(motion, target.Field)
	}
	impact, ok = target.Sweep(&ball, motion)
	impact.Point = impact.Point.Add(origin)
	return impact, ok
}
