// A game that uses each thing that a page can show, for own.test.ts.
package main

import (
	"context"
	"errors"
	"slices"

	"example.test/own/shared"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server"
	"github.com/wayfare/wayfare/server/game"
)

func main() {
	server.Main(server.Options{Game: &game.Game{
		Rules:    shared.Rules,
		SignIn:   signIn,
		Systems:  []game.System{{Name: "meters", Run: readMeters}},
		Messages: []game.Handler{game.Handle(shared.Chats, echo)},
		OnCreate: func(r *game.Room) {
			r.Everyone().Label("motto", "<b>Ring</b> the bell")
			r.Everyone().Button("ring", "Ring it")
		},
		OnPress: ring,
	}})
}

func signIn(_ context.Context, token string) (game.Person, error) {
	if token != "pass-ada" {
		return game.Person{}, errors.New("the pass is not Ada's")
	}
	return game.Person{ID: "ada", Name: "Ada"}, nil
}

func readMeters(r *game.Room) {
	for player := range r.Players() {
		meter := shared.Meters.Get(r, player)
		if meter.Lean = shared.Lean.Value(r, player); shared.Pump.Pressed(r, player) {
			meter.Presses++
		}
		shared.Meters.Set(r, player, meter)
	}
}

func echo(r *game.Room, from ecs.Entity, chat shared.Chat) {
	slices.Reverse(chat.Numbers)
	if err := game.Send(r, shared.Chats, from, chat); err != nil {
		panic(err)
	}
}

func ring(r *game.Room, player ecs.Entity, _ string) {
	shared.Tallies.Set(r, shared.Tally{Rings: shared.Tallies.Get(r).Rings + 1})
	at := r.Position(player).Add(physics.Vec3{Z: -2})
	r.To(player).Tell("It rings.")
	r.Everyone().Sound("chime", at)
	r.Everyone().Effect("confetti", at)
}
