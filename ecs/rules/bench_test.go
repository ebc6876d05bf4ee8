package rules_test

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

func BenchmarkComponent(b *testing.B) {
	type boost struct {
		Fuel   float32
		Active bool
	}
	r := rules.New()
	boosts := rules.Declare[boost](r, "boost", rules.Saved|rules.Predicted)
	blueprint, err := sim.NewBlueprint(&level.Level{})
	if err != nil {
		b.Fatal(err)
	}
	room := sim.NewState(blueprint.With(r), "a", 0)
	landed, _, err := room.Land([][]byte{sim.NewTraveler("ada", "Ada", physics.Vec3{}, 0)}, sim.Entry{})
	if err != nil {
		b.Fatal(err)
	}
	b.Run("Set", func(b *testing.B) {
		for b.Loop() {
			boosts.Set(room, landed[0], boost{Fuel: 1})
		}
	})
	b.Run("Get", func(b *testing.B) {
		for b.Loop() {
			boosts.Get(room, landed[0])
		}
	})
}
