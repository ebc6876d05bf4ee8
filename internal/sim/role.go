package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// role is the part that an object's body plays in the physics.
type role uint8

const (
	roleAuthored role = iota // Scenery, or a dynamic body.
	roleStatic               // A prop that is only ever put in its place.
	roleDriven               // A prop or a child that pushes and carries as it moves.
	roleGhost                // A child of something that it must not push. Only queries see it.
	roleSensor
)

// sensorLayer keeps sensors apart from ghosts, which the physics also takes for sensors.
const sensorLayer = 1 << 1

// IsScenery reports whether an authored object stays as its level has it, so that clients are never told of it.
func IsScenery(o *level.Object) bool {
	return kindOf(o) == KindScenery && o.Path == nil && o.Door == nil
}

// isProp reports whether an authored object without mass is a thing, which a game can change, and not scenery.
func isProp(o *level.Object) bool { return o.Kinematic || o.Sensor || o.Parent != "" }

// IsSolid reports whether e is an object that others collide with.
func (s *State) IsSolid(e ecs.Entity) bool {
	b := s.bodies.Get(e)
	return b != nil && b.role < roleGhost
}

// isFixture reports whether nothing can push e.
func (s *State) isFixture(e ecs.Entity) bool {
	kind := s.kind(e)
	return kind == KindScenery || kind == KindProp || s.Attachments.Has(e)
}

func (s *State) roleOf(e ecs.Entity) role {
	switch o, a := s.Objects.Get(e), s.Attachments.Get(e); {
	case o.Definition.Sensor:
		return roleSensor
	case a != nil && !a.Solid:
		return roleGhost
	case a == nil && s.kind(e) != KindProp:
		return roleAuthored
	case o.shape.Movable() && (a != nil || o.Definition.Kinematic):
		return roleDriven
	default:
		return roleStatic
	}
}

// addObjectBody gives a thing the body that its role calls for.
func (s *State) addObjectBody(e ecs.Entity) physics.BodyID {
	o, role := s.Objects.Get(e), s.roleOf(e)
	settings := physics.BodySettings{
		Kind: physics.Kinematic, Shape: o.shape, Pose: s.Motions.Get(e).Pose(), Tag: e.Bits(),
		Mass: o.Definition.Mass, Friction: o.Definition.Friction, Restitution: o.Definition.Restitution,
		RollingResistance: rollingResistanceOf(o.Definition), Collision: physics.Collision{Sensor: role >= roleGhost},
	}
	switch {
	case role == roleAuthored:
		settings.Kind = physics.Dynamic
	case role == roleStatic || !o.shape.Movable():
		settings.Kind = physics.Static
	}
	if role == roleSensor {
		settings.Collision.Layers = sensorLayer
	}
	id := s.physics.AddBody(settings)
	s.bodies.Set(e, body{id, role})
	return id
}

// recast gives an object another body, if being attached or detached has changed its role.
func (s *State) recast(e ecs.Entity) {
	if b := *s.bodies.Get(e); s.kind(e) != KindScenery && b.role != s.roleOf(e) {
		s.physics.RemoveBody(b.id)
		s.addObjectBody(e)
	}
}

// syncBody gives a body its Motion. One that is only put in its place has no velocity in the physics.
func (s *State) syncBody(e ecs.Entity, m *Motion) {
	if s.predicting {
		s.recast(e)
	}
	b := s.bodies.Get(e)
	state := physics.BodyState{Pose: m.Pose(), Velocity: m.Velocity, Spin: m.Spin, Asleep: m.Asleep}
	if !s.isMovedByPhysics(e, b) {
		state.Velocity, state.Spin = physics.Vec3{}, physics.Vec3{}
		m.Asleep = m.isStill()
	}
	s.physics.SetBody(b.id, state)
}

func (s *State) isMovedByPhysics(e ecs.Entity, b *body) bool {
	return b.role == roleAuthored || b.role == roleDriven || b.role == roleSensor && !s.Attachments.Has(e) && s.Objects.Get(e).shape.Movable()
}

func (m *Motion) isStill() bool { return m.Velocity == physics.Vec3{} && m.Spin == physics.Vec3{} }
