package sim

import (
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// maxReach is the farthest from the origin that a verb puts anything, in metres: all that a snapshot can say.
const maxReach = 1e6

// ErrNoSuchThing means that a verb was given a thing that is not in the room.
var ErrNoSuchThing = errors.New("there is no such thing here: it has left or been destroyed, or never was")

// checkPresent refuses a dead handle.
func (s *State) checkPresent(e ecs.Entity) error {
	if id := s.Identities.Get(e); id == nil || id.Kind == KindGrave {
		return ErrNoSuchThing
	}
	return nil
}

// checkChangeable also refuses what every client builds for itself from the level, and an item in someone's hands.
func (s *State) checkChangeable(e ecs.Entity) error {
	switch err := s.checkPresent(e); {
	case err != nil:
		return err
	case s.KeyOf(e) == TerrainKey:
		return errors.New("the terrain belongs to the engine: edit it with a brush")
	case s.paths.Has(e):
		return fmt.Errorf(`%s belongs to the engine, which moves doors and platforms itself: for one that the game moves, use "kinematic": true`, s.KeyOf(e))
	case s.kind(e) == KindScenery:
		return fmt.Errorf(`%s is fixed scenery, which belongs to the engine: give it "kinematic": true in the world`, s.KeyOf(e))
	case !s.Motions.Has(e):
		return fmt.Errorf("%s is an item that a traveler carries", s.KeyOf(e))
	}
	return nil
}

func (s *State) checkSettled(e ecs.Entity) error {
	if s.OnHold(e) {
		return fmt.Errorf("%s is on hold while a commit changes it: try again on a later tick", s.KeyOf(e))
	}
	return nil
}

func (s *State) checkKind(e ecs.Entity, want Kind, noun string) error {
	if err := s.checkPresent(e); err != nil {
		return fmt.Errorf("the %s: %w", noun, err)
	}
	if s.kind(e) != want {
		return fmt.Errorf("%s is not a %s", s.KeyOf(e), noun)
	}
	return nil
}

func (s *State) kind(e ecs.Entity) Kind { return s.Identities.Get(e).Kind }

func checkLength(name string, v physics.Vec3, most float32, unit string) error {
	if !within(v, most) {
		return fmt.Errorf("the %s (%g, %g, %g) must be finite and within %.0f %s", name, v.X, v.Y, v.Z, most, unit)
	}
	return nil
}

func checkRange(name string, v, least, most float32) error {
	if inRange := v >= least && v <= most; !inRange {
		return fmt.Errorf("the %s is %g, and must be from %g to %g", name, v, least, most)
	}
	return nil
}

// checkPose takes a rotation of length 1, or the zero one.
func checkPose(pose physics.Pose) error {
	q := pose.Rotation
	if whole := abs(q.Dot(q)-1) < 0.01; !whole && q != (physics.Quat{}) {
		return fmt.Errorf("the rotation (%g, %g, %g, %g) must have length 1", q.X, q.Y, q.Z, q.W)
	}
	return checkLength("position", pose.Position, maxReach, "m")
}

// turnedAs gives a checked pose another rotation if it has none.
func turnedAs(pose physics.Pose, otherwise physics.Quat) physics.Pose {
	if pose.Rotation == (physics.Quat{}) {
		pose.Rotation = otherwise
	} else {
		pose.Rotation = pose.Rotation.Normalized()
	}
	return pose
}
