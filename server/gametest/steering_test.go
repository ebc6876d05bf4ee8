package gametest_test

import (
	"testing"

	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

func TestADriverReachesPlacesInsideTheTurningCircle(t *testing.T) {
	field := game.NewWorld("field").Set("terrain", game.Fields{}).Add("objects",
		game.Fields{"id": "cart", "box": []float32{1.6, 0.3, 2.4}, "position": []float32{1.5, 0.6, 0}, "vehicle": game.Fields{"speed": 9}})
	ada := gametest.Start(t, gametest.Config{Game: &game.Game{Worlds: []game.World{field}}}).Join("ada")
	ada.Interact()
	for _, to := range []physics.Vec3{{X: 6}, {X: 1, Z: 1}, {X: 1, Z: -30}, {X: -3, Z: -28}, {Z: 10}} {
		if ada.GoTo(to.X, to.Z); ada.Sees().Self.Vehicle == 0 || ada.Position().Sub(to).Length() > 4 {
			t.Errorf("on the way to %v, ada got to %v", to, ada.Position())
		}
	}
}
