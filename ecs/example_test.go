package ecs_test

import (
	"fmt"

	"github.com/wayfare/wayfare/ecs"
)

type (
	position struct{ X, Y float32 }
	velocity struct{ X, Y float32 }
	frozen   struct{}
)

func Example() {
	world := ecs.NewWorld()
	positions, velocities := ecs.MapOf[position](world), ecs.MapOf[velocity](world)

	ball, statue := world.Create(), world.Create()
	for _, e := range []ecs.Entity{ball, statue} {
		positions.Set(e, position{})
		velocities.Set(e, velocity{X: 2, Y: 1})
	}
	ecs.MapOf[frozen](world).Set(statue, frozen{})

	moving := ecs.NewQuery2[position, velocity](world, ecs.Without[frozen]())
	for table := range moving.Tables() {
		p, v := moving.Columns(table)
		for i := range p {
			p[i].X += v[i].X
			p[i].Y += v[i].Y
		}
	}

	fmt.Println(*positions.Get(ball), *positions.Get(statue))
	// Output: {2 1} {0 0}
}

func ExampleFilter_AppendEntities() {
	world := ecs.NewWorld()
	ecs.MapOf[frozen](world).Set(world.Create(), frozen{})
	world.Create()

	for _, e := range ecs.NewFilter(world, ecs.With[frozen]()).AppendEntities(nil) {
		world.Remove(e)
	}

	fmt.Println(world.Len())
	// Output: 1
}

func ExampleWorld_CreateBatch() {
	world := ecs.NewWorld()
	positions := ecs.MapOf[position](world)

	row := positions.In(world.CreateBatch(1000, positions))
	for i := range row {
		row[i].X = float32(i)
	}
	placed := ecs.NewFilter(world, ecs.With[position]())
	ecs.MapOf[velocity](world).SetAll(placed, velocity{Y: 1})
	fmt.Println(ecs.NewQuery2[position, velocity](world).Len())

	world.RemoveAll(placed)
	fmt.Println(world.Len())
	// Output:
	// 1000
	// 0
}

func ExampleRelation() {
	type ridesIn struct{}
	world := ecs.NewWorld()
	names, rides := ecs.MapOf[string](world), ecs.RelationOf[ridesIn](world)

	cart := world.Create()
	for _, name := range []string{"driver", "passenger"} {
		rider := world.Create()
		names.Set(rider, name)
		rides.Set(rider, cart)
	}
	for rider := range rides.Sources(cart) {
		fmt.Println(*names.Get(rider), rides.Target(rider) == cart)
	}
	// Output:
	// driver true
	// passenger true
}

func ExampleResource() {
	type score struct{ Points int }
	world := ecs.NewWorld()

	ecs.Resource[score](world).Points += 3

	fmt.Println(*ecs.Resource[score](world))
	// Output: {3}
}
