package room

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
)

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

func (r *Room) said(traveler ecs.Entity, name, payload string) {
	for _, game := range r.games.list {
		game.Message(traveler, name, []byte(payload))
	}
}

// Post sends a typed message to a traveler's client, and reports false if they have none, or it is far behind.
func (r *Room) Post(traveler ecs.Entity, message rules.Envelope) bool {
	p := r.playerOf(traveler)
	return p != nil && p.viewer != nil && p.viewer.Post(message)
}
