package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// A seated rider is a little slimmer than a walker, so that a seat at the
	// deck's edge can scrape along a wall.
	seatedRadius = 0.25
	// crown is how far a head reaches above the eyes.
	crown = 0.2
	// uprightness is the least height of the deck's normal at which riders stay on.
	uprightness = 0.5
	// knockSpeed, in m/s, is how fast a loose body must hit a rider to unseat them.
	knockSpeed = 3
)

// knockRidersOff unseats those whose cart has tipped, or who have hit something.
func (s *State) knockRidersOff() {
	s.chosen = s.chosen[:0]
	s.seated.Each(func(e ecs.Entity, seat *Seated, m *Motion, _ *Gaze) {
		if !s.isUpright(seat.Vehicle) || s.knocks(s.seatObstacle(seat.Vehicle, m.Position), m) || s.skippedScenery(e, seat.Vehicle) {
			s.chosen = append(s.chosen, e)
		}
	})
	for _, e := range s.chosen {
		// From where they were, which is on the near side of whatever they met.
		s.leaveSeat(e, s.trails.Get(e).from, physics.Vec3{})
	}
}

// skippedScenery reports whether a fast rider's last step took them right through something.
func (s *State) skippedScenery(rider, cart ecs.Entity) bool {
	from, height := s.trails.Get(rider).from, seatedHeight(s.definition(cart))
	step, deck := s.Motions.Get(rider).Position.Sub(from), s.Motions.Get(cart).Rotation
	if step.Length() < seatedRadius {
		return false
	}
	middle := physics.Pose{Position: from.AddScaled(deck.Rotate(up).Scale(0.5), height), Rotation: deck}
	// Slimmer by as much as an overlap may be.
	_, hit := s.physics.Sweep(physics.Capsule(seatedRadius-touch, height-2*touch), middle, step, physics.Filter{Kinds: physics.StaticBodies})
	return hit
}

func (s *State) isUpright(cart ecs.Entity) bool {
	return s.Motions.Get(cart).Rotation.Rotate(up).Y >= uprightness
}

// seatObstacle returns what a rider on the seat at point would be inside, if anything.
func (s *State) seatObstacle(cart ecs.Entity, point physics.Vec3) ecs.Entity {
	base := physics.Pose{Position: point, Rotation: s.Motions.Get(cart).Rotation}
	return s.capsuleObstacle(base, seatedRadius, seatedHeight(s.definition(cart)), cart)
}

func seatedHeight(cart *level.Object) float32 {
	return max(cart.Vehicle.EyeHeight+crown, 2*seatedRadius)
}

// knocks reports whether an obstacle unseats a rider. Cargo that only slides against them does not.
func (s *State) knocks(obstacle ecs.Entity, rider *Motion) bool {
	if obstacle.IsZero() {
		return false
	}
	return s.isFixture(obstacle) ||
		s.Motions.Get(obstacle).velocityAt(rider.Position).Sub(rider.Velocity).Length() > knockSpeed
}
