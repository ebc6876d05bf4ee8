package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/solver"
)

// Joint holds two bodies together. It is in a list of each.
type Joint struct {
	solver.Joint
	Bodies  [2]int32 // A, which is dynamic, and B, which is 0 for the world
	Collide bool
	next    [2]int32
}

func (j *Joint) other(body int32) int32 { return j.Bodies[0] ^ j.Bodies[1] ^ body }

func (j *Joint) after(body int32) *int32 {
	if j.Bodies[0] == body {
		return &j.next[0]
	}
	return &j.next[1]
}

// AddJoint puts a joint in a free place, or in the one after the last. Joints are numbered from 1 by the caller.
func (s *Scene) AddJoint(index int32, joint Joint) {
	if int(index) == len(s.Joints) {
		s.Joints = append(s.Joints, Joint{})
		s.stirredJoints.reserve(int(index))
	}
	s.wakeJoined(joint.Bodies[0])
	s.wakeJoined(joint.Bodies[1])
	for side, body := range joint.Bodies {
		if body != 0 {
			joint.next[side], s.Traits[body].firstJoint = s.Traits[body].firstJoint, index
		}
	}
	s.Joints[index] = joint
	s.stirredJoints.put(index, true)
	s.Reserve()
	if pair := s.pairBetween(joint.Bodies[0], joint.Bodies[1]); pair != 0 && !joint.Collide {
		s.unpair(pair)
	}
}

// RemoveJoint frees a joint's place.
func (s *Scene) RemoveJoint(index int32) {
	joint := &s.Joints[index]
	a, b := joint.Bodies[0], joint.Bodies[1]
	s.KeepAwake(a)
	for _, body := range joint.Bodies {
		if body == 0 {
			continue
		}
		link := &s.Traits[body].firstJoint
		for *link != index {
			link = s.Joints[*link].after(body)
		}
		*link = *joint.after(body)
		s.wakeJoined(body)
	}
	*joint = Joint{}
	s.stirredJoints.put(index, false)
	if b != 0 && s.Traits[a].padded.Overlaps(&s.Traits[b].padded) && s.pairBetween(a, b) == 0 && s.collides(a, b) {
		s.pair(a, b)
	}
}

func (s *Scene) wakeJoined(body int32) {
	if s.Traits[body].Kind == Dynamic {
		s.KeepAwake(body)
	}
}

// FirstJoint returns one of a body's joints, or 0.
func (s *Scene) FirstJoint(body int32) int32 { return s.Traits[body].firstJoint }

func (s *Scene) jointsOf(body int32) func(yield func(*Joint) bool) {
	return func(yield func(*Joint) bool) {
		for index := s.Traits[body].firstJoint; index != 0 && yield(&s.Joints[index]); {
			index = *s.Joints[index].after(body)
		}
	}
}

// collides reports whether two bodies, one of them dynamic, are allowed a pair.
func (s *Scene) collides(a, b int32) bool {
	if s.Traits[a].Kind != Dynamic { // a wall may hold any number of joints
		a, b = b, a
	}
	for joint := range s.jointsOf(a) {
		if joint.other(a) == b && !joint.Collide {
			return false
		}
	}
	return s.mayPair(a, b)
}

// JointFrames returns where the two ends of a joint are.
func (s *Scene) JointFrames(index int32) (a, b geom.Pose) {
	joint := &s.Joints[index]
	return s.Pose(joint.Bodies[0]).Mul(joint.Frames[0]), s.anchor(joint.Bodies[1]).Mul(joint.Frames[1])
}

// anchor returns the pose of a body, or of the world.
func (s *Scene) anchor(body int32) geom.Pose {
	if body == 0 {
		return geom.Pose{Rotation: geom.Identity()}
	}
	return s.Pose(body)
}

func (s *Scene) queueJoints() {
	for index := range s.stirredJoints.all {
		joint := &s.Joints[index]
		if a, b := joint.Bodies[0], joint.Bodies[1]; s.Traits[a].motion != 0 {
			s.solver.Joints = append(s.solver.Joints, solver.Link{
				Joint: &joint.Joint, Motions: [2]int32{s.Traits[a].motion, s.Traits[b].motion}, Poses: [2]geom.Pose{s.Pose(a), s.anchor(b)},
			})
		}
	}
}
