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
}

// Add puts a body in a free place, or in the one after the last.
func (s *Scene) Add(body int32, traits Traits, half geom.Vec3, state State) {
	if int(body) == len(s.Bodies) {
		s.Bodies, s.Traits = append(s.Bodies, layout.Body{}), append(s.Traits, Traits{})
	}
	s.Bodies[body] = layout.Body{Box: geom.Box{Half: half}, Extent: half, Radius: half.Length()}
	s.Traits[body] = traits
	if traits.Kind != Static {
		s.startMoving(body)
	}
	if traits.Kind == Dynamic {
		s.Bodies[body].Gravity = s.Gravity
		s.SetMass(body, traits.Mass)
	}
	s.reserve()
	s.SetState(body, state)
}

// Remove frees a body's place.
func (s *Scene) Remove(body int32) {
	t := &s.Traits[body]
	for t.firstPair != 0 {
		s.unpair(t.firstPair)
	}
	s.treeOf(t.Kind).Remove(t.leaf)
	s.dropTarget(body)
	if t.Kind != Static {
		s.stopMoving(body)
	}
	*t = Traits{}
	s.reserve()
}

func (s *Scene) startMoving(body int32) {
	lane := s.movingCount % layout.Width
	if lane == 0 {
		s.moving = append(s.moving, layout.BodyBatch{})
	}
	s.movingCount++
	batch := &s.moving[len(s.moving)-1]
	batch.Body[lane], batch.Motion[lane] = body, int32(s.movingCount)
	batch.Count++
	s.Traits[body].motion = batch.Motion[lane]
}

// stopMoving gives the body's lane to the last moving body.
func (s *Scene) stopMoving(body int32) {
	motion, last := s.Traits[body].motion, &s.moving[len(s.moving)-1]
	last.Count--
	heir := last.Body[last.Count]
	s.moving[(motion-1)/layout.Width].Body[(motion-1)%layout.Width] = heir
	s.Traits[heir].motion = motion
	last.Body[last.Count], last.Motion[last.Count] = 0, 0
	if s.movingCount--; last.Count == 0 {
		s.moving = s.moving[:len(s.moving)-1]
	}
}

// Pose returns where a body is.
func (s *Scene) Pose(body int32) geom.Pose {
	return geom.Pose{Position: s.Bodies[body].Box.Center, Rotation: s.Bodies[body].Rotation}
}

// SetState moves a body at once.
func (s *Scene) SetState(body int32, state State) {
	b := &s.Bodies[body]
	b.Box.Center, b.Rotation, b.Velocity, b.Spin = state.Pose.Position, state.Pose.Rotation, state.Velocity, state.Spin
	s.dropTarget(body)
	s.refresh(body)
	for index := s.Traits[body].firstPair; index != 0; index = s.pairs.items[index].after(body) {
		s.pairs.items[index].slack = 0
	}
}

// SetMass gives a dynamic body a mass, spread evenly through its box.
func (s *Scene) SetMass(body int32, mass float32) {
	b := &s.Bodies[body]
	s.Traits[body].Mass, b.InverseMass = mass, 1/mass
	b.InverseInertia = s.inverseInertia(body, mass)
}

// SetExtent sets the half size of the space within which a body knows its Neighbours. It is never less than the body.
func (s *Scene) SetExtent(body int32, extent geom.Vec3) {
	s.Bodies[body].Extent = geom.Highest(extent, s.Bodies[body].Box.Half)
	s.refresh(body)
}

// refresh brings all that follows from a body's pose and velocity up to date.
func (s *Scene) refresh(body int32) {
	batch := [1]layout.BodyBatch{{Count: 1, Body: layout.Indices{body}}}
	kernel.Derive(batch[:], s.Bodies)
	t, b := &s.Traits[body], &s.Bodies[body]
	if t.Field != nil {
		b.Bounds = t.Field.Bounds
	}
	if t.leaf == 0 || !t.padded.Contains(&b.Bounds) {
		s.reinsert(body)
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
	torque := b.Box.Axes.In(point.Sub(b.Box.Center).Cross(impulse))
	return impulse.Scale(b.InverseMass), b.Box.Axes.Out(geom.Times(torque, b.InverseInertia))
}

// ApplyImpulse strikes a dynamic body at a point.
func (s *Scene) ApplyImpulse(body int32, impulse, point geom.Vec3) {
	b := &s.Bodies[body]
	velocity, spin := s.Response(body, impulse, point)
	b.Velocity = geom.Limited(b.Velocity.Add(velocity), tuning.MaxSpeed)
	b.Spin = geom.Limited(b.Spin.Add(spin), tuning.MaxSpin)
	s.refresh(body)
}
