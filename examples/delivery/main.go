// Delivery is a race against the clock: load a parcel at the depot, and drive it to the village market.
package main

import (
	"embed"

	"example.com/delivery/shared"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/server"
	"github.com/wayfare/wayfare/server/game"
)

//go:embed worlds
var worlds embed.FS

var delivery = &game.Game{
	Rules:     shared.Rules,
	Worlds:    []game.World{game.File(worlds, "worlds/depot.json"), game.File(worlds, "worlds/village.json")},
	Systems:   []game.System{{Name: "clock", Run: runClocks}},
	Routes:    map[string]game.Route{"GET /scores": serveScores},
	OnConnect: func(r *game.Room, _ ecs.Entity) { showScores(r) },
	OnSensor:  sense,
}

func main() { server.Main(server.Options{Game: delivery}) }
