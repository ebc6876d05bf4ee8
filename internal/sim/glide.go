package sim

import (
	"cmp"
	"fmt"
	"math"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// maxGlideSeconds is the longest that a move takes.
	maxGlideSeconds = 24 * 60 * 60
	// overtaken stands for the ticks of a glide that a push has ended. The next step removes it.
	overtaken = math.MaxUint32
)

// glide is a move under way. A child's is in its parent's frame.
type glide struct {
	Position physics.Vec3 `field:"position"`
	Rotation physics.Quat `field:"rotation"`
	// Ticks are those that are left. At 0 the next step stops the body, and ends the glide.
	Ticks uint32 `field:"ticks"`
}

// Move takes a prop or a child to a pose at a steady speed, pushing and carrying what it touches, or in no
// time puts it there. A child's pose is in its parent's frame. The zero rotation keeps the one that it has.
func (s *State) Move(e ecs.Entity, to physics.Pose, seconds float32) error {
	if err := cmp.Or(s.checkChangeable(e), checkPose(to), checkRange("time in seconds", seconds, 0, maxGlideSeconds)); err != nil {
		return err
	}
	if s.Attachments.Has(e) && !within(to.Position, maxOffset) {
		return checkLength("offset from the parent", to.Position, maxOffset, "m")
	}
	from, ticks := s.ownPose(e), uint32(math.Ceil(float64(seconds)*physics.TickRate*(1-1e-6)))
	if err := s.checkMove(e, to.Position.Sub(from.Position).Length(), ticks); err != nil {
		return err
	}
	defer s.tape.begin(callMove).thing(e).pose(to).floats(seconds).end()
	if to = turnedAs(to, from.Rotation); ticks == 0 {
		s.put(e, to)
		return nil
	}
	s.glides.Set(e, glide{to.Position, to.Rotation, ticks})
	s.noteChange(e)
	return nil
}

func (s *State) checkMove(e ecs.Entity, distance float32, ticks uint32) error {
	switch child := s.Attachments.Has(e); {
	case !child && s.kind(e) != KindProp:
		return fmt.Errorf("%s is moved by the physics: teleport or push it", s.KeyOf(e))
	case ticks > 0 && !child && !s.isMovedByPhysics(e, s.bodies.Get(e)):
		return fmt.Errorf("%s is static, and can only be moved in no time: make it kinematic, and no mesh", s.KeyOf(e))
	case ticks > 0 && distance*physics.TickRate > physics.MaxSpeed*float32(ticks):
		return fmt.Errorf("%s would move faster than %d m/s: allow more time, or none", s.KeyOf(e), physics.MaxSpeed)
	}
	return nil
}

// ownPose returns a thing's pose in its parent's frame, or else in the world.
func (s *State) ownPose(e ecs.Entity) physics.Pose {
	if m := s.mounts.Get(e); m != nil {
		return physics.Pose(*m)
	}
	return s.poseOf(e)
}

// put gives a prop or a child its own pose at once, and stops it.
func (s *State) put(e ecs.Entity, pose physics.Pose) {
	s.glides.Remove(e)
	if m := s.mounts.Get(e); m != nil {
		*m = mount(pose)
		s.noteChange(e)
	} else {
		*s.Motions.Get(e) = Motion{Position: pose.Position, Rotation: pose.Rotation}
		s.sync(e)
	}
	s.placeFamily(e)
}

// advanceGlides publishes where a glide will take each prop before the physics does, for its children to follow.
func (s *State) advanceGlides() {
	s.chosen = s.chosen[:0]
	s.gliding.Each(func(e ecs.Entity, g *glide, m *Motion) {
		pose := s.ownPose(e)
		switch g.Ticks {
		case overtaken:
			s.chosen = append(s.chosen, e)
			return
		case 0:
			s.chosen, m.Velocity = append(s.chosen, e), physics.Vec3{}
		default:
			pose = g.advance(pose)
		}
		if local := s.mounts.Get(e); local != nil {
			*local = mount(pose)
		} else if b := s.bodies.Get(e); b != nil && b.role != roleAuthored && s.isMovedByPhysics(e, b) {
			s.physics.MoveKinematic(b.id, pose)
			m.Position, m.Rotation = pose.Position, pose.Rotation
		}
		s.noteChange(e)
	})
	for _, e := range s.chosen {
		s.glides.Remove(e)
	}
}

func (g *glide) advance(from physics.Pose) physics.Pose {
	share := 1 / float32(g.Ticks)
	if g.Ticks--; g.Ticks == 0 {
		return physics.Pose{Position: g.Position, Rotation: g.Rotation}
	}
	return physics.Pose{Position: from.Position.Lerp(g.Position, share), Rotation: turnToward(from.Rotation, g.Rotation, share)}
}

// turnToward takes a share of the shortest turn. Nlerp would take too little of a large one.
func turnToward(from, to physics.Quat, share float32) physics.Quat {
	if from == to {
		return to
	}
	turn := to.Mul(from.Inverse())
	axis := physics.Vec3{X: turn.X, Y: turn.Y, Z: turn.Z}
	if turn.W < 0 {
		axis = axis.Neg()
	}
	angle := float32(2 * physics.Atan2(axis.Length(), abs(turn.W)))
	return physics.QuatFromAxisAngle(axis.Normalized(), float32(angle*share)).Mul(from).Normalized()
}
