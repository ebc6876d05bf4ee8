package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// flySpeed is in m/s, and hurry what holding the handbrake multiplies it by.
	flySpeed, hurry = 9, 4
	// maxFlight is how far from the origin a traveler can fly along each axis, in metres.
	maxFlight = 100_000
)

// IsFlying reports whether e is a traveler in god mode, who has no body and goes where they look.
func (s *State) IsFlying(e ecs.Entity) bool {
	stance := s.Stances.Get(e)
	return stance != nil && stance.Flying
}

// SetFlying starts or ends a traveler's flight. It ends on the nearest safe ground, and also when they leave the room.
func (s *State) SetFlying(traveler ecs.Entity, flying bool) error {
	if err := s.checkKind(traveler, KindTraveler, "traveler"); err != nil {
		return err
	}
	defer s.tape.begin(callSetFlying).thing(traveler).number(int64(flagIf(flying, 1))).end()
	switch {
	case flying == s.IsFlying(traveler):
	case flying:
		s.takeOff(traveler)
	default:
		s.alight(traveler)
	}
	return nil
}

func (s *State) takeOff(e ecs.Entity) {
	if s.Seats.Has(e) {
		s.unseat(e, s.Motions.Get(e).Position, physics.Vec3{})
	}
	s.disembodyTraveler(e)
	*s.Stances.Get(e), *s.Carriers.Get(e), s.Motions.Get(e).Velocity = Stance{Flying: true}, Carried{}, physics.Vec3{}
	s.noteChange(e)
}

func (s *State) alight(e ecs.Entity) {
	*s.Stances.Get(e) = Stance{}
	// What is straight below comes before a ledge that is nearer.
	feet := &s.Motions.Get(e).Position
	if hit, found := s.physics.CastRay(feet.AddScaled(up, chestHeight), down.Scale(maxRayLength), physics.Filter{}); found {
		*feet = hit.Point
	}
	spot := s.safeSpot([]ecs.Entity{e})
	s.putOnFoot(e)
	s.jump(e, func(island []ecs.Entity) {
		s.halt(island)
		s.carry(island, spot)
		s.syncAll(island)
	})
}

func (s *State) fly() {
	s.flyers.Each(func(e ecs.Entity, in *Input, m *Motion) {
		gaze := s.Gazes.Get(e)
		sin, cos := physics.SinCos(gaze.Pitch)
		wish := physics.Vec3{X: in.Right}.AddScaled(physics.Vec3{Y: sin, Z: -cos}, in.Forward)
		wish = wish.Scale(flySpeed / max(1, wish.Length()))
		if in.Handbrake {
			wish = wish.Scale(hurry)
		}
		m.Velocity = physics.QuatFromYaw(gaze.Yaw).Rotate(wish)
		next := m.Position.AddScaled(m.Velocity, physics.TickSeconds)
		m.Position = physics.Vec3{X: clamp(next.X, maxFlight), Y: clamp(next.Y, maxFlight), Z: clamp(next.Z, maxFlight)}
	})
}
