package physics_test

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/physics"
)

func run(world *physics.World, seconds int) {
	for range seconds * physics.TickRate {
		world.Step()
	}
}

func dropBall(world *physics.World, restitution float32) physics.BodyID {
	return world.AddBody(physics.BodySettings{
		Kind: physics.Dynamic, Shape: physics.Sphere(0.5), Pose: physics.Pose{Position: physics.Vec3{Y: 4.5}},
		Mass: 1, Restitution: restitution,
	})
}

func ExampleWorld_AddJoint() {
	world := physics.NewWorld(physics.Settings{})
	door := world.AddBody(physics.BodySettings{
		Kind: physics.Dynamic, Shape: physics.Box(physics.Vec3{X: 1, Y: 2, Z: 0.05}),
		Pose: physics.Pose{Position: physics.Vec3{X: 0.5}}, Mass: 30,
	})
	hinge := world.AddJoint(physics.JointSettings{
		Kind:    physics.Hinge,
		A:       door, // B is null, so FrameB is the world's origin
		FrameA:  physics.Pose{Position: physics.Vec3{X: -0.5}},
		Limited: true, Upper: 1.5, Friction: 2,
	})
	world.ApplyImpulse(door, physics.Vec3{Z: -20}, physics.Vec3{X: 1})
	run(world, 2)
	fmt.Printf("the door stands open by %.2f rad\n", world.JointAngle(hinge))
	// Output: the door stands open by 1.50 rad
}

func ExampleWorld_Awake() {
	world := worldWithFloor()
	ball := dropBall(world, 0)
	for range 2 {
		fmt.Println(len(slices.Collect(world.Awake())), "awake, asleep:", world.Body(ball).Asleep)
		run(world, 3)
	}
	// Output:
	// 1 awake, asleep: false
	// 0 awake, asleep: true
}

func ExampleWorld_Save() {
	world := worldWithFloor()
	ball := dropBall(world, 0.9)
	var image physics.Image
	world.Save(&image)
	run(world, 5)
	first := world.Body(ball)
	world.RemoveBody(ball)

	world.Restore(&image)
	run(world, 5)
	fmt.Println("the same again:", world.Body(ball) == first)
	// Output: the same again: true
}

func ExampleBodySettings_restitution() {
	world := worldWithFloor()
	ball := dropBall(world, 0.5)
	run(world, 1)
	for world.Body(ball).Velocity.Y > 0 {
		world.Step()
	}
	fmt.Printf("from 4 m it rises %.1f m\n", world.Body(ball).Pose.Position.Y-0.5)
	// Output: from 4 m it rises 1.0 m
}
