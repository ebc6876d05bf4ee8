package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// WheelRadius is the length of every cart's wheel probes, in metres.
const WheelRadius = 0.2

// WheelMounts returns where a cart's springs meet the underside of its deck, in
// its own frame: front left, front right, rear left, rear right.
func WheelMounts(cart *level.Object) [4]physics.Vec3 {
	half := cart.Box.Scale(0.5)
	x, y, z := half.X-0.1, -half.Y, half.Z-0.3
	if w := cart.Vehicle.Wheels; w != nil {
		at := func(i int) physics.Vec3 { return physics.Vec3{X: w[i][0], Y: y, Z: w[i][1]} }
		return [4]physics.Vec3{at(0), at(1), at(2), at(3)}
	}
	if cart.Vehicle.Drive == level.Towed {
		z = WheelRadius + 0.05 // Axles that do not steer scrub less the closer they are.
	}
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
	// maxOverdesign is the most that springs are made for, in multiples of the mass on them.
	maxOverdesign = 10
)

// designMass returns what the springs of a cart that now weighs mass are made for.
func designMass(cart *level.Object, mass float32) float32 {
	return min(cart.Mass+float32(len(cart.Vehicle.Seats)*travelerMass/2), mass*maxOverdesign)
}

func stiffness(cart *level.Object, mass float32) float32 {
	return designMass(cart, mass) * gravity / (4 * sagShare * cart.Vehicle.Travel)
}

// suspension returns the wheels of a cart that weighs mass with its seated riders.
// They are as much stiffer as the world's gravity is stronger, so it rides at the same height.
func (s *State) suspension(cart *level.Object, mass float32) physics.VehicleSettings {
	// Springs that are made for riders would throw a very light cart, if damped for its own mass alone.
	k, damped := stiffness(cart, mass)*(s.blueprint.movement().Gravity/gravity), max(mass, designMass(cart, mass)/2)
	return physics.VehicleSettings{
		Floats: cart.Vehicle.Drive == level.Water, Mounts: WheelMounts(cart), Forward: forward, WheelRadius: WheelRadius,
		Travel: cart.Vehicle.Travel, Grip: cart.Vehicle.Grip,
		Stiffness: k, Damping: dampingRatio * physics.Sqrt(k*damped),
	}
}

// restHeight returns how high above the ground, or a raft's water, its centre settles.
func restHeight(cart *level.Object, mass float32) float32 {
	if cart.Vehicle.Drive == level.Water {
		return cart.Box.Scale(0.5).Y - min(cart.Box.Y, mass/(physics.FreshWater*cart.Box.X*cart.Box.Z))
	}
	sag := mass * gravity / (4 * stiffness(cart, mass))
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
