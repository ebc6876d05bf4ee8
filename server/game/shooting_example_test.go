package game_test

import (
	"fmt"

	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

// A player shoots where they look, and hits a wall.
func ExampleRoom_Launch() {
	yard := game.NewWorld("yard").Set("terrain", game.Fields{}).Add("objects",
		game.Fields{"id": "wall", "box": []int{8, 4, 1}, "position": []int{0, 2, -10}})
	s := gametest.Start(t, gametest.Config{Game: &game.Game{
		Worlds: []game.World{yard},
		OnHit: func(r *game.Room, hit game.Impact) {
			fmt.Println(r.PlayerName(hit.By), "hit the", r.ObjectID(hit.Thing))
		},
	}})
	r, player := s.Join("ada").Where()

	aim := r.LineOfSight(player, 100)
	_, err := r.Launch(game.Projectile{From: aim.From, Velocity: aim.Direction.Scale(40), Radius: 0.1, Gravity: 1, By: player})
	if err != nil {
		fmt.Println(err)
	}
	s.Tick(gametest.Second)
	// Output: ada hit the wall
}
