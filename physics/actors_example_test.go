package physics_test

import (
	"fmt"

	"github.com/wayfare/wayfare/physics"
)

// A cruise gains speed at the rate that it is asked to, whatever the cart weighs.
func ExampleCruise() {
	world := physics.NewWorld(physics.Settings{})
	world.AddBody(physics.BodySettings{Shape: physics.Box(physics.Vec3{X: 100, Y: 1, Z: 100})})
	chassis := world.AddBody(physics.BodySettings{
		Kind: physics.Dynamic, Shape: physics.Box(physics.Vec3{X: 1.6, Y: 0.3, Z: 2.4}), Mass: 450,
		Pose: physics.Pose{Position: physics.Vec3{Y: 0.85}},
	})
	cart := world.AddVehicle(chassis, physics.VehicleSettings{
		Mounts:  [4]physics.Vec3{{X: -0.7, Z: -1}, {X: 0.7, Z: -1}, {X: -0.7, Z: 1}, {X: 0.7, Z: 1}},
		Forward: physics.Vec3{Z: -1}, WheelRadius: 0.2, Travel: 0.25, Stiffness: 11000, Damping: 1300, Grip: 0.8,
	})
	world.Drive(cart, physics.VehicleInput{Cruise: physics.Cruise{Speed: 5, Acceleration: 2}})
	for range 3 {
		for range physics.TickRate {
			world.Step()
		}
		fmt.Printf("%.1f m/s\n", world.Wheels(cart)[0].Speed)
	}
	// Output:
	// 2.0 m/s
	// 4.0 m/s
	// 5.0 m/s
}

// A raft of 24 m² sinks by a centimetre for each 240 kg, and is driven like a cart.
func ExampleWorld_SetWater() {
	world := physics.NewWorld(physics.Settings{})
	world.SetWater(physics.Water{Level: 0})
	deck := world.AddBody(physics.BodySettings{Kind: physics.Dynamic, Shape: physics.Box(physics.Vec3{X: 4, Y: 0.3, Z: 6}), Mass: 480})
	raft := world.AddVehicle(deck, physics.VehicleSettings{Floats: true, Forward: physics.Vec3{Z: -1}})
	world.Drive(raft, physics.VehicleInput{Cruise: physics.Cruise{Speed: 2, Acceleration: 1}})
	for range 5 * physics.TickRate {
		world.Step()
	}
	state := world.Body(deck)
	fmt.Printf("%.2f m deep at %.1f m/s\n", 0.15-state.Pose.Position.Y, state.Velocity.Length())
	// Output: 0.02 m deep at 2.0 m/s
}

// A mover swims to a quay, and climbs it.
func ExampleMoverState_swimming() {
	world := physics.NewWorld(physics.Settings{})
	world.SetWater(physics.Water{Level: 0})
	world.AddBody(physics.BodySettings{
		Shape: physics.Box(physics.Vec3{X: 20, Y: 5, Z: 20}), Pose: physics.Pose{Position: physics.Vec3{Y: -2, Z: -15}},
	})
	swimmer := world.AddMover(physics.MoverSettings{
		Position: physics.Vec3{Y: -1.26}, Radius: 0.3, Height: 1.8, Mass: 75, StepHeight: 0.35, MaxSlope: 0.8,
	})
	world.Walk(swimmer, physics.MoverInput{Velocity: physics.Vec3{Z: -4}})
	for range 2 {
		for range 100 {
			world.Step()
		}
		state := world.Mover(swimmer)
		fmt.Printf("swimming %t, feet at %.2f\n", state.Swimming, state.Position.Y)
	}
	// Output:
	// swimming true, feet at -1.26
	// swimming false, feet at 0.50
}
