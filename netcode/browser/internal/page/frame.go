// Package page puts what the client knows into the shapes that the page's
// TypeScript reads. It has no dependency on JavaScript, so it is tested natively.
package page

// A frame is a run of float64s, read by assets/client/src/core/frame.ts:
//
//	frame   = rooms, openings, self, gaze yaw, gaze pitch, passed, room..., opening...
//	room    = handle, things, thing...
//	thing   = handle, position (3), rotation (4), velocity over its support (3),
//	          gaze yaw, gaze pitch, grounded, medium, vehicle, seat, holder,
//	          locked, steer, wheel speed, drops (4), count
//	opening = near doorway, far doorway, room beyond, live, behind, position (3), rotation (4)
//
// The first room is the traveler's. Rooms and things are named by handle, with 0
// for none, and doorways by their places in their levels. The medium adds 1 for a swimmer, 2 for a flyer and 4 for one who is limp.

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// Framer turns views into frames. What never changes about a room, a level or a
// thing is not in a frame: it is published as an event, before the first frame to need it.
type Framer struct {
	roster
	scenes   []*netcode.Scene
	openings []*netcode.Opening
	preview  *preview
}

// NewFramer returns a Framer that has described nothing.
func NewFramer(publish func(Object)) *Framer {
	return &Framer{roster: newRoster(publish)}
}

// Append appends a view to frame. It allocates only to describe something new.
func (f *Framer) Append(frame []float64, view *netcode.View) []float64 {
	view = f.preview.over(view)
	f.begin()
	f.gather(view)
	self := len(frame) + 2
	frame = append(frame, float64(len(f.scenes)), float64(len(f.openings)), 0)
	frame = append(appendFloats(frame, view.Gaze.Yaw, view.Gaze.Pitch), flag(view.Passed))
	for i, scene := range f.scenes {
		frame = f.appendScene(frame, scene)
		if i == 0 && view.Self != nil {
			frame[self] = handleOf(view.Self.Serial, scene, f.listed)
		}
	}
	for _, o := range f.openings {
		frame = append(frame, float64(placeOf(o.Near, view.Level)), float64(placeOf(o.Far, o.Beyond.Level)))
		frame = appendPose(append(frame, float64(f.room(o.Beyond)), flag(o.Live), flag(o.Behind)), o.Transform)
	}
	f.sweep()
	return frame
}

// gather lists each of the view's rooms once, and the openings that can be drawn.
func (f *Framer) gather(view *netcode.View) {
	f.scenes, f.openings = f.scenes[:0], f.openings[:0]
	if view.Room == "" {
		return
	}
	f.scenes = append(f.scenes, &view.Scene)
	for i := range view.Openings {
		o := &view.Openings[i]
		if placeOf(o.Near, view.Level) < 0 || placeOf(o.Far, o.Beyond.Level) < 0 {
			continue
		}
		f.openings = append(f.openings, o)
		switch at := slices.IndexFunc(f.scenes, func(s *netcode.Scene) bool { return nameOf(s) == nameOf(o.Beyond) }); {
		case at < 0:
			f.scenes = append(f.scenes, o.Beyond)
		case at > 0 && len(f.scenes[at].Things) == 0:
			f.scenes[at] = o.Beyond
		}
	}
}

func placeOf(doorway *level.Doorway, in *level.Level) int {
	if in == nil || doorway == nil {
		return -1
	}
	return slices.IndexFunc(in.Doorways, func(d level.Doorway) bool { return d.ID == doorway.ID })
}

func (f *Framer) appendScene(frame []float64, scene *netcode.Scene) []float64 {
	room := f.room(scene)
	f.noteGround(room, scene)
	frame = append(frame, float64(room), float64(len(scene.Things)))
	entries := f.list(scene)
	for i := range scene.Things {
		thing := &scene.Things[i]
		v := ownVelocity(scene, thing)
		frame = appendPose(append(frame, float64(entries[i].handle)), thing.Pose)
		frame = appendFloats(frame, v.X, v.Y, v.Z, thing.Gaze.Yaw, thing.Gaze.Pitch)
		frame = append(frame, flag(thing.Grounded), flag(thing.Swimming)+2*flag(thing.Flying)+4*flag(thing.Limp),
			handleOf(thing.Vehicle, scene, entries), float64(thing.Seat), handleOf(thing.Holder, scene, entries),
			flag(thing.Wheels.Locked), float64(thing.Wheels.Steer), float64(thing.Wheels.Speed))
		frame = append(appendFloats(frame, thing.Wheels.Drop[:]...), float64(thing.Count))
	}
	return frame
}

// handleOf returns the handle of a scene's thing, or 0. The entries are in the order of the things.
func handleOf(serial uint32, scene *netcode.Scene, entries []*entry) float64 {
	if serial == 0 {
		return 0
	}
	i, ok := slices.BinarySearchFunc(scene.Things, serial, func(t netcode.Thing, serial uint32) int { return cmp.Compare(t.Serial, serial) })
	if !ok {
		return 0
	}
	return float64(entries[i].handle)
}

// ownVelocity leaves out the support's, or a traveler who stands on a moving
// cart would be drawn running.
func ownVelocity(scene *netcode.Scene, thing *netcode.Thing) physics.Vec3 {
	if thing.Support != 0 {
		if support := scene.Thing(thing.Support); support != nil {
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

func appendPose(frame []float64, pose physics.Pose) []float64 {
	p, q := pose.Position, pose.Rotation
	return append(frame, float64(p.X), float64(p.Y), float64(p.Z), float64(q.X), float64(q.Y), float64(q.Z), float64(q.W))
}

func appendFloats(frame []float64, values ...float32) []float64 {
	for _, value := range values {
		frame = append(frame, float64(value))
	}
	return frame
}
