package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// crashSpeed is how much level speed, in m/s, a vehicle loses in a crash that throws its riders.
	// That is summed over two steps, since the first may only close the gap.
	crashSpeed = 7
	// A rider flies on at this share of that speed, and is tossed up at so many m/s.
	throwShare, tossSpeed = 0.7, 3
	// Once they have landed they are down for so many ticks, and getting up in the last of those.
	downTicks, riseTicks = 80, 30
)

// throw is a rider of a vehicle that has crashed.
type throw struct {
	rider ecs.Entity
	leap  physics.Vec3
}

// IsLimp reports whether a traveler has been thrown, and has not yet begun to get up.
func (s Stance) IsLimp() bool { return s.Down > riseTicks }

// noteCrashes comes between the physics' step and the publishing of its results, so it sees nothing that a game has done.
func (s *State) noteCrashes() {
	s.throws = s.throws[:0]
	s.seated.Each(func(e ecs.Entity, seat *Seated, _ *Motion, _ *Gaze) {
		before, trail := s.Motions.Get(seat.Vehicle).Velocity, s.trails.Get(e)
		way := physics.Vec3{X: before.X, Z: before.Z}.Normalized()
		lost := max(0, before.Sub(s.physics.Body(s.bodyOf(seat.Vehicle)).Velocity).Dot(way))
		if total := lost + trail.jolt; total >= crashSpeed {
			s.throws = append(s.throws, throw{e, way.Scale(total*throwShare).AddScaled(up, tossSpeed)})
			lost = 0
		}
		trail.jolt = lost
	})
}

func (s *State) throwRiders() {
	for _, t := range s.throws {
		if s.leaveSeat(t.rider, s.trails.Get(t.rider).from, t.leap) {
			s.Stances.Get(t.rider).Down = downTicks
		}
	}
}

// recovered returns how long a traveler is down for, a tick later. Time in the air does not count.
func (s Stance) recovered() uint8 {
	if s.Down > 0 && (s.Grounded || s.Swimming || !s.IsLimp()) {
		return s.Down - 1
	}
	return s.Down
}
