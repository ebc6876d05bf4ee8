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
	// stillSpeed is the speed, in m/s, below which an idle cart is braked hard.
	stillSpeed = 0.1
)

// drive turns each driver's axes into the forces at the wheels.
func (s *State) drive() {
	s.carts.Each(func(e ecs.Entity, v *vehicle, object *Object, m *Motion) {
		var in Input
		if driver := s.inputs.Get(v.riders[0]); driver != nil {
			in = *driver
		}
		cart, wheels := object.Definition, s.physics.Wheels(v.id)
		speed, climb := s.progress(m, &wheels)
		push, brake := pedals(cart.Vehicle, in.Forward, speed, climb)
		mass, steer := loadedMass(cart, v.riderCount()), -in.Right*cart.Vehicle.Steering
		s.physics.Drive(v.id, physics.VehicleInput{Force: mass * push, Brake: mass * brake, Steer: steer})
		*s.Wheels.Get(e) = Wheels{Steer: steer, Drop: [4]float32{wheels[0].Length, wheels[1].Length, wheels[2].Length, wheels[3].Length}}
	})
}

// progress returns a cart's forward speed over the ground, and the sine of the
// ground's slope that way. The deck's own pitch would count its springs too.
func (s *State) progress(m *Motion, wheels *[4]physics.Wheel) (speed, climb float32) {
	var normal, flow physics.Vec3
	for i := range wheels {
		if w := &wheels[i]; !w.Ground.IsNull() {
			normal, flow = normal.Add(w.Normal), s.physics.PointVelocity(w.Ground, m.Position)
		}
	}
	heading, normal := m.Rotation.Rotate(forward), normal.Normalized()
	heading = heading.AddScaled(normal, -heading.Dot(normal)).Normalized()
	return m.Velocity.Sub(flow).Dot(heading), heading.Y
}

// pedals returns the acceleration and the braking, in m/s², that give the
// authored handling whatever the load and the slope. Grip has the last word.
func pedals(v *level.Vehicle, throttle, speed, climb float32) (push, brake float32) {
	slope := float32(gravity * climb)
	switch {
	case throttle == 0 && abs(speed) < stillSpeed:
		return 0, braking + abs(slope)
	case throttle == 0 && speed*climb < 0:
		return 0, coasting + abs(slope)
	case throttle == 0:
		return 0, coasting
	case throttle*speed < 0 && abs(speed) >= stillSpeed:
		return 0, max(braking, v.Acceleration) + abs(slope)
	default:
		shortfall := float32(throttle*v.Speed) - speed
		return clamp(shortfall*physics.TickRate, v.Acceleration) + slope, 0
	}
}

func abs(v float32) float32 { return max(v, -v) }
