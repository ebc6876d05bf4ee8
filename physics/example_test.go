package physics_test

import (
	"fmt"
	"math"

	"github.com/wayfare/wayfare/physics"
)

func worldWithFloor() *physics.World {
	world := physics.NewWorld(physics.Settings{})
	world.AddBody(physics.BodySettings{
		Shape:    physics.Box(physics.Vec3{X: 100, Y: 1, Z: 100}),
		Pose:     physics.Pose{Position: physics.Vec3{Y: -0.5}},
		Friction: 0.6,
	})
	return world
}

func Example() {
	world := worldWithFloor()
	crate := world.AddBody(physics.BodySettings{
		Kind:     physics.Dynamic,
		Shape:    physics.Box(physics.Vec3{X: 1, Y: 1, Z: 1}),
		Pose:     physics.Pose{Position: physics.Vec3{Y: 3}},
		Mass:     10,
		Friction: 0.6,
	})
	for range 2 * physics.TickRate {
		world.Step()
	}
	fmt.Printf("the crate rests at y = %.2f\n", world.Body(crate).Pose.Position.Y)
	// Output: the crate rests at y = 0.50
}

func ExampleWorld_AddVehicle() {
	world := worldWithFloor()
	chassis := world.AddBody(physics.BodySettings{
		Kind:  physics.Dynamic,
		Shape: physics.Box(physics.Vec3{X: 1.6, Y: 0.3, Z: 2.4}),
		Pose:  physics.Pose{Position: physics.Vec3{Y: 0.35}},
		Mass:  200,
	})
	cart := world.AddVehicle(chassis, physics.VehicleSettings{
		Mounts:      [4]physics.Vec3{{X: -0.7, Z: -0.9}, {X: 0.7, Z: -0.9}, {X: -0.7, Z: 0.9}, {X: 0.7, Z: 0.9}},
		Forward:     physics.Vec3{Z: -1},
		WheelRadius: 0.2, Travel: 0.25, Stiffness: 5000, Damping: 500, Grip: 0.8,
	})
	world.Drive(cart, physics.VehicleInput{Force: 400})
	for range 2 * physics.TickRate {
		world.Step()
	}
	fmt.Printf("%.1f m/s, on springs %.2f m long\n", world.Body(chassis).Velocity.Length(), world.Wheels(cart)[0].Length)
	// Output: 4.0 m/s, on springs 0.15 m long
}

func ExampleWorld_AddMover() {
	world := worldWithFloor()
	world.AddBody(physics.BodySettings{
		Shape: physics.Box(physics.Vec3{X: 4, Y: 0.6, Z: 4}),
		Pose:  physics.Pose{Position: physics.Vec3{Z: -4}},
	})
	walker := world.AddMover(physics.MoverSettings{Radius: 0.3, Height: 1.8, Mass: 75, StepHeight: 0.35, MaxSlope: math.Pi / 4})
	world.Walk(walker, physics.MoverInput{Velocity: physics.Vec3{Z: -4}})
	for range physics.TickRate {
		world.Step()
	}
	fmt.Printf("feet at %.1f\n", world.Mover(walker).Position)
	// Output: feet at {0.0 0.3 -4.0}
}

func ExampleWorld_CastRay() {
	terrain, err := physics.NewTerrain(physics.TerrainSettings{SamplesX: 2, SamplesZ: 2, Cell: 10, Heights: []float32{0, 2, 0, 2}})
	if err != nil {
		panic(err)
	}
	world := physics.NewWorld(physics.Settings{})
	world.AddBody(physics.BodySettings{Shape: terrain.Shape(), Tag: 7})
	if hit, ok := world.CastRay(physics.Vec3{Y: 5}, physics.Vec3{Y: -10}, physics.Filter{}); ok {
		fmt.Printf("body %d is %.1f m below\n", world.Tag(hit.Body), hit.Distance)
	}
	// Output: body 7 is 4.0 m below
}
