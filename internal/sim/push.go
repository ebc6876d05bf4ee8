package sim

import (
	"cmp"
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// Push adds to a thing's velocity, in m/s, whatever its mass. A traveler
// leaves the ground, and walks as they wish again as soon as they land.
func (s *State) Push(e ecs.Entity, change physics.Vec3) error {
	if err := s.checkPush(e, change); err != nil {
		return err
	}
	defer s.tape.begin(callPush).thing(e).vector(change).end()
	velocity := s.Motions.Get(e).Velocity.Add(change)
	if most := s.topSpeed(e); velocity.Length() > most {
		velocity = velocity.Normalized().Scale(most)
	}
	s.propel(e, velocity)
	return nil
}

// SetVelocity is Push to a velocity. A kinematic object keeps it until it is moved or stopped.
func (s *State) SetVelocity(e ecs.Entity, velocity physics.Vec3) error {
	if err := s.checkPush(e, velocity); err != nil {
		return err
	}
	defer s.tape.begin(callSetVelocity).thing(e).vector(velocity).end()
	s.propel(e, velocity)
	return nil
}

func (s *State) checkPush(e ecs.Entity, velocity physics.Vec3) error {
	if err := cmp.Or(s.checkChangeable(e), checkLength("velocity", velocity, s.topSpeed(e), "m/s")); err != nil {
		return err
	}
	switch b := s.bodies.Get(e); {
	case s.Seats.Has(e):
		return fmt.Errorf("%s is seated: push their vehicle, or unseat them", s.KeyOf(e))
	case s.Attachments.Has(e):
		return fmt.Errorf("%s is attached: push its parent, or detach it", s.KeyOf(e))
	case s.kind(e) == KindItem, b != nil && !s.isMovedByPhysics(e, b):
		return fmt.Errorf("%s is an item or static, and has no velocity", s.KeyOf(e))
	}
	return nil
}

func (s *State) topSpeed(e ecs.Entity) float32 {
	if s.flights.Has(e) {
		return maxProjectileSpeed
	}
	return physics.MaxSpeed
}

// propel adds and removes no component, so that a system can call it during a query.
func (s *State) propel(e ecs.Entity, velocity physics.Vec3) {
	m := s.Motions.Get(e)
	m.Velocity, m.Asleep = velocity, false
	if stance := s.Stances.Get(e); stance != nil {
		*stance = Stance{Flying: stance.Flying}
	}
	if g := s.glides.Get(e); g != nil {
		m.Spin, g.Ticks = physics.Vec3{}, overtaken
	}
	s.sync(e)
}
