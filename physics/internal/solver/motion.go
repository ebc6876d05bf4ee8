package solver

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

func linear(row *layout.Lanes) geom.Vec3  { return geom.V(row[0], row[1], row[2]) }
func angular(row *layout.Lanes) geom.Vec3 { return geom.V(row[4], row[5], row[6]) }

func lanes(v, w geom.Vec3) layout.Lanes { return layout.Lanes{v.X, v.Y, v.Z, 0, w.X, w.Y, w.Z, 0} }

func accelerate(m *layout.Motion, impulse, torque geom.Vec3) {
	v, w := linear(&m.Velocity).AddScaled(impulse, m.InverseMass), angular(&m.Velocity).Add(m.InverseInertia.Apply(torque))
	m.Velocity = lanes(v, w)
}

// Turned applies a turn, given as its axis times its angle, as the kernel Advance does.
func Turned(q geom.Quat, turn geom.Vec3) geom.Quat {
	t := turn.Scale(0.5 + geom.Mul(turn.LengthSquared(), 1.0/24))
	return geom.Quat{X: t.X, Y: t.Y, Z: t.Z, W: 1}.Mul(q).Normalized()
}

// Path is how a body moved in a tick. The turn is an axis times an angle.
type Path struct{ Shift, Turn geom.Vec3 }

// Of returns how the point moved that ended at an arm from the body's centre.
func (p *Path) Of(arm geom.Vec3) geom.Vec3 {
	if p.Turn == (geom.Vec3{}) || arm == (geom.Vec3{}) {
		return p.Shift
	}
	return p.Shift.Add(arm.Sub(Turned(geom.Identity(), p.Turn.Neg()).Rotate(arm)))
}

// Path returns that of a motion in the last Step.
func (s *Solver) Path(motion int32) Path {
	if motion == 0 {
		return Path{}
	}
	moved := &s.motions[motion].Moved
	return Path{Bounded(linear(moved), tuning.MaxShift), Bounded(angular(moved), tuning.MaxTurn)}
}

// Bounded limits a vector as the kernel Advance does, which also turns a NaN into zero.
func Bounded(v geom.Vec3, length float32) geom.Vec3 {
	if v = geom.Limited(v, length); !v.IsFinite() {
		return geom.Vec3{}
	}
	return v
}

// SetPath corrects what Path returns.
func (s *Solver) SetPath(motion int32, path Path) {
	s.motions[motion].Moved = lanes(path.Shift, path.Turn)
}
