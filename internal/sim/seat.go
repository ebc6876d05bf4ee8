package sim

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// leapSpeed, in m/s, takes a rider who jumps clear of the deck.
const leapSpeed = 3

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
	s.physics.TuneVehicle(v.id, s.suspension(o, mass))
}

func (s *State) sitIn(traveler, cart ecs.Entity, seat int) {
	s.disembodyTraveler(traveler)
	s.Seats.Set(traveler, Seated{Vehicle: cart, Seat: uint8(seat)})
	*s.Stances.Get(traveler) = Stance{Support: cart, Grounded: true}
	s.Motions.Get(traveler).Position = s.seatPoint(cart, seat)
	s.trails.Get(traveler).jolt = 0
	s.occupy(cart, seat, traveler)
	s.report(Event{Kind: EventSit, Thing: cart, Other: traveler, Key: s.KeyOf(traveler), Seat: seat})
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
	s.report(Event{Kind: EventStand, Thing: seat.Vehicle, Other: traveler, Key: s.KeyOf(traveler), Seat: int(seat.Seat)})
}

// leaveSeat unseats a rider onto the nearest place to stand from a seat's point, if there is one.
func (s *State) leaveSeat(traveler ecs.Entity, point, leap physics.Vec3) bool {
	feet, ok := s.standingRoom(point, s.Seats.Get(traveler).Vehicle)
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
	return s.Motions.Get(seat.Vehicle).Rotation.Rotate(side).AddScaled(up, s.blueprint.movement().JumpSpeed)
}

// standingRoom finds where a traveler near a seat fits, without passing a wall.
func (s *State) standingRoom(seat physics.Vec3, cart ecs.Entity) (physics.Vec3, bool) {
	const pitch, places = 0.5, 121
	for _, offset := range spiral[:places] {
		// On the deck, up a tilted one, then on the ground beside it.
		for _, rise := range [...]float32{0, 0.4, -0.5} {
			feet := seat.AddScaled(offset, pitch).AddScaled(up, rise)
			if s.capsuleFits(feet) && s.canClimbOut(seat, feet, cart) {
				return feet, true
			}
		}
	}
	return physics.Vec3{}, false
}

// canClimbOut reports whether nothing bars a rider's way, low, high or in between.
func (s *State) canClimbOut(seat, feet physics.Vec3, cart ecs.Entity) bool {
	if !s.isUpright(cart) {
		// The seat may be in the ground.
		return s.inSight(s.Motions.Get(cart).Position, feet.AddScaled(up, TravelerRadius), cart)
	}
	const rungs = 8
	for rung := range rungs {
		height := up.Scale(seatedHeight(s.definition(cart)) * float32(rung+1) / rungs)
		if !s.inSight(seat.Add(height), feet.Add(height), cart) {
			return false
		}
	}
	return true
}

func (s *State) carryRiders() {
	s.seated.Each(func(e ecs.Entity, seat *Seated, m *Motion, gaze *Gaze) {
		cart := s.Motions.Get(seat.Vehicle)
		s.trails.Get(e).from = m.Position
		m.Position = s.seatPoint(seat.Vehicle, int(seat.Seat))
		m.Velocity = cart.velocityAt(m.Position)
		gaze.turn(float32(cart.Spin.Y * physics.TickSeconds))
	})
}
