package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// WheelRadius is the length of every cart's wheel probes, in metres.
const WheelRadius = 0.2

// WheelMounts returns where a cart's springs meet the underside of its deck, in
// its own frame: front left, front right, rear left, rear right.
func WheelMounts(cart *level.Object) [4]physics.Vec3 {
	half := cart.Box.Scale(0.5)
	x, y, z := half.X-0.1, -half.Y, half.Z-0.3
	return [4]physics.Vec3{{X: -x, Y: y, Z: -z}, {X: x, Y: y, Z: -z}, {X: -x, Y: y, Z: z}, {X: x, Y: y, Z: z}}
}

// SeatPoint returns a seat's place on the deck, in the cart's own frame.
func SeatPoint(cart *level.Object, seat int) physics.Vec3 {
	at := cart.Vehicle.Seats[seat]
	return physics.Vec3{X: at[0], Y: cart.Box.Scale(0.5).Y, Z: at[1]}
}

const (
	gravity = physics.StandardGravity
	// sagShare is how much of its travel a spring gives under a cart with half
	// its seats taken. However light the cart, a full one stays off its stops.
	sagShare     = 0.44
	dampingRatio = 0.6
	// Decelerations, in m/s²: with no throttle, and with throttle against the motion.
	coasting = 1.5
	braking  = 7
	// stillSpeed is the speed, in m/s, below which an idle cart is braked hard.
	stillSpeed = 0.1
)

func stiffness(cart *level.Object) float32 {
	designMass := cart.Mass + float32(len(cart.Vehicle.Seats)*travelerMass/2)
	return designMass * gravity / (4 * sagShare * cart.Vehicle.Travel)
}

// suspension returns the wheels of a cart that weighs mass with its seated riders.
func suspension(cart *level.Object, mass float32) physics.VehicleSettings {
	k := stiffness(cart)
	return physics.VehicleSettings{
		Mounts: WheelMounts(cart), Forward: forward, WheelRadius: WheelRadius,
		Travel: cart.Vehicle.Travel, Grip: cart.Vehicle.Grip,
		Stiffness: k, Damping: dampingRatio * physics.Sqrt(k*mass),
	}
}

// restHeight returns how high above the ground the centre of such a cart settles.
func restHeight(cart *level.Object, mass float32) float32 {
	sag := mass * gravity / (4 * stiffness(cart))
	return cart.Box.Scale(0.5).Y + WheelRadius + cart.Vehicle.Travel - sag
}

func loadedMass(cart *level.Object, riders int) float32 {
	return cart.Mass + float32(riders*travelerMass)
}

func (v *vehicle) riderCount() int {
	n := 0
	for _, rider := range v.riders {
		if !rider.IsZero() {
			n++
		}
	}
	return n
}

// drive turns each driver's axes into the forces at the wheels.
func (s *State) drive() {
	s.carts.Each(func(e ecs.Entity, v *vehicle, object *Object, m *Motion) {
		var in Input
		if driver := s.inputs.Get(v.riders[0]); driver != nil {
			in = *driver
		}
		cart, heading := object.Definition, m.Rotation.Rotate(forward)
		push, brake := pedals(cart.Vehicle, in.Forward, m.Velocity.Dot(heading), heading.Y)
		mass, steer := loadedMass(cart, v.riderCount()), -in.Right*cart.Vehicle.Steering
		s.physics.Drive(v.id, physics.VehicleInput{Force: mass * push, Brake: mass * brake, Steer: steer})
		s.Wheels.Get(e).Steer = steer
	})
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

func (s *State) publishWheels() {
	s.carts.Each(func(e ecs.Entity, v *vehicle, _ *Object, _ *Motion) {
		drawn := s.Wheels.Get(e)
		for i, wheel := range s.physics.Wheels(v.id) {
			drawn.Drop[i] = wheel.Length
		}
	})
}

func abs(v float32) float32 { return max(v, -v) }
