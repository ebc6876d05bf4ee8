package room

import (
	"log/slog"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// Maker makes the game for one run of a room, or returns nil if it has none there.
// The room is restored, but must not be changed before [Game.Start].
type Maker func(*Room) Game

// Game is an author's code in one run of a room: a Go program's, or the world's script.
// It is called on the room's goroutine, never from within a call of its own.
//
// A May method is a question, which may be asked any number of times and must change nothing.
// An error refuses, and its text is shown to the player. The games after it are then not asked.
type Game interface {
	// Name is what its memory is saved under, and what logs call it.
	Name() string
	// Start comes first. Fresh is set if this game has never run in this room. Otherwise
	// memory is what AppendMemory gave the checkpoint that the room was restored from.
	Start(fresh bool, memory []byte)
	// AppendMemory is called for each checkpoint, and must change nothing in the room.
	AppendMemory(b []byte) []byte
	// Tick follows each step. What happened in it (sensors, seats, hits) is in [sim.State.Events].
	Tick()

	// MayEnter is asked about a traveler who is new, wakes or crosses in.
	MayEnter(Visit) error
	// MayLeave is asked about each rider of a crossing from this room.
	MayLeave(Visit) error
	// Join follows the commit that made a traveler this room's, and Leave the one that ended
	// it, when they have no Entity any more. The two alternate, whatever happens to the room.
	Join(Visit)
	Leave(Visit)
	// Connect follows Join, and comes again whenever a client begins to play the traveler here.
	Connect(traveler ecs.Entity)

	// Interact comes before the step in which a press of the interact button acts. An error drops the press.
	Interact(traveler ecs.Entity, prompt sim.Prompt) error
	// MaySit is asked after Interact, if the press would take a seat.
	MaySit(traveler, vehicle ecs.Entity) error

	// Message is a typed message from a player. Its name and payload are unchecked.
	Message(traveler ecs.Entity, name string, payload []byte)
	// Press is a press of a button that the player was being shown.
	Press(traveler ecs.Entity, button string)
	// Cast is a use of a skill that has no brush, within its range and cooldown. An error refuses it.
	Cast(traveler ecs.Entity, skill string, at physics.Vec3) error
}

// Visit is a traveler who comes or goes.
type Visit struct {
	Key, Name string
	// Entity is zero for Leave. For MayEnter it has their components but no body, and lasts only for the call.
	Entity ecs.Entity
	// World is the id of the one that they cross from or to, or "" if they do not cross.
	World string
	// Doorway is the id of this room's doorway that they use, if any.
	Doorway string
}

// ID returns the room's lasting name.
func (r *Room) ID() journal.RoomID { return r.site.ID }

// World returns the id that the room's world has in the region, which need not be its level's.
func (r *Room) World() string { return r.site.World() }

// Level returns the world that the room runs.
func (r *Room) Level() *level.Level { return r.site.Blueprint.Level }

// Log returns the room's logger.
func (r *Room) Log() *slog.Logger { return r.log }

// Everyone is all who are in the room, or come later.
func (r *Room) Everyone() Audience { return Audience{display: r.display, everyone: true} }

// To is one player.
func (r *Room) To(traveler ecs.Entity) Audience {
	return Audience{display: r.display, traveler: traveler}
}
