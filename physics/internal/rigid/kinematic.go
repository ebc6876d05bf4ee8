package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// A target is the pose that a kinematic body must have, to the bit, after the next tick.
type target struct {
	body int32
	pose geom.Pose
}

// MoveTo gives a kinematic body the velocity and spin that take it to a pose in the next Step.
func (s *Scene) MoveTo(body int32, pose geom.Pose) {
	b, t := &s.Bodies[body], &s.Traits[body]
	if s.Asleep(body) && pose == s.Pose(body) {
		return
	}
	s.Wake(body)
	b.Velocity, b.Spin = pose.Position.Sub(b.Box.Center).Scale(tuning.TickRate), geom.Vec3{}
	if pose.Rotation != b.Rotation {
		turn := pose.Rotation.Mul(b.Rotation.Inverse())
		axis := geom.V(turn.X, turn.Y, turn.Z)
		halfAngle := geom.CopySign(geom.Atan2(axis.Length(), geom.Abs(turn.W)), turn.W)
		b.Spin = axis.Normalized().Scale(geom.Mul(halfAngle, 2*tuning.TickRate))
	}
	if t.target == 0 {
		s.targets = append(s.targets, target{})
		t.target = int32(len(s.targets))
	}
	s.targets[t.target-1] = target{body, pose}
	s.refresh(body)
}

func (s *Scene) dropTarget(body int32) {
	place := s.Traits[body].target
	if place == 0 {
		return
	}
	last := s.targets[len(s.targets)-1]
	s.targets[place-1], s.Traits[last.body].target = last, place
	s.targets, s.Traits[body].target = s.targets[:len(s.targets)-1], 0
}

func (s *Scene) reachTargets() {
	for _, t := range s.targets {
		b := &s.Bodies[t.body]
		b.Box.Center, b.Rotation, s.Traits[t.body].target = t.pose.Position, t.pose.Rotation, 0
	}
	s.targets = s.targets[:0]
}
