package physics

import (
	"math"

	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/solver"
)

// JointKind says how joined bodies may turn against each other.
type JointKind uint8

const (
	// Ball joints hold the origins of their frames together, and turn every way.
	Ball JointKind = iota
	// Hinge joints also keep their frames' Y axes in line, and turn about them.
	Hinge
	// Fixed joints hold their frames together altogether.
	Fixed
)

// JointSettings describe a new joint. Nothing in them depends on where the bodies are, so saved ones rebuild it.
//
// Joints have no motors and do not break. Frames that are apart are drawn together at up to 30 m/s, and do not keep
// that speed. Unless Collide is set, the wheels of one body do not stand on the other.
type JointSettings struct {
	Kind    JointKind
	A       BodyID // a dynamic body
	B       BodyID // a body of any kind, or null for the world
	FrameA  Pose   // in A's coordinates
	FrameB  Pose   // in B's coordinates, or the world's
	Collide bool   // whether A and B still collide with each other

	// Only a hinge may have the rest.
	Limited      bool    // whether its angle is kept from Lower to Upper
	Lower, Upper float32 // rad, from -π to π
	Friction     float32 // the most N·m with which it resists turning, and then holds still
	Damping      float32 // N·m for each rad/s
}

// AddJoint joins two bodies, and wakes them. If its frames are apart, it draws them together.
func (w *World) AddJoint(settings JointSettings) JointID {
	joint := rigid.Joint{Joint: settings.checked(), Collide: settings.Collide}
	joint.Bodies[0] = w.indexOfKind(settings.A, rigid.Dynamic, "JointSettings.A must be a dynamic body")
	if settings.B == settings.A {
		misuse("a body cannot be joined to itself")
	}
	if !settings.B.IsNull() {
		joint.Bodies[1] = w.index(settings.B)
		requireWithin("JointSettings.FrameB.Position", settings.FrameB.Position, maxSize)
	}
	h := w.joints.add(struct{}{})
	w.scene.AddJoint(h.index, joint)
	return JointID{h}
}

func (s *JointSettings) checked() solver.Joint {
	if s.Kind > Fixed {
		misuse("JointSettings.Kind must be Ball, Hinge or Fixed")
	}
	requireWithin("JointSettings.FrameA.Position", s.FrameA.Position, MaxDynamicSize)
	requireRange("JointSettings.Lower", s.Lower, -math.Pi, math.Pi)
	requireRange("JointSettings.Upper", s.Upper, s.Lower, math.Pi)
	requireRange("JointSettings.Friction", s.Friction, 0, maxForce)
	requireRange("JointSettings.Damping", s.Damping, 0, maxForce)
	if s.Kind != Hinge && (s.Limited || s.Friction != 0 || s.Damping != 0) {
		misuse("only a Hinge can have limits, Friction or Damping")
	}
	if !s.Limited && (s.Lower != 0 || s.Upper != 0) {
		misuse("JointSettings.Lower and Upper need Limited")
	}
	return solver.Joint{
		Kind: solver.JointKind(s.Kind), Frames: [2]Pose{checkedPose(s.FrameA), checkedPose(s.FrameB)},
		Limited: s.Limited, Lower: s.Lower, Upper: s.Upper, Friction: s.Friction, Damping: s.Damping,
	}
}

// RemoveJoint parts two bodies, and wakes them. Removing either body removes the joint too.
func (w *World) RemoveJoint(id JointID) {
	w.joints.get(id.handle)
	w.scene.RemoveJoint(id.handle.index)
	w.joints.remove(id.handle)
}

// HasJoint reports whether id names a joint that has not been removed.
func (w *World) HasJoint(id JointID) bool { return w.joints.has(id.handle) }

// JointAngle returns how far A's frame is turned about the Y axis of B's, from -π to π. Positive is to the left.
func (w *World) JointAngle(id JointID) float32 {
	w.joints.get(id.handle)
	a, b := w.scene.JointFrames(id.handle.index)
	return solver.Twist(a.Rotation, b.Rotation)
}
