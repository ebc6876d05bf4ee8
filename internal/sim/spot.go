package sim

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// The distances between the places that are tried, in metres.
	spotPitch, finePitch = 0.8, 0.15
	// spiralRings of them, each way, hold the fullest room.
	spiralRings = 12
	// A floor is looked for from floorAbove over the expected height to floorBelow under it.
	floorAbove, floorBelow = 1, 3
	// flatness is the least height of a floor's normal: a slope of 45 degrees.
	flatness = 0.7
)

// spiral lists the points of a horizontal unit grid, the nearest to the origin first.
var spiral = func() (points []physics.Vec3) {
	for z := -spiralRings; z <= spiralRings; z++ {
		for x := -spiralRings; x <= spiralRings; x++ {
			points = append(points, physics.Vec3{X: float32(x), Z: float32(z)})
		}
	}
	slices.SortStableFunc(points, func(a, b physics.Vec3) int { return cmp.Compare(a.LengthSquared(), b.LengthSquared()) })
	return points
}()

// search says where to look for a free spot.
type search struct {
	// centre is the ground at the best spot, and yaw the heading at any.
	centre physics.Vec3
	yaw    float32
	pitch  float32
	// origin is ground from which no wall may hide the spot.
	origin physics.Vec3
	// front, if set, is the frame of a doorway that the spot must be setback in front of.
	front   *physics.Pose
	setback float32
	// anywhere waives the walls, and takes any floor however far below.
	anywhere bool
	// safe takes only ground on which a traveler can be left standing.
	safe bool
}

// findSpot returns a pose for the island's root at which all of it fits.
func (s *State) findSpot(island []ecs.Entity, q search) (physics.Pose, bool) {
	heading, clearance := physics.QuatFromYaw(q.yaw), s.clearance(island)
	for _, offset := range spiral {
		ground := q.centre.Add(heading.Rotate(offset.Scale(q.pitch)))
		if q.front != nil && q.front.ApplyInverse(ground).Z < q.setback {
			continue
		}
		pose := physics.Pose{Position: ground.AddScaled(up, clearance), Rotation: heading}
		if q.anywhere && !s.hasFloor(pose.Position) {
			continue
		}
		if !q.anywhere {
			floor, ok := s.floorAt(ground, island[0])
			if !ok || q.safe && !s.isSafe(floor) || !s.noWallBetween(q.origin.AddScaled(up, chestHeight), floor.Point.AddScaled(up, chestHeight)) {
				continue
			}
			pose = s.restingOn(floor, island[0], heading, clearance)
		}
		if s.fits(island, pose) {
			return pose, true
		}
	}
	return physics.Pose{}, false
}

// floorAt finds scenery or a raft to stand on or, if the root is a raft, water to float on.
func (s *State) floorAt(ground physics.Vec3, root ecs.Entity) (physics.Hit, bool) {
	hit, ok := s.physics.CastRay(ground.AddScaled(up, floorAbove), down.Scale(floorAbove+floorBelow), physics.Filter{})
	if sea := s.blueprint.Level.Sea; sea != nil && s.isRaft(root) && (!ok || hit.Point.Y < sea.Level) {
		return physics.Hit{Point: physics.Vec3{X: ground.X, Y: sea.Level, Z: ground.Z}, Normal: up}, true
	}
	// A raft that is put on land rests on its underside.
	if s.isRaft(root) {
		hit.Point.Y += s.definition(root).Box.Y
	}
	if !ok || hit.Distance <= 0 || hit.Normal.Y <= flatness {
		return hit, false
	}
	floor := s.entityOf(hit.Body)
	return hit, s.isFixture(floor) || s.isRaft(floor) && !s.isRaft(root)
}

// hasFloor reports whether there is anything to land on or in below a point.
func (s *State) hasFloor(point physics.Vec3) bool {
	return s.blueprint.Level.Sea != nil || s.hasFloorAbove(point, s.blueprint.bottom)
}

// hasFloorAbove is hasFloor for what lies no lower than a height.
func (s *State) hasFloorAbove(point physics.Vec3, lowest float32) bool {
	const headroom = 0.1
	if sea := s.blueprint.Level.Sea; sea != nil && sea.Level >= lowest {
		return true
	}
	_, ok := s.physics.CastRay(point.AddScaled(up, headroom), down.Scale(max(headroom, point.Y-lowest)), physics.Filter{})
	return ok
}

func (s *State) isRaft(e ecs.Entity) bool {
	o := s.Objects.Get(e)
	return o != nil && o.Definition.Vehicle != nil && o.Definition.Vehicle.Drive == level.Water
}

// restingOn returns the pose of a root on a floor: tilted with it, unless a traveler.
func (s *State) restingOn(floor physics.Hit, root ecs.Entity, heading physics.Quat, clearance float32) physics.Pose {
	if s.Travelers.Has(root) {
		// On a slope a capsule touches to one side of its feet.
		return physics.Pose{Position: floor.Point.AddScaled(up, TravelerRadius/floor.Normal.Y-TravelerRadius), Rotation: heading}
	}
	return physics.Pose{Position: floor.Point.AddScaled(floor.Normal, clearance), Rotation: physics.QuatBetween(up, floor.Normal).Mul(heading)}
}

// clearance returns how high above the ground an island's root rests.
func (s *State) clearance(island []ecs.Entity) float32 {
	switch root := island[0]; s.Identities.Get(root).Kind {
	case KindTraveler:
		return 0
	case KindVehicle:
		riders := 0
		for _, e := range island {
			if seat := s.Seats.Get(e); seat != nil && seat.Vehicle == root {
				riders++
			}
		}
		return restHeight(s.definition(root), loadedMass(s.definition(root), riders))
	default:
		return s.definition(root).Box.Scale(0.5).Y
	}
}

// tail returns how far an island reaches behind its root's centre.
func (s *State) tail(island []ecs.Entity) float32 {
	root, length := s.poseOf(island[0]), float32(TravelerRadius)
	for _, e := range island {
		if s.Identities.Get(e).Kind == KindVehicle {
			length = max(length, root.ApplyInverse(s.Motions.Get(e).Position).Z+s.definition(e).Box.Scale(0.5).Z)
		}
	}
	return length
}
