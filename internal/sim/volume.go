package sim

import (
	"cmp"
	"errors"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// The limits on a volume's sizes and radius, in metres.
	minVolumeSide, maxVolumeSide = 0.001, 10_000
	// tallestRider is more than any traveler measures, in any seat.
	tallestRider = 6
)

// Volume is a box of some full sizes, or else a ball, about a pose.
type Volume struct {
	Pose   physics.Pose
	Box    physics.Vec3
	Radius float32
}

// Bounds is a box along the world's axes.
type Bounds struct{ Min, Max physics.Vec3 }

// Overlap appends what a [Ray] could meet that is more than 1 mm into a volume, and the loose items that lie in it.
// It does not allocate if the list has room.
func (s *State) Overlap(v Volume, list []ecs.Entity) ([]ecs.Entity, error) {
	shape, err := v.shape()
	if err = cmp.Or(err, checkPose(v.Pose)); err != nil {
		return list, err
	}
	pose := turnedAs(v.Pose, physics.IdentityQuat())
	s.found.bodies = s.physics.Along(pose.Position, physics.Vec3{}, shape.Size().Length()/2, visible, s.found.bodies[:0])
	for _, id := range s.found.bodies {
		e := s.entityOf(id)
		at, _ := s.PoseOf(e)
		if other, at := s.shapeAt(e, at); shape.Overlaps(pose, other, at) {
			list = append(list, e)
		}
	}
	s.people.Each(func(e ecs.Entity, m *Motion, _ *Prompt) {
		if s.overlapsTraveler(shape, pose, e, m.Position) {
			list = append(list, e)
		}
	})
	s.looseItems.Each(func(e ecs.Entity, _ *item, m *Motion) {
		if distanceToBox(m.Position, pose, v.Box) <= v.Radius {
			list = append(list, e)
		}
	})
	return list, nil
}

func (v *Volume) shape() (physics.Shape, error) {
	side := func(name string, length float32) error { return checkRange(name, length, minVolumeSide, maxVolumeSide) }
	switch {
	case (v.Box == physics.Vec3{}) == (v.Radius == 0):
		return physics.Shape{}, errors.New("a volume needs either a box or a radius")
	case v.Radius != 0:
		if err := side("radius", v.Radius); err != nil {
			return physics.Shape{}, err
		}
		return physics.Sphere(v.Radius), nil
	}
	if err := cmp.Or(side("box's width", v.Box.X), side("box's height", v.Box.Y), side("box's length", v.Box.Z)); err != nil {
		return physics.Shape{}, err
	}
	return physics.Box(v.Box), nil
}

func (s *State) overlapsTraveler(shape physics.Shape, pose physics.Pose, traveler ecs.Entity, feet physics.Vec3) bool {
	if distanceToBox(feet, pose, shape.Size()) > tallestRider {
		return false
	}
	capsule, at := s.shapeAt(traveler, physics.Pose{Position: feet})
	return shape.Overlaps(pose, capsule, at)
}

// Bounds returns the least box that holds a thing's real shape as it is turned, and if asked those of all its children.
func (s *State) Bounds(e ecs.Entity, withChildren bool) (Bounds, error) {
	if err := s.checkPresent(e); err != nil {
		return Bounds{}, err
	}
	b := s.ownBounds(e)
	if withChildren {
		for child := range s.childOf.Sources(e) {
			c, _ := s.Bounds(child, true)
			b.Min = physics.Vec3{X: min(b.Min.X, c.Min.X), Y: min(b.Min.Y, c.Min.Y), Z: min(b.Min.Z, c.Min.Z)}
			b.Max = physics.Vec3{X: max(b.Max.X, c.Max.X), Y: max(b.Max.Y, c.Max.Y), Z: max(b.Max.Z, c.Max.Z)}
		}
	}
	return b, nil
}

func (s *State) ownBounds(e ecs.Entity) (b Bounds) {
	pose, _ := s.PoseOf(e)
	shape, pose := s.shapeAt(e, pose)
	if s.kind(e) == KindItem {
		// It collides as nothing, and may be drawn as a mere point.
		var err error
		if shape, err = s.definition(e).Shape(); err != nil {
			return Bounds{pose.Position, pose.Position}
		}
	}
	b.Min, b.Max = shape.Bounds(pose)
	return b
}
