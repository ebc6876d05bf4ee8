package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// shorePitch, in metres, spreads a search over 38 m each way.
const shorePitch = 4 * spotPitch

// safeSpot looks for safe ground at a traveler's own height, then below them, then by the spawn.
func (s *State) safeSpot(island []ecs.Entity) physics.Pose {
	pose := s.poseOf(island[0])
	feet := s.unburied(pose.Position)
	for _, centre := range [...]physics.Vec3{feet, s.surfaceBelow(feet), s.unburied(s.blueprint.Level.Spawn.Position)} {
		for _, pitch := range [...]float32{spotPitch, shorePitch} {
			if spot, ok := s.findSpot(island, search{origin: centre, centre: centre, yaw: pose.Rotation.Yaw(), pitch: pitch, safe: true}); ok {
				return spot
			}
		}
	}
	// A world may have no such ground, and start its travelers on a raft.
	return s.spotAtSpawn(island)
}

// surfaceBelow returns the still ground or the water under a point, or else the point.
func (s *State) surfaceBelow(point physics.Vec3) physics.Vec3 {
	drop := down.Scale(max(touch, point.Y-s.blueprint.bottom))
	hit, ok := s.physics.CastRay(point.AddScaled(up, touch), drop, physics.Filter{Kinds: physics.StaticBodies})
	if sea := s.blueprint.Level.Sea; sea != nil && (!ok || hit.Point.Y < sea.Level) {
		point.Y = sea.Level
	} else if ok {
		point = hit.Point
	}
	return point
}

// isSafe reports whether a floor stays where it is, is under no more water than
// a step is high, and is never swept by an object on a path.
func (s *State) isSafe(floor physics.Hit) bool {
	world := s.blueprint.Level
	if s.canMove(s.entityOf(floor.Body)) || world.Sea != nil && floor.Point.Y+stepHeight < world.Sea.Level {
		return false
	}
	for i := range world.Objects {
		if o := &world.Objects[i]; o.Path != nil && sweeps(o, floor.Point) {
			return false
		}
	}
	return true
}

func (s *State) canMove(floor ecs.Entity) bool {
	return s.Motions.Has(floor) && (s.kind(floor) != KindProp || s.definition(floor).Kinematic || s.Attachments.Has(floor))
}

// sweeps reports whether the box round an object, somewhere on its path, meets the
// box round a traveler. Along each of the object's axes they overlap for one stretch
// of the path, so they meet if the three stretches do.
func sweeps(o *level.Object, feet physics.Vec3) bool {
	toLocal := o.Pose.Rotation.Inverse()
	centre := axesOf(o.Pose.ApplyInverse(feet.AddScaled(up, TravelerHeight/2)))
	travel := axesOf(toLocal.Rotate(o.Path.To.Sub(o.Pose.Position)))
	spine := axesOf(toLocal.Rotate(up.Scale(TravelerHeight/2 - TravelerRadius)))
	first, last := float32(0), float32(1)
	for axis, half := range axesOf(o.Box.Scale(0.5)) {
		extent := half + abs(spine[axis]) + (TravelerRadius + touch)
		if travel[axis] != 0 {
			a, b := (centre[axis]-extent)/travel[axis], (centre[axis]+extent)/travel[axis]
			first, last = max(first, min(a, b)), min(last, max(a, b))
		} else if abs(centre[axis]) > extent {
			return false
		}
	}
	return first <= last
}

func axesOf(v physics.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }
