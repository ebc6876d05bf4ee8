package sim

import (
	"errors"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// ErrTooWide means that an island does not fit between a doorway's posts.
var ErrTooWide = errors.New("it is too wide for the doorway")

// InFront returns how far e is in front of a doorway's plane, or behind it if negative.
func (s *State) InFront(e ecs.Entity, doorway int) float32 {
	return s.blueprint.Level.Doorways[doorway].Frame().ApplyInverse(s.Motions.Get(e).Position).Z
}

// Footing returns the ground under an island's root, and its heading.
func (s *State) Footing(island []ecs.Entity) (ground physics.Vec3, yaw float32) {
	pose := s.poseOf(island[0])
	return pose.Position.AddScaled(down, s.clearance(island)), pose.Rotation.Yaw()
}

// Breadth returns how wide an opening an island needs, with its trailers in line.
// A load counts as it lies on the vehicle nearest to it, and riders can duck.
func (s *State) Breadth(island []ecs.Entity) (breadth float32) {
	for _, e := range island {
		switch s.Identities.Get(e).Kind {
		case KindVehicle:
			breadth = max(breadth, s.definition(e).Box.X)
		case KindCargo:
			if s.Attachments.Has(e) {
				continue
			}
			pose, half := s.deckNearest(island, e).Inverse().Mul(s.Motions.Get(e).Pose()), s.definition(e).Box.Scale(0.5)
			across := pose.Rotation.Inverse().Rotate(physics.Vec3{X: 1})
			extent := physics.Vec3{X: abs(across.X), Y: abs(across.Y), Z: abs(across.Z)}.Dot(half)
			breadth = max(breadth, 2*(abs(pose.Position.X)+extent))
		case KindTraveler:
			breadth = max(breadth, 2*TravelerRadius)
		case KindItem, KindScenery, KindProp, KindProjectile, KindGrave:
		}
	}
	return breadth
}

func (s *State) deckNearest(island []ecs.Entity, load ecs.Entity) physics.Pose {
	at, deck := s.Motions.Get(load).Position, s.poseOf(island[0])
	for _, e := range island {
		if m := s.Motions.Get(e); s.Identities.Get(e).Kind == KindVehicle && m.Position.Sub(at).Length() < deck.Position.Sub(at).Length() {
			deck = m.Pose()
		}
	}
	return deck
}

// throughAperture returns where an island comes out of a doorway: at the exact image of
// its pose if that is free, and otherwise a small step aside, which is hardly seen.
func (s *State) throughAperture(island []ecs.Entity, image physics.Pose, q search) (physics.Pose, bool) {
	// One that had to wait past the plane comes out farther in, but never beyond a wall.
	late := q.front.ApplyInverse(image.Position).Z > 1
	inSight := !late || s.noWallBetween(q.origin.AddScaled(up, chestHeight), image.Position.AddScaled(up, chestHeight-s.clearance(island)))
	if inSight && s.fitsMingling(island, image) && s.hasFloorAbove(image.Position, q.origin.Y-floorBelow) {
		return image, true
	}
	q.centre, q.yaw, q.pitch = image.Position.AddScaled(down, s.clearance(island)), image.Rotation.Yaw(), finePitch
	return s.findSpot(island, q)
}
