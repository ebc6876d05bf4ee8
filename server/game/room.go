package game

import (
	"log/slog"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Room is one run of a room, as hooks and systems see it. It belongs to the room's
// goroutine: use it only within a call that was given it, and never block there.
//
// A thing is named by its [ecs.Entity], which is good in this run only, and until
// the thing leaves or tries to. Across runs and rooms, name it by its [Room.Key].
type Room struct {
	room   *room.Room
	state  *sim.State
	warned map[string]bool // What has been logged once.
}

// Name returns the room's name, like "court:1".
func (r *Room) Name() string { return atlas.ShortName(r.room.ID()) }

// World returns the id that the room's world has in the region, like "court".
func (r *Room) World() string { return r.room.World() }

// Tick returns the number of steps that the room has ever made, 60 to a second.
func (r *Room) Tick() uint64 { return r.state.Tick }

// Log returns the server's log, with the room's name attached.
func (r *Room) Log() *slog.Logger { return r.room.Log() }

// Key returns a thing's lasting name, which is the same in every room.
func (r *Room) Key(thing ecs.Entity) string { return r.state.KeyOf(thing) }

// ByKey returns the thing with a key, or the zero Entity if it is not in this room.
func (r *Room) ByKey(key string) ecs.Entity { return r.state.ByKey(key) }

// Components makes a Room a [rules.World], so that a component's Get and Set take it.
func (r *Room) Components() *rules.Components { return r.state.Components() }
