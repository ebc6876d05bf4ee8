package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// lineageOf returns the head of a child's family, and the child's pose in its frame. In a
// prediction the head may be a child itself, whose parent the client was not told of.
func (s *State) lineageOf(e ecs.Entity) (head ecs.Entity, local physics.Pose, ok bool) {
	for range maxGenerations {
		a, m := s.Attachments.Get(e), s.mounts.Get(e)
		if a == nil || m == nil || !s.World.Alive(a.Parent) {
			break
		}
		if e = a.Parent; ok {
			local = physics.Pose(*m).Mul(local)
		} else {
			local, ok = physics.Pose(*m), true
		}
	}
	return e, local, ok
}

// steerChildren has solid children arrive with their parents, so that they push and carry on the way.
func (s *State) steerChildren() {
	s.attached.Each(func(e ecs.Entity, _ *Attached, _ *mount) {
		if b := s.bodies.Get(e); b != nil && b.role == roleDriven {
			if head, local, ok := s.lineageOf(e); ok {
				s.physics.MoveKinematic(b.id, s.poseAfterStep(head).Mul(local))
			}
		}
	})
}

// poseAfterStep returns where this step will leave something that nothing pushes.
func (s *State) poseAfterStep(e ecs.Entity) physics.Pose {
	if p := s.paths.Get(e); p != nil {
		return s.poseAt(e, p.object, s.Tick)
	}
	pose, _ := s.PoseOf(e)
	if !s.glides.Has(e) {
		pose.Position = pose.Position.AddScaled(s.VelocityOf(e), physics.TickSeconds)
	}
	return pose
}

// placeChildren has the children that the physics does not move follow their parents.
func (s *State) placeChildren() {
	s.attached.Each(func(e ecs.Entity, a *Attached, _ *mount) {
		if b := s.bodies.Get(e); b != nil && b.role != roleDriven {
			s.place(e)
		}
		s.drawWithParent(e, a)
	})
}

// placeFamily is placeChildren for all of one family that has been moved between steps.
func (s *State) placeFamily(e ecs.Entity) {
	if a := s.Attachments.Get(e); a != nil {
		s.place(e)
		s.drawWithParent(e, a)
	}
	for child := range s.childOf.Sources(e) {
		s.placeFamily(child)
	}
}

// place puts a child where its family has it. One that is there already is left asleep.
func (s *State) place(e ecs.Entity) {
	head, local, ok := s.lineageOf(e)
	if !ok {
		return
	}
	frame, _ := s.PoseOf(head)
	pose := frame.Mul(local)
	placed := Motion{Position: pose.Position, Rotation: pose.Rotation}
	if carrier := s.Motions.Get(head); carrier != nil {
		placed.Velocity, placed.Spin = carrier.velocityAt(pose.Position), carrier.Spin
	}
	m := s.Motions.Get(e)
	if placed.Asleep = m.Asleep; placed != *m {
		*m = placed
		m.Asleep = false
		s.sync(e)
	}
}

// drawWithParent has clients draw a child in its parent's frame. A solid one
// at rest is sent in the world's, since only then will they predict against it.
func (s *State) drawWithParent(e ecs.Entity, a *Attached) {
	var by ecs.Entity
	if parent := s.Motions.Get(a.Parent); parent != nil && (!a.Solid || !parent.isStill()) {
		by = a.Parent
	}
	if c := s.Carriers.Get(e); c != nil && c.By != by {
		c.By = by
		s.noteChange(e)
	}
}
