package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

const (
	// Decelerations, in m/s²: with no throttle, and with throttle against the motion.
	coasting = 1.5
	braking  = 7
	// stillSpeed is the speed, in m/s, below which a vehicle counts as standing.
	stillSpeed = 0.1
)

// drive turns each driver's axes into the speed that the wheels should reach.
func (s *State) drive() {
	s.carts.Each(func(e ecs.Entity, v *vehicle, _ *Object, m *Motion) {
		var in Input
		if driver := s.inputs.Get(v.riders[0]); driver != nil {
			in = *driver
		}
		var flow physics.Vec3
		drawn := s.Wheels.Get(e)
		if !m.Asleep || drawn.Drop == [4]float32{} {
			flow = s.feelGround(v, m, drawn)
		}
		drawn.Speed = m.Velocity.Sub(flow).Dot(m.Rotation.Rotate(forward))
		// The brake stays on through a jolt, or a ferry that turns back would roll its carts off.
		b := s.brakes.Get(e)
		b.Parked = in.Forward == 0 && (b.Parked || abs(drawn.Speed) < stillSpeed)
		s.steer(e, in, drawn.Speed, b.Parked)
	})
}

// steer gives a vehicle that moves forward at speed its driver's input. A trailer rolls freely.
func (s *State) steer(e ecs.Entity, in Input, speed float32, parked bool) {
	handling, drawn := s.definition(e).Vehicle, s.Wheels.Get(e)
	if handling.Drive != level.Towed {
		drawn.Steer, drawn.Locked = -in.Right*handling.Steering, in.Handbrake && handling.Drive == level.Ground
		s.physics.Drive(s.vehicles.Get(e).id, physics.VehicleInput{Cruise: s.pedals(e, handling, in.Forward, speed, parked), Steer: drawn.Steer, Handbrake: drawn.Locked})
	}
}

// feelGround notes where the wheels hang, and returns the velocity of what they stand on.
func (s *State) feelGround(v *vehicle, m *Motion, drawn *Wheels) (flow physics.Vec3) {
	for i, wheel := range s.physics.Wheels(v.id) {
		if drawn.Drop[i] = wheel.Length; !wheel.Ground.IsNull() {
			flow = s.physics.PointVelocity(wheel.Ground, m.Position)
		}
	}
	return flow
}

// pedals gives the authored handling. A cart brakes when parked, and when the
// throttle is against its motion.
func (s *State) pedals(e ecs.Entity, v *level.Vehicle, throttle, speed float32, parked bool) physics.Cruise {
	against := throttle*speed < 0 && abs(speed) >= stillSpeed
	switch {
	case v.Drive == level.Ground && (parked || against):
		return physics.Cruise{Acceleration: max(braking, v.Acceleration)}
	case throttle == 0:
		return physics.Cruise{Acceleration: coasting}
	default:
		pace := s.paceOf(e)
		return physics.Cruise{Speed: clamp(throttle*v.Speed*pace.Speed, physics.MaxSpeed), Acceleration: v.Acceleration * pace.Acceleration}
	}
}

func abs(v float32) float32 { return max(v, -v) }
