package solver

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Twist returns the angle, from -π to π, by which one frame is turned about the Y axis of another.
func Twist(a, b geom.Quat) float32 {
	q := b.Inverse().Mul(a)
	return geom.Mul(geom.Atan2(geom.Mul(q.Y, geom.CopySign(1, q.W)), geom.Abs(q.W)), 2)
}

// resisted returns what a hinge's friction, damping and limits leave of the speed at which it would turn. The response
// is the speed that a unit impulse gives.
func (l *Link) resisted(speed, response, rate float32) float32 {
	perTorque := geom.Mul(response, tuning.Substep)
	drag := geom.Mul(l.Friction, perTorque)
	speed = (speed - geom.Clamp(speed, -drag, drag)) / (1 + geom.Mul(l.Damping, perTorque))
	if !l.Limited {
		return speed
	}
	allowed := func(gap float32) float32 {
		return geom.Max(geom.Mul(gap, 1/tuning.Substep), geom.Mul(geom.Min(gap, 0), rate))
	}
	half, angle := geom.Mul(l.Upper-l.Lower, 0.5), l.errors[hingeRow]
	return geom.Clamp(speed, -allowed(half+angle), allowed(half-angle))
}
