package autopilot

import (
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// Sight is how far, in metres, a box can matter.
const Sight = 30

// Heights, in metres.
const (
	climb    = 0.35 // The highest edge that is floor, and not a wall.
	headroom = 1.5
	wading   = 0.4
)

// Box is something solid.
type Box struct {
	Pose           physics.Pose
	Size, Velocity physics.Vec3
}

// Scene is a vehicle and its surroundings at one moment.
type Scene struct {
	Now     time.Duration
	Vehicle *level.Object
	Pose    physics.Pose
	Speed   float32 // Forwards, over whatever it stands on.

	Terrain *physics.Terrain // May be nil.
	Sea     *level.Sea       // May be nil.
	// Coming has the brushes that have been cast, and are yet to change the terrain.
	Coming []level.Brush
	// Fixed boxes are floors or walls, by their height. Loose ones are all to be missed.
	Fixed, Loose []Box
}

// floor returns the height at which a wheel would be at a point, if it has come from another height.
// A raft's floor is the water. It is not sound where the vehicle cannot go.
func (s *Scene) floor(at physics.Vec3, from float32) (height float32, sound bool) {
	if s.Terrain != nil {
		height, sound = s.Terrain.Height(at.X, at.Z)
		height += s.comingRise(at)
	}
	for i := range s.Fixed {
		if top, ok := s.Fixed[i].top(at, 0); ok && top <= from+2*climb && (!sound || top > height) {
			height, sound = top, true
		}
	}
	switch {
	case s.Sea != nil && s.Vehicle.Vehicle.Drive == level.Water:
		return s.Sea.Level, !sound || height < s.Sea.Level
	case s.Sea != nil && height < s.Sea.Level-wading, !sound:
		return from, false
	default:
		return height, true
	}
}

// comingRise returns about how far the terrain is soon to rise at a point.
func (s *Scene) comingRise(at physics.Vec3) (rise float32) {
	for i := range s.Coming {
		b := &s.Coming[i]
		share := max(0, 1-physics.Vec3{X: at.X - b.X, Z: at.Z - b.Z}.LengthSquared()/(b.Radius*b.Radius))
		switch b.Kind {
		case level.Raise:
			rise += b.Amount * share * share
		case level.Crater, level.Lower:
			rise -= b.Amount * share * share
		case level.Flatten, level.Paint:
		}
	}
	return rise
}

// walled reports whether something fixed stands within a margin of a point on the floor.
func (s *Scene) walled(at physics.Vec3, margin float32) bool {
	for i := range s.Fixed {
		b := &s.Fixed[i]
		if top, ok := b.top(at, margin); ok && top > at.Y+climb && top-b.Size.Y < at.Y+headroom {
			return true
		}
	}
	return false
}

// top returns the height of the box's upper face above or below a point, if that is within a margin of its sides.
func (b *Box) top(at physics.Vec3, margin float32) (height float32, ok bool) {
	const leastUpright = 0.5
	up, offset := b.Pose.Rotation.Rotate(physics.Vec3{Y: 1}), flat(at.Sub(b.Pose.Position))
	if abs(up.Y) < leastUpright { // It lies on its side, and the ball round it stands in.
		radius := b.Size.Length() / 2
		return b.Pose.Position.Y + min(b.Size.X, b.Size.Z)/2, offset.Length() <= radius+margin
	}
	offset.Y = (sign(up.Y)*b.Size.Y/2 - offset.Dot(up)) / up.Y
	local := b.Pose.Rotation.Inverse().Rotate(offset)
	return b.Pose.Position.Y + offset.Y, abs(local.X) <= b.Size.X/2+margin && abs(local.Z) <= b.Size.Z/2+margin
}

// reach returns how far the box extends from its centre in a direction.
func (b *Box) reach(direction physics.Vec3) float32 {
	local := b.Pose.Rotation.Inverse().Rotate(direction)
	return (abs(local.X)*b.Size.X + abs(local.Y)*b.Size.Y + abs(local.Z)*b.Size.Z) / 2
}

// Gap returns the distance from the box to a point.
func (b *Box) Gap(point physics.Vec3) float32 {
	local := b.Pose.ApplyInverse(point)
	return physics.Vec3{X: max(0, abs(local.X)-b.Size.X/2), Y: max(0, abs(local.Y)-b.Size.Y/2), Z: max(0, abs(local.Z)-b.Size.Z/2)}.Length()
}
