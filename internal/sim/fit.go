package sim

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// touch is the depth, in metres, up to which an overlap is only a resting contact.
const touch = 0.03

// fits reports whether an island, with its root moved to a pose, would be clear
// of every solid and every other traveler.
func (s *State) fits(island []ecs.Entity, root physics.Pose) bool {
	return s.fitsAmong(island, root, s.nobody)
}

// fitsMingling is fits with no regard for other travelers: walkers pass through each other, and are pushed out of a vehicle's way.
func (s *State) fitsMingling(island []ecs.Entity, root physics.Pose) bool {
	return s.fitsAmong(island, root, func([]ecs.Entity, func(physics.Vec3) bool) bool { return true })
}

func (s *State) fitsAmong(island []ecs.Entity, root physics.Pose, nobody func([]ecs.Entity, func(feet physics.Vec3) bool) bool) bool {
	transform := root.Mul(s.poseOf(island[0]).Inverse())
	for _, e := range island {
		m := s.Motions.Get(e)
		if m == nil || s.Identities.Get(e).Kind == KindItem || s.Attachments.Has(e) {
			continue
		}
		pose := transform.Mul(m.Pose())
		var fits bool
		if s.Travelers.Has(e) {
			fits = s.travelerFits(e, pose.Position, root.Rotation) && nobody(island, func(feet physics.Vec3) bool {
				apart := feet.Sub(pose.Position)
				return abs(apart.Y) < TravelerHeight && (physics.Vec3{X: apart.X, Z: apart.Z}).Length() < 2*TravelerRadius
			})
		} else {
			size := s.definition(e).Box
			fits = s.objectFits(s.Objects.Get(e), pose) && nobody(island, func(feet physics.Vec3) bool { return standsInBox(feet, pose, size) })
		}
		// A hitch is long enough to reach through a wall.
		if !fits || s.Identities.Get(e).Kind == KindVehicle && !s.noWallBetween(root.Position, pose.Position) {
			return false
		}
	}
	return true
}

func (s *State) travelerFits(e ecs.Entity, feet physics.Vec3, deck physics.Quat) bool {
	if seat := s.Seats.Get(e); seat != nil && s.Objects.Has(seat.Vehicle) {
		height := seatedHeight(s.definition(seat.Vehicle))
		return s.capsuleObstacle(physics.Pose{Position: feet, Rotation: deck}, seatedRadius, height, seat.Vehicle).IsZero()
	}
	return s.capsuleFits(feet)
}

// nobody reports whether no traveler outside the island is in the way.
func (s *State) nobody(island []ecs.Entity, inTheWay func(feet physics.Vec3) bool) bool {
	for table := range s.people.Tables() {
		motions, _ := s.people.Columns(table)
		for i, e := range table.Entities() {
			if inTheWay(motions[i].Position) && !slices.Contains(island, e) {
				return false
			}
		}
	}
	return true
}

// standsInBox tests a traveler as a column of overlapping spheres.
func standsInBox(feet physics.Vec3, box physics.Pose, size physics.Vec3) bool {
	for height := float32(TravelerRadius); height < TravelerHeight; height += TravelerRadius {
		if distanceToBox(feet.AddScaled(up, min(height, TravelerHeight-TravelerRadius)), box, size) < TravelerRadius {
			return true
		}
	}
	return false
}

func distanceToBox(point physics.Vec3, box physics.Pose, size physics.Vec3) float32 {
	local, half := box.ApplyInverse(point), size.Scale(0.5)
	return local.Sub(physics.Vec3{X: clamp(local.X, half.X), Y: clamp(local.Y, half.Y), Z: clamp(local.Z, half.Z)}).Length()
}

// objectFits tests an object of several parts by the box round them.
func (s *State) objectFits(o *Object, pose physics.Pose) bool {
	probe := o.shape
	if len(o.Definition.Parts) > 1 {
		probe = physics.Box(o.Definition.Box)
	}
	hit, ok := s.physics.Overlap(probe, pose, physics.Filter{})
	return !ok || hit.Depth <= touch
}

// capsuleFits reports whether a traveler can stand at feet.
func (s *State) capsuleFits(feet physics.Vec3) bool {
	upright := physics.Pose{Position: feet, Rotation: physics.IdentityQuat()}
	return s.capsuleObstacle(upright, TravelerRadius, TravelerHeight, ecs.Entity{}).IsZero()
}

// capsuleObstacle returns the solid deepest inside a capsule that stands on base.
func (s *State) capsuleObstacle(base physics.Pose, radius, height float32, except ecs.Entity) ecs.Entity {
	base.Position = base.Apply(up.Scale(height).Scale(0.5))
	hit, ok := s.physics.Overlap(physics.Capsule(radius, height), base, physics.Filter{Ignore: s.bodyOf(except)})
	if !ok || hit.Depth <= touch {
		return ecs.Entity{}
	}
	return s.entityOf(hit.Body)
}

// inSight reports whether no solid but except lies between two points.
func (s *State) inSight(from, to physics.Vec3, except ecs.Entity) bool {
	return s.unobstructed(from, to, physics.Filter{Ignore: s.bodyOf(except)})
}

func (s *State) noWallBetween(from, to physics.Vec3) bool {
	return s.unobstructed(from, to, physics.Filter{Kinds: physics.StaticBodies})
}

func (s *State) unobstructed(from, to physics.Vec3, filter physics.Filter) bool {
	_, hit := s.physics.CastRay(from, to.Sub(from), filter)
	return !hit
}
