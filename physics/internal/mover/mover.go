// Package mover walks upright capsules through a scene.
//
// A mover goes in strides shorter than its radius. After each it is set down on the ground, if it is walking, and pushed
// out of whatever it overlaps. That needs no sweeps, and treats what moved into it just like what it moved into.
package mover

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// State mirrors the public type, which documents it.
type State struct {
	Position, Velocity geom.Vec3
	Support            int32
	Foothold           geom.Vec3
	Turn               float32
	Swimming, Crushed  bool
}

// Mover is one walking capsule.
type Mover struct {
	State
	Wish geom.Vec3 // level
	Jump float32

	Radius, Height, Mass, StepHeight float32
	minLevel, maxRise                float32 // the cosine and the tangent of the steepest ground that it walks on

	supportBefore geom.Pose // only during a tick
}

// SetMaxSlope sets the angle of the steepest ground that the mover walks on.
func (m *Mover) SetMaxSlope(angle float32) {
	const rounding = 1e-3 // a slope of just that angle must count
	sin, cos := geom.SinCos(angle + rounding)
	m.minLevel, m.maxRise = cos, sin/cos
}

// Lean puts the mover's weight on its support for the scene's next step, and notes where that support is.
func (m *Mover) Lean(scene *rigid.Scene) {
	if m.Support == 0 || scene.Traits[m.Support].Kind == rigid.Static {
		return
	}
	m.supportBefore = scene.Pose(m.Support)
	if scene.Traits[m.Support].Kind == rigid.Dynamic {
		mass := geom.Min(m.Mass, geom.Mul(scene.Traits[m.Support].Mass, tuning.MaxLoad))
		scene.AddLoad(m.Support, scene.Gravity.Scale(mass), m.Position.Add(m.Foothold))
	}
}

// Walker moves one mover after another, and holds the scratch space for that.
type Walker struct {
	Scene *rigid.Scene
	*Mover
	near     []int32 // the bodies within covered
	covered  geom.Bounds
	strength float32 // the impulse that the mover can still push with in this tick
}

// Move takes a mover through the tick that the scene has just made.
func (w *Walker) Move(m *Mover) {
	w.Mover, w.strength = m, geom.Mul(m.Mass, tuning.PushAcceleration*tuning.Tick)
	w.survey(m.Position)
	var carry geom.Vec3
	carry, m.Turn = w.carry()
	if m.Support == 0 && m.Velocity == (geom.Vec3{}) {
		w.settle()
	}
	switch {
	case m.Support == 0:
		w.steer()
		w.fly(1)
	case m.Jump > 0:
		m.Velocity = w.Scene.PointVelocity(m.Support, m.Position.Add(carry)).Add(m.Wish)
		m.Velocity.Y += m.Jump
		w.fly(1)
	default:
		w.ride(carry)
		w.walk()
	}
	m.Jump = 0
}

// carry returns how the support moved and turned the mover. It takes the centre of the lower ball, which stays in touch
// with a deck that tilts.
func (w *Walker) carry() (motion geom.Vec3, turn float32) {
	if w.Support == 0 || w.Scene.Traits[w.Support].Kind == rigid.Static {
		return motion, 0
	}
	before, after := w.supportBefore, w.Scene.Pose(w.Support)
	motion = after.Position.Sub(before.Position)
	if after.Rotation == before.Rotation {
		return motion, 0
	}
	change, arm := after.Rotation.Mul(before.Rotation.Inverse()), w.ball(w.Position).Sub(before.Position)
	return motion.Add(change.Rotate(arm).Sub(arm)), change.Yaw()
}

func (w *Walker) ball(feet geom.Vec3) geom.Vec3 { return geom.V(feet.X, feet.Y+w.Radius, feet.Z) }

func (w *Walker) strideLength() float32 { return geom.Mul(w.Radius, tuning.Stride) }

// strides divides a motion evenly.
func (w *Walker) strides(motion geom.Vec3) (stride geom.Vec3, count int) {
	longest := w.strideLength()
	if motion.LengthSquared() <= longest*longest {
		return motion, 1
	}
	motion = geom.Limited(motion, geom.Mul(longest, tuning.MaxStrides))
	count = int(motion.Length()/longest) + 1
	return motion.Scale(1 / float32(count)), count
}

// needs returns the space that the mover may touch from a position.
func (w *Walker) needs(feet geom.Vec3) geom.Bounds {
	climb := w.climb(w.strideLength())
	return geom.Bounds{Low: feet.Sub(geom.V(w.Radius, climb, w.Radius)), High: feet.Add(geom.V(w.Radius, w.Height+climb, w.Radius))}
}

// survey finds the bodies within a stride or so of a position.
func (w *Walker) survey(feet geom.Vec3) {
	w.covered = w.needs(feet).Grown(w.strideLength())
	w.near = w.Scene.Overlapping(&w.covered, w.near[:0])
}

// around returns the bodies that the mover may touch from a position.
func (w *Walker) around(feet geom.Vec3) []int32 {
	if needs := w.needs(feet); !w.covered.Contains(&needs) {
		w.survey(feet)
	}
	return w.near
}

// Reserve makes room for every body of the scene to be near a mover.
func (w *Walker) Reserve() { w.near = slices.Grow(w.near[:0], len(w.Scene.Bodies)) }
