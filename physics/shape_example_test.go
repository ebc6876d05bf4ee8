package physics_test

import (
	"fmt"

	"github.com/wayfare/wayfare/physics"
)

func ExampleNewHull() {
	pyramid, err := physics.NewHull([]physics.Vec3{{X: -1, Z: -1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: 1, Z: 1}, {Y: 3}})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%.1f m³, with its centre of mass %.2f m up\n", pyramid.Volume(), pyramid.Centre().Y)
	// Output: 4.0 m³, with its centre of mass 0.75 m up
}

func ExampleNewCompound() {
	parts := []physics.Part{{Shape: physics.Box(physics.Vec3{X: 1, Y: 0.1, Z: 1}), Pose: physics.Pose{Position: physics.Vec3{Y: 0.65}}}}
	for _, leg := range []physics.Vec3{{X: -0.4, Z: -0.4}, {X: 0.4, Z: -0.4}, {X: -0.4, Z: 0.4}, {X: 0.4, Z: 0.4}} {
		parts = append(parts, physics.Part{Shape: physics.Capsule(0.04, 0.6), Pose: physics.Pose{Position: leg.Add(physics.Vec3{Y: 0.3})}})
	}
	table, err := physics.NewCompound(parts)
	if err != nil {
		fmt.Println(err)
		return
	}

	world := physics.NewWorld(physics.Settings{})
	world.AddBody(physics.BodySettings{Shape: physics.Box(physics.Vec3{X: 9, Y: 2, Z: 9}), Pose: physics.Pose{Position: physics.Vec3{Y: -1}}})
	world.AddBody(physics.BodySettings{Kind: physics.Dynamic, Shape: table, Pose: physics.Pose{Position: table.Centre()}, Mass: 15})
	for range physics.TickRate {
		world.Step()
	}
	hit, _ := world.CastRay(physics.Vec3{Y: 2}, physics.Vec3{Y: -2}, physics.Filter{})
	fmt.Printf("the top is %.2f m up\n", hit.Point.Y)
	// Output: the top is 0.70 m up
}

func ExampleNewMesh() {
	corners := []physics.Vec3{{X: -5, Z: -5}, {X: 5, Z: -5}, {X: 5, Z: 5}, {X: -5, Z: 5}}
	floor, err := physics.NewMesh(corners, [][3]int32{{0, 1, 2}, {0, 2, 3}})
	if err != nil {
		fmt.Println(err)
		return
	}
	world := physics.NewWorld(physics.Settings{})
	world.AddBody(physics.BodySettings{Shape: floor})
	ball := world.AddBody(physics.BodySettings{
		Kind: physics.Dynamic, Shape: physics.Sphere(0.1), Mass: 1,
		Pose: physics.Pose{Position: physics.Vec3{Y: 5}}, Velocity: physics.Vec3{Y: -150},
	})
	for range physics.TickRate {
		world.Step()
	}
	fmt.Printf("the ball stops %.2f m up\n", world.Body(ball).Pose.Position.Y)
	// Output: the ball stops 0.10 m up
}

func ExampleWorld_Sense() {
	world := physics.NewWorld(physics.Settings{})
	hoop := world.AddBody(physics.BodySettings{Shape: physics.Sphere(0.5), Collision: physics.Collision{Sensor: true}})
	world.AddBody(physics.BodySettings{
		Kind: physics.Dynamic, Shape: physics.Sphere(0.1), Mass: 1, Pose: physics.Pose{Position: physics.Vec3{Y: 2}},
	})
	var inside []physics.BodyID
	for tick := range physics.TickRate {
		before := len(inside)
		world.Step()
		if inside, _ = world.Sense(hoop, physics.DynamicBodies, inside[:0], nil); len(inside) != before {
			fmt.Println("tick", tick, "has", len(inside), "inside")
		}
	}
	// Output:
	// tick 31 has 1 inside
	// tick 43 has 0 inside
}

func ExampleWorld_OverlapAll() {
	const scenery, cargo = 1, 2
	world := physics.NewWorld(physics.Settings{})
	for i, layer := range []uint32{cargo, scenery, cargo, cargo} {
		world.AddBody(physics.BodySettings{
			Shape: physics.Sphere(0.5), Pose: physics.Pose{Position: physics.Vec3{X: float32(i)}},
			Collision: physics.Collision{Layers: layer}, Tag: uint64(i),
		})
	}
	for _, overlap := range world.OverlapAll(physics.Sphere(2), physics.Pose{}, physics.Filter{Layers: cargo}, nil) {
		fmt.Printf("body %d is %.1f m deep\n", world.Tag(overlap.Body), overlap.Depth)
	}
	// Output:
	// body 0 is 2.5 m deep
	// body 2 is 0.5 m deep
}
