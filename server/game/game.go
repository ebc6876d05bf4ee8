// Package game is the server's half of a game of your own. Fill in a [Game], and pass it to
// server.Main. docs/go-api.md is the guide.
package game

import (
	"context"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/physics"
)

// Game is what a program adds to Wayfare. Every field may be left out. One Game serves all
// rooms, each on its own goroutine, so keep a room's state in components.
//
// A hook named May is a question. It may be asked many times, and must change nothing.
// An error refuses, and its text is shown to the player.
type Game struct {
	// Rules are what the server shares with its clients: components, controls, predicted systems and messages.
	Rules *rules.Rules
	// Worlds are served by default, in place of the built-in ones, and a region
	// file's "builtin" can name them by their ids. Newcomers start in the first.
	Worlds []World
	// Systems run after each step, in order, on the server alone.
	Systems []System
	// Skills are offered beside each world's own.
	Skills []Skill
	// Messages take what players send. Make each with [Handle].
	Messages []Handler
	// Routes are served by every node, under the patterns of [net/http.ServeMux], like "GET /scores/{name}".
	Routes map[string]Route
	// SignIn says who a visitor's token stands for. The token is "" if they have none.
	// The zero Person is a guest, whose token is then a recovery code. An error is shown to them.
	SignIn func(ctx context.Context, token string) (Person, error)

	// OnCreate is called once in a room's life, before OnStart: spawn things here.
	OnCreate func(*Room)
	// OnStart is called whenever a room begins to run: created, restarted or moved.
	OnStart func(*Room)

	// MayEnter is asked about a traveler who is new, wakes, or rides in a crossing to this room.
	MayEnter func(*Room, Visit) error
	// MayLeave is asked about each rider of a crossing from this room.
	MayLeave func(*Room, Visit) error
	// OnJoin is called once a traveler has become this room's, and OnLeave once they have
	// crossed out or become dormant. A reload, restart, move or aborted crossing calls neither.
	OnJoin, OnLeave func(*Room, Visit)
	// OnConnect follows OnJoin, and comes again whenever a client begins to play the traveler here.
	OnConnect func(r *Room, traveler ecs.Entity)

	// OnInteract is called before a press of the interact button acts. An error drops the press.
	OnInteract func(r *Room, traveler ecs.Entity, action Action, target ecs.Entity) error
	// MaySit is asked after OnInteract, if the press would take a seat.
	MaySit func(r *Room, traveler, vehicle ecs.Entity) error
	// OnSeat is called once a traveler has sat down or got up, for whatever reason.
	OnSeat func(r *Room, traveler, vehicle ecs.Entity, seated bool)
	// OnSensor is called once a thing has entered or left a sensor. One that has left may be gone from the room.
	OnSensor func(r *Room, sensor, thing ecs.Entity, entered bool)
	// OnHit is called once a projectile has hit something.
	OnHit func(*Room, Impact)
	// OnPress is called when a player presses a button that they were shown.
	OnPress func(r *Room, traveler ecs.Entity, button string)
}

// System is code that runs on every tick of every room.
type System struct {
	// Name is what the log calls it if it panics or hangs.
	Name string
	Run  func(*Room)
}

// Person is someone who has signed in. They have one traveler in the region.
type Person struct {
	// ID must be the same whenever they return, and nobody else's. Only its hash is stored.
	ID string
	// Name is what their traveler is called, when it is made. If it is "", they choose.
	Name string
}

// Visit is a traveler who comes or goes.
type Visit struct {
	// Key is their lasting name, and Name the one that others see.
	Key, Name string
	// Entity is zero for OnLeave. For MayEnter it has their components, and lasts only for the call.
	Entity ecs.Entity
	// World is the id of the one that they cross from or to, or "" if they do not cross.
	World string
	// Doorway is the id of this room's doorway that they use, if any.
	Doorway string
}

// Impact is the end of a projectile's flight.
type Impact struct {
	// Projectile lasts until the next step. Thing is what it hit, and By who launched it.
	Projectile, Thing, By ecs.Entity
	// Label is the projectile's.
	Label string
	// Normal is that of the surface, and Velocity the projectile's.
	Point, Normal, Velocity physics.Vec3
}
