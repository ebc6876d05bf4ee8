package sim

import (
	"cmp"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// Find returns the thing with a key, or the one that this room's level has under an id. It is zero if that is not here.
func (s *State) Find(name string) ecs.Entity {
	e := s.ByKey(name)
	if e.IsZero() {
		e = cmp.Or(s.ByKey(thingKey(name, s.room)), s.ByKey(sceneryKey(name, s.room)), s.ByKey(thingKey(name, FleetOf(s.room))))
	}
	if s.checkPresent(e) != nil {
		return ecs.Entity{}
	}
	return e
}

// PoseOf returns where a thing is: its centre, or a traveler's feet and heading. A carried item
// is where its holder is. It reports false if the thing is not here.
func (s *State) PoseOf(e ecs.Entity) (physics.Pose, bool) {
	if s.Motions.Has(e) {
		return s.poseOf(e), true
	}
	if held := s.Holdings.Get(e); held != nil {
		return s.PoseOf(held.By)
	}
	if o := s.Objects.Get(e); o != nil {
		return o.Definition.Pose, s.kind(e) == KindScenery
	}
	return physics.Pose{Rotation: physics.IdentityQuat()}, s.bodies.Has(e)
}

// VelocityOf returns a thing's velocity, which is zero for one that cannot move or is not here.
func (s *State) VelocityOf(e ecs.Entity) physics.Vec3 {
	if m := s.Motions.Get(e); m != nil {
		return m.Velocity
	}
	return physics.Vec3{}
}
