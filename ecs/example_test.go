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
