package game

import (
	"iter"

	"github.com/wayfare/wayfare/ecs"
)

// holdOwner owns the game's holds, apart from a script's or a party's.
const holdOwner = "game"

// Players yields the room's travelers, from OnJoin on. That includes those whose connection is away.
func (r *Room) Players() iter.Seq[ecs.Entity] { return r.room.Joined() }

// IsPlayer reports whether a thing is a traveler.
func (r *Room) IsPlayer(thing ecs.Entity) bool {
	return r.state.World.Alive(thing) && r.state.Travelers.Has(thing)
}

// PlayerName returns a traveler's name, which its player chose, or "" for any other thing.
func (r *Room) PlayerName(traveler ecs.Entity) string {
	if !r.IsPlayer(traveler) {
		return ""
	}
	return r.state.Travelers.Get(traveler).Name
}

// Connected reports whether a client is playing a traveler.
func (r *Room) Connected(traveler ecs.Entity) bool { return r.room.IsPlayed(traveler) }

// Hold shows a traveler a text, ignores their controls and keeps them in the room, as for a
// countdown. It lasts until [Room.Release], or until the room restarts.
func (r *Room) Hold(traveler ecs.Entity, text string) error {
	return r.room.Hold(r.Key(traveler), holdOwner, text)
}

// Release ends a hold, if there is one.
func (r *Room) Release(traveler ecs.Entity) { r.room.Release(r.Key(traveler), holdOwner) }
