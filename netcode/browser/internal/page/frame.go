// Package page puts what the client knows into the shapes that the page's
// TypeScript reads. It has no dependency on JavaScript, so it is tested natively.
package page

// A frame is a run of float64s, read by assets/client/src/core/frame.ts:
//
//	frame = things, own serial (0: none yet), gaze yaw, gaze pitch, thing...
//	thing = serial, position (3), rotation (4), velocity over its support (3),
//	        gaze yaw, gaze pitch, grounded, swimming, vehicle, seat, holder,
//	        locked, steer, wheel speed, drops (4)

import (
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// AppendFrame appends a view to frame.
func AppendFrame(frame []float64, view *netcode.View) []float64 {
	var self uint32
	if view.Self != nil {
		self = view.Self.Serial
	}
	frame = append(frame, float64(len(view.Things)), float64(self))
	frame = appendFloats(frame, view.Gaze.Yaw, view.Gaze.Pitch)
	for i := range view.Things {
		thing := &view.Things[i]
		p, q, v := thing.Pose.Position, thing.Pose.Rotation, ownVelocity(view, thing)
		frame = append(frame, float64(thing.Serial))
		frame = appendFloats(frame, p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, v.X, v.Y, v.Z, thing.Gaze.Yaw, thing.Gaze.Pitch)
		frame = append(frame, flag(thing.Grounded), flag(thing.Swimming), float64(thing.Vehicle), float64(thing.Seat), float64(thing.Holder))
		frame = append(frame, flag(thing.Wheels.Locked), float64(thing.Wheels.Steer), float64(thing.Wheels.Speed))
		frame = appendFloats(frame, thing.Wheels.Drop[:]...)
	}
	return frame
}

// ownVelocity leaves out the support's, or a traveler who stands on a moving
// cart would be drawn running.
func ownVelocity(view *netcode.View, thing *netcode.Thing) physics.Vec3 {
	if thing.Support != 0 {
		if support := view.Thing(thing.Support); support != nil {
			return thing.Velocity.Sub(support.Velocity)
		}
	}
	return thing.Velocity
}

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

func appendFloats(frame []float64, values ...float32) []float64 {
	for _, value := range values {
		frame = append(frame, float64(value))
	}
	return frame
}
