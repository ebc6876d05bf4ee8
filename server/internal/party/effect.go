package party

import "github.com/wayfare/wayfare/journal"

// Room answers the machine's questions about travelers, and changes nothing.
type Room interface {
	Facts(key string) Facts
	// Keepsakes returns those of a traveler who is in the simulation. If new ones
	// are added at the end, deltas are as short as they can be.
	Keepsakes(key string) []string
}

// Presence is how far a traveler is in a room.
type Presence uint8

// The presences.
const (
	Elsewhere Presence = iota
	Frozen             // They have departed, and may yet be put back.
	Guest
	Resident
)

// Facts are what a room knows of a traveler. Of a frozen one it knows only the version.
type Facts struct {
	Presence Presence
	Name     string
	// Session names their connection, and is 0 while they have none.
	Session uint64
	// Version is that of their row, which rises with every crossing.
	Version int64
}

// Effect is something that the room must do: one of the types below.
type Effect interface{ effect() }

type (
	// Send asks for Message to be given to the room To, if it can be.
	Send struct {
		To      journal.RoomID
		Message []byte
	}
	// Announce asks for Message to be given to every running room, this one too.
	Announce struct{ Message []byte }
	// Changed gives the Record to keep with a traveler, and what their player should see.
	Changed struct {
		Key, Record string
		Held        bool
		Roster      []Member // The leader first, or empty.
		Inviter     Member   // Zero unless an invitation stands.
	}
	// Tell asks for a player to be shown a line of text.
	Tell struct{ Key, Text string }
	// Grant asks for keepsakes to be committed. Answer with [Machine.Granted].
	Grant struct {
		Key       string
		Keepsakes []string
	}
	// Follow asks for a held member to be sent to a door of a room, or to its spawn
	// if Door is empty. If they do not leave, answer with [Machine.Refused].
	// It is called off, and needs no answer, when their hold ends.
	Follow struct {
		Key  string
		Room journal.RoomID
		Door string
	}
)

func (Send) effect()     {}
func (Announce) effect() {}
func (Changed) effect()  {}
func (Tell) effect()     {}
func (Grant) effect()    {}
func (Follow) effect()   {}
