package sim

import (
	"cmp"
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// AnySeat stands for a vehicle's first free seat.
const AnySeat = -1

// Seat puts a traveler in a vehicle's seat, from wherever they are, facing its front. Seat 0 drives.
func (s *State) Seat(traveler, vehicle ecs.Entity, seat int) error {
	if err := cmp.Or(s.checkKind(traveler, KindTraveler, "traveler"), s.checkKind(vehicle, KindVehicle, "vehicle")); err != nil {
		return err
	}
	if now := s.Seats.Get(traveler); now != nil && now.Vehicle == vehicle && (seat == AnySeat || seat == int(now.Seat)) {
		return nil
	}
	if seat == AnySeat {
		if seat = s.firstFreeSeat(vehicle); seat < 0 {
			return fmt.Errorf("%s has no free seat", s.KeyOf(vehicle))
		}
	}
	if err := s.checkSeat(vehicle, seat); err != nil {
		return err
	}
	defer s.tape.begin(callSeat).thing(traveler).thing(vehicle).number(int64(seat)).end()
	s.jump(traveler, func([]ecs.Entity) {
		s.sitIn(traveler, vehicle, seat)
		s.Gazes.Get(traveler).Yaw = s.Motions.Get(vehicle).Rotation.Yaw()
		s.trails.Get(traveler).from = s.Motions.Get(traveler).Position
		s.placeFamily(traveler)
	})
	s.Carriers.Get(traveler).By = vehicle
	s.announceGaze(traveler)
	return nil
}

func (s *State) checkSeat(vehicle ecs.Entity, seat int) error {
	switch seats := len(s.definition(vehicle).Vehicle.Seats); {
	case seat < 0 || seat >= seats:
		return fmt.Errorf("%s has %d seats, and no seat %d", s.KeyOf(vehicle), seats, seat)
	case !s.seatIsFree(vehicle, seat):
		return fmt.Errorf("seat %d of %s is taken", seat, s.KeyOf(vehicle))
	case !s.isUpright(vehicle):
		return fmt.Errorf("%s is overturned", s.KeyOf(vehicle))
	}
	return nil
}

// Unseat stands a traveler up, on the deck or the nearest free spot beside it.
func (s *State) Unseat(traveler ecs.Entity) error {
	if err := s.checkKind(traveler, KindTraveler, "traveler"); err != nil {
		return err
	}
	if !s.Seats.Has(traveler) {
		return fmt.Errorf("%s is not seated", s.KeyOf(traveler))
	}
	defer s.tape.begin(callUnseat).thing(traveler).end()
	if !s.leaveSeat(traveler, s.Motions.Get(traveler).Position, physics.Vec3{}) {
		return fmt.Errorf("%s has no space to stand up: teleport them", s.KeyOf(traveler))
	}
	s.placeFamily(traveler)
	return nil
}
