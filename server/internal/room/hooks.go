package room

import "github.com/wayfare/wayfare/ecs"

// playGames gives the games the step's events, and then their tick.
func (r *Room) playGames() {
	for _, game := range r.games.list {
		game.Tick()
	}
}

// pressed passes on a press of a button that the player was being shown.
func (r *Room) pressed(traveler ecs.Entity, button string) {
	for _, game := range r.games.list {
		game.Press(traveler, button)
	}
}
