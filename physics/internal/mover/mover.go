// Package mover walks upright capsules through a scene.
//
// A mover goes in strides shorter than its radius. After each it is set down on the ground, if it is walking, and pushed
// out of whatever it overlaps. That needs no sweeps, and treats what moved into it just like what it moved into.
package mover

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/tuning"
	"github.com/wayfare/wayfare/physics/internal/water"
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
	Layers, Ignores                  uint32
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
func (m *Mover) Lean(scene *rigid.Scene, onRaft bool) {
	if m.Support == 0 || scene.Traits[m.Support].Kind == rigid.Static {
		return
	}
	m.supportBefore = scene.Pose(m.Support)
	if scene.Traits[m.Support].Kind == rigid.Dynamic {
		mass := geom.Min(m.Mass, geom.Mul(scene.Traits[m.Support].Mass, tuning.MaxLoad))
		point := m.Position.Add(m.Foothold)
		if onRaft {
			point = m.supportBefore.Position.Lerp(point, tuning.RaftLever)
		}
		scene.AddLoad(m.Support, scene.Gravity.Scale(mass), point)
	}
}

// Walker moves one mover after another, and holds the scratch space for that.
type Walker struct {
	Scene *rigid.Scene
	*Mover
	water    water.Water
	near     []int32 // the solid bodies within covered
	covered  geom.Bounds
	swept    float32 // the farthest that a kinematic body went in this tick
	strength float32 // the impulse that the mover can still push with in this tick
}

// Move takes a mover through the tick that the scene has just made.
func (w *Walker) Move(m *Mover) {
	w.Mover, w.strength = m, geom.Mul(m.Mass, tuning.PushAcceleration*tuning.Tick)
	w.survey(m.Position, geom.Vec3{})
	before := m.Support
	switch {
	case m.Crushed:
		m.Turn, m.Swimming = 0, false
		w.stayOrEscape()
	case w.giveWay():
		w.advance()
	default:
		m.State = State{Position: m.Position, Crushed: true}
	}
	m.Jump = 0
	if m.Support != before || m.Wish != (geom.Vec3{}) {
		Disturb(w.Scene, before)
		Disturb(w.Scene, m.Support)
	}
}

// Disturb wakes a support, or none, whose load has changed.
func Disturb(scene *rigid.Scene, support int32) {
	if scene.Traits[support].Kind == rigid.Dynamic {
		scene.KeepAwake(support)
	}
}

func (w *Walker) advance() {
	var carry geom.Vec3
	carry, w.Turn = w.carry()
	if w.Support == 0 && w.Velocity == (geom.Vec3{}) && !w.Swimming {
		w.settle(tuning.Slop)
	}
	switch {
	case w.climbOut():
		w.Swimming = w.Support == 0
		return
	case w.afloat():
		w.swim()
	case w.Support == 0:
		w.steer()
		w.fly(1)
	case w.Jump > 0:
		w.Velocity = w.Scene.PointVelocity(w.Support, w.Position.Add(carry)).Add(w.Wish)
		w.Velocity.Y += w.Jump
		w.fly(1)
	default:
		w.ride(carry)
		w.walk()
	}
	if w.Swimming = w.afloat(); w.Swimming {
		w.stand(w.Position, 0, geom.Vec3{})
	}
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
