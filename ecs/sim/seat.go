package sim

import (
	"slices"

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
	// leapSpeed, in m/s, takes a rider who jumps clear of the deck.
	leapSpeed = 3
)

func (s *State) seatIsFree(cart ecs.Entity, seat int) bool {
	v := s.vehicles.Get(cart)
	return v != nil && seat < len(s.definition(cart).Vehicle.Seats) && v.riders[seat].IsZero()
}

func (s *State) definition(e ecs.Entity) *level.Object { return s.Objects.Get(e).Definition }

// firstFreeSeat returns -1 if all are taken.
func (s *State) firstFreeSeat(cart ecs.Entity) int {
	return slices.IndexFunc(s.vehicles.Get(cart).riders[:len(s.definition(cart).Vehicle.Seats)], ecs.Entity.IsZero)
}

func (s *State) seatPoint(cart ecs.Entity, seat int) physics.Vec3 {
	return s.Motions.Get(cart).Pose().Apply(SeatPoint(s.definition(cart), seat))
}

// occupy records who has a seat, and puts their weight on the springs.
func (s *State) occupy(cart ecs.Entity, seat int, rider ecs.Entity) {
	v, o := s.vehicles.Get(cart), s.definition(cart)
	v.riders[seat] = rider
	mass := loadedMass(o, v.riderCount())
	s.physics.SetMass(s.bodyOf(cart), mass)
	s.physics.TuneVehicle(v.id, suspension(o, mass))
}

func (s *State) sit(traveler, cart ecs.Entity) {
	seat := s.firstFreeSeat(cart)
	s.physics.RemoveMover(s.walkers.Get(traveler).id)
	s.walkers.Remove(traveler)
	s.Seats.Set(traveler, Seated{Vehicle: cart, Seat: uint8(seat)})
	*s.Stances.Get(traveler) = Stance{Support: cart, Grounded: true}
	s.occupy(cart, seat, traveler)
}

// unseat puts a rider on foot at feet, with the cart's velocity plus leap.
func (s *State) unseat(traveler ecs.Entity, feet, leap physics.Vec3) {
	seat := *s.Seats.Get(traveler)
	s.occupy(seat.Vehicle, int(seat.Seat), ecs.Entity{})
	s.Seats.Remove(traveler)
	m := s.Motions.Get(traveler)
	m.Position, m.Velocity = feet, m.Velocity.Add(leap)
	*s.Stances.Get(traveler) = Stance{}
	s.putOnFoot(traveler)
}

// leaveSeat unseats a rider onto the nearest place to stand, if there is one.
func (s *State) leaveSeat(traveler ecs.Entity, leap physics.Vec3) bool {
	cart := s.Seats.Get(traveler).Vehicle
	feet, ok := s.standingRoom(s.Motions.Get(traveler).Position, cart)
	if ok {
		s.unseat(traveler, feet, leap)
	}
	return ok
}

// leapFrom returns the velocity of a jump over the side nearest to the seat.
func (s *State) leapFrom(seat Seated) physics.Vec3 {
	side := physics.Vec3{X: leapSpeed}
	if SeatPoint(s.definition(seat.Vehicle), int(seat.Seat)).X < 0 {
		side.X = -leapSpeed
	}
	return s.Motions.Get(seat.Vehicle).Rotation.Rotate(side).AddScaled(up, jumpSpeed)
}

// standingRoom finds where a traveler near a seat fits, without passing a wall.
func (s *State) standingRoom(seat physics.Vec3, cart ecs.Entity) (physics.Vec3, bool) {
	const pitch, places = 0.5, 121
	centre := s.Motions.Get(cart).Position
	for _, offset := range spiral[:places] {
		// On the deck, up a tilted one, then on the ground beside it.
		for _, rise := range [...]float32{0, 0.4, -0.5} {
			feet := seat.AddScaled(offset, pitch).AddScaled(up, rise)
			if s.capsuleFits(feet) && s.inSight(centre, feet.AddScaled(up, TravelerRadius), cart) {
				return feet, true
			}
		}
	}
	return physics.Vec3{}, false
}

func (s *State) carryRiders() {
	s.seated.Each(func(_ ecs.Entity, seat *Seated, m *Motion, gaze *Gaze) {
		cart := s.Motions.Get(seat.Vehicle)
		m.Position = s.seatPoint(seat.Vehicle, int(seat.Seat))
		m.Velocity = cart.velocityAt(m.Position)
		gaze.turn(float32(cart.Spin.Y * physics.TickSeconds))
	})
}

// knockRidersOff unseats those whose cart has tipped, or who have hit something.
func (s *State) knockRidersOff() {
	s.chosen = s.chosen[:0]
	s.seated.Each(func(e ecs.Entity, seat *Seated, m *Motion, _ *Gaze) {
		if !s.isUpright(seat.Vehicle) || s.knocks(s.seatObstacle(seat.Vehicle, m.Position), m) {
			s.chosen = append(s.chosen, e)
		}
	})
	for _, e := range s.chosen {
		s.leaveSeat(e, physics.Vec3{})
	}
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
	return s.Identities.Get(obstacle).Kind == KindScenery ||
		s.Motions.Get(obstacle).velocityAt(rider.Position).Sub(rider.Velocity).Length() > knockSpeed
}
