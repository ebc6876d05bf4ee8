package deputy

import (
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/autopilot"
)

// resurveyRange is how far, in metres, an agent moves before the whole level is searched again.
const resurveyRange = 10

var walkerSize = physics.Vec3{X: 0.6, Y: 1.8, Z: 0.6}

// surroundings keeps the part of a level's scenery that is near, and the casts that are in the air.
type surroundings struct {
	level        *level.Level
	centre       physics.Vec3
	scenery      []*level.Object
	casts        []netcode.Cast
	fixed, loose []autopilot.Box // Kept for their memory.
}

func (s *surroundings) survey(v *netcode.View) {
	at := v.Self.Pose.Position
	if s.level == v.Level && at.Sub(s.centre).Length() < resurveyRange {
		return
	}
	s.level, s.centre, s.scenery = v.Level, at, s.scenery[:0]
	for i := range v.Level.Objects {
		o := &v.Level.Objects[i]
		if box := (autopilot.Box{Pose: o.Pose, Size: o.Box}); isStatic(o) && box.Gap(at) < nearRange+resurveyRange {
			s.scenery = append(s.scenery, o)
		}
	}
}

// expect needs no limit of its own: a room has few casts waiting, and each ends in an impact.
func (s *surroundings) expect(cast netcode.Cast) { s.casts = append(s.casts, cast) }

func (s *surroundings) forget(cast uint64) {
	s.casts = slices.DeleteFunc(s.casts, func(c netcode.Cast) bool { return c.Number == cast })
}

func (s *surroundings) coming(near physics.Vec3) (brushes []level.Brush) {
	for _, cast := range s.casts {
		if skill := s.level.Skill(cast.Skill); skill != nil && cast.At.Sub(near).Length() < autopilot.Sight+skill.Brush.Radius {
			brush := skill.Brush
			brush.X, brush.Z = cast.At.X, cast.At.Z
			brushes = append(brushes, brush)
		}
	}
	return brushes
}

func isStatic(o *level.Object) bool {
	return o.Mass == 0 && o.Path == nil && o.Door == nil && o.Item == nil
}

// scene returns what the autopilot must know to drive a vehicle.
func (s *surroundings) scene(v *netcode.View, vehicle *netcode.Thing, now time.Duration) *autopilot.Scene {
	s.fixed, s.loose = s.fixed[:0], s.loose[:0]
	add := func(to *[]autopilot.Box, box autopilot.Box) {
		if box.Gap(vehicle.Pose.Position) < autopilot.Sight {
			*to = append(*to, box)
		}
	}
	for _, o := range s.scenery {
		if len(o.Parts) == 0 {
			add(&s.fixed, autopilot.Box{Pose: o.Pose, Size: o.Box})
		}
		for _, part := range o.Parts {
			add(&s.fixed, autopilot.Box{Pose: o.Pose.Mul(part.Pose), Size: part.Size})
		}
	}
	for i := range v.Things {
		switch t := &v.Things[i]; {
		case t == vehicle, t.Kind == sim.KindItem, t.Vehicle != 0, isOn(t, vehicle):
		case t.Kind == sim.KindScenery, isOn(vehicle, t):
			add(&s.fixed, boxOf(t))
		default:
			add(&s.loose, boxOf(t))
		}
	}
	scene := &autopilot.Scene{
		Now: now, Vehicle: vehicle.Object, Pose: vehicle.Pose, Speed: vehicle.Wheels.Speed, Sea: v.Level.Sea, Fixed: s.fixed, Loose: s.loose,
	}
	if v.Ground != nil {
		scene.Terrain, scene.Coming = v.Ground.Terrain(), s.coming(vehicle.Pose.Position)
	}
	return scene
}

// isOn reports whether a thing is over another's deck.
func isOn(t, deck *netcode.Thing) bool {
	if deck.Kind != sim.KindVehicle {
		return false
	}
	local, size := deck.Pose.ApplyInverse(t.Pose.Position), deck.Object.Box
	return local.Y > 0 && within(local.X, size.X/2) && within(local.Z, size.Z/2)
}

func boxOf(t *netcode.Thing) autopilot.Box {
	if t.Object == nil {
		centre := t.Pose.Position.Add(physics.Vec3{Y: walkerSize.Y / 2})
		return autopilot.Box{Pose: physics.Pose{Position: centre, Rotation: physics.IdentityQuat()}, Size: walkerSize, Velocity: t.Velocity}
	}
	return autopilot.Box{Pose: t.Pose, Size: t.Object.Box, Velocity: t.Velocity}
}
