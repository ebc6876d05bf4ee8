package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/kernel"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// State is where a body is and how it moves.
type State struct {
	Pose           geom.Pose
	Velocity, Spin geom.Vec3
	Asleep         bool
}

// Add puts a body in a free place, or in the one after the last.
func (s *Scene) Add(body int32, traits Traits, half geom.Vec3, state State) {
	if int(body) == len(s.Bodies) {
		s.Bodies, s.Traits = append(s.Bodies, layout.Body{}), append(s.Traits, Traits{})
	}
	s.Bodies[body] = layout.Body{Box: geom.Box{Half: half}, Extent: half, Radius: half.Length()}
	s.Traits[body] = traits
	s.Traits[body].core, s.Traits[body].heldAt = geom.Huge, -1
	if traits.Kind != Static {
		s.startMoving(body)
	}
	if traits.Kind == Dynamic {
		form := s.shapeOf(body)
		s.Bodies[body].Gravity, s.Traits[body].core = s.Gravity, geom.Mul(innerRadius(&form), tuning.HeldCore)
		s.SetMass(body, traits.Mass)
	}
	s.count(&traits, 1)
	s.Reserve()
	s.SetState(body, state)
}

// Remove frees the place of a body that has no joints.
func (s *Scene) Remove(body int32) {
	s.leave(body)
	t := &s.Traits[body]
	for t.firstPair != 0 {
		s.unpair(t.firstPair)
	}
	s.treeOf(t).Remove(t.leaf)
	s.dropTarget(body)
	if t.motion != 0 {
		s.stopMoving(body)
	}
	s.count(t, -1)
	*t = Traits{}
}

func (c *counts) count(t *Traits, change int) {
	if t.Kind != Static {
		c.mobileCount += change
	}
	if t.Restitution > 0 {
		c.bouncyCount += change
	}
	if t.RollingResistance > 0 {
		c.rollerCount += change
	}
}

// Pose returns where a body is.
func (s *Scene) Pose(body int32) geom.Pose {
	return geom.Pose{Position: s.Bodies[body].Box.Center, Rotation: s.Bodies[body].Rotation}
}

// SetState moves a body at once. It only sleeps afterwards if the state is a still one, and does not move a sleeper.
func (s *Scene) SetState(body int32, state State) {
	b, t := &s.Bodies[body], &s.Traits[body]
	sleep := state.Asleep && state.Velocity == geom.Vec3{} && state.Spin == geom.Vec3{} && t.Kind != Static && !t.Sleepless
	if s.Asleep(body) {
		if sleep && state.Pose == s.Pose(body) {
			return
		}
		sleep = false
	}
	displaced := t.Kind != Dynamic && state.Pose != s.Pose(body)
	if displaced {
		s.leave(body)
	}
	s.KeepAwake(body)
	b.Box.Center, b.Rotation, b.Velocity, b.Spin = state.Pose.Position, state.Pose.Rotation, state.Velocity, state.Spin
	s.dropTarget(body)
	s.refresh(body)
	for p := range s.pairsOf(body) {
		p.slack = 0
	}
	if displaced {
		s.arrive(body)
	}
	if sleep {
		s.Sleep(body)
	}
}

// SetMass gives a dynamic body a mass, spread evenly through its box.
func (s *Scene) SetMass(body int32, mass float32) {
	b := &s.Bodies[body]
	s.Traits[body].Mass, b.InverseMass = mass, 1/mass
	s.KeepAwake(body)
	b.InverseInertia = s.inverseInertia(body, mass)
}

// SetExtent sets the half size of the space within which a body knows its Neighbours. It is never less than the body.
func (s *Scene) SetExtent(body int32, extent geom.Vec3) {
	s.KeepAwake(body)
	s.Bodies[body].Extent = geom.Highest(extent, s.Bodies[body].Box.Half)
	s.refresh(body)
}

// refresh brings all that follows from a body's pose and velocity up to date.
func (s *Scene) refresh(body int32) {
	s.derive(body)
	s.Traits[body].course = geom.Vec3{}
	if t := &s.Traits[body]; t.leaf == 0 || !t.padded.Contains(&s.Bodies[body].Bounds) {
		s.reinsert(body)
	}
}

func (s *Scene) derive(body int32) {
	batch := [1]layout.BodyBatch{{Count: 1, Body: layout.Indices{body}}}
	kernel.Derive(batch[:], s.Bodies)
	if field := s.Traits[body].Field; field != nil {
		s.Bodies[body].Bounds = field.Bounds
	}
}

// PointVelocity returns the velocity of the part of a body that is at a point.
func (s *Scene) PointVelocity(body int32, point geom.Vec3) geom.Vec3 {
	b := &s.Bodies[body]
	return b.Velocity.Add(b.Spin.Cross(point.Sub(b.Box.Center)))
}

// Response returns the change in a body's velocity and spin from an impulse at a point.
func (s *Scene) Response(body int32, impulse, point geom.Vec3) (velocity, spin geom.Vec3) {
	b := &s.Bodies[body]
	return impulse.Scale(b.InverseMass), spinFrom(b, point.Sub(b.Box.Center).Cross(impulse))
}

// ApplyImpulse strikes a dynamic body at a point.
func (s *Scene) ApplyImpulse(body int32, impulse, point geom.Vec3) {
	b := &s.Bodies[body]
	s.KeepAwake(body)
	velocity, spin := s.Response(body, impulse, point)
	b.Velocity = geom.Limited(b.Velocity.Add(velocity), tuning.MaxSpeed)
	b.Spin = geom.Limited(b.Spin.Add(spin), tuning.MaxSpin)
	s.refresh(body)
}
