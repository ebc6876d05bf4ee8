package rules_test

import (
	"fmt"
	"log"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// A sprint doubles a player's speed while they hold Shift, for one second in all.
func Example() {
	type Stamina struct{ Used int32 }

	r := rules.New()
	stamina := rules.Declare[Stamina](r, "stamina", rules.Saved|rules.Predicted)
	sprint := r.Button("sprint", "ShiftLeft")
	r.System("sprint", func(s *rules.Step) {
		for _, player := range s.Players() {
			if used := stamina.Get(s, player).Used; sprint.Held(s, player) && used < 60 {
				s.ScaleSpeed(player, 2)
				stamina.Set(s, player, Stamina{Used: used + 1})
			}
		}
	})
	if err := r.Err(); err != nil {
		log.Fatal(err)
	}

	// A server and its clients do the rest for you.
	floor := level.Object{ID: "floor", Box: physics.Vec3{X: 50, Y: 1, Z: 50}, Pose: physics.Pose{Position: physics.Vec3{Y: -0.5}, Rotation: physics.IdentityQuat()}}
	blueprint, err := sim.NewBlueprint(&level.Level{Objects: []level.Object{floor}})
	if err != nil {
		log.Fatal(err)
	}
	room := sim.NewState(blueprint.With(r), "track", 0)
	landed, _, err := room.Land([][]byte{sim.NewTraveler("ada", "Ada", physics.Vec3{}, 0)}, sim.Entry{})
	if err != nil {
		log.Fatal(err)
	}
	ada, input := landed[0], sim.Input{Forward: 1}
	input.Own.Hold(sprint, true)
	for range 3 {
		for range 25 {
			room.SetInput(ada, input)
			room.Step()
		}
		fmt.Printf("%.0f m/s, %+v\n", room.Motions.Get(ada).Velocity.Length(), stamina.Get(room, ada))
	}
	// Output:
	// 8 m/s, {Used:25}
	// 8 m/s, {Used:50}
	// 4 m/s, {Used:60}
}
