package netcode

import (
	"github.com/wayfare/wayfare/assets/level"
)

// Event is one of [Entered], [LevelWanted], [LevelReady], [Appeared], [Vanished], [Notice], [Chat], [Held], [Party],
// [Listing], [Purse], [Cast], [Impact], [Refused], [Board], [Sound], [Hush], [Effect], [Message] and [Closed].
type Event interface{ event() }

// Entered says that the traveler is in a room. Everything that had appeared is
// gone, with no [Vanished], and serials start afresh. Until then, views are of the last room.
type Entered struct {
	Room    string // route:<region>:<world>:<instance>
	Title   string // The world's name.
	Release string
	Self    uint32 // The traveler's serial.
	Crossed bool   // It came from another room, on the same connection.
}

// LevelWanted asks for GET /releases/<Release> to be given to [Client.LoadLevel].
// That is a level, or the compacted ground of a room. It is repeated until that happens, after 1 s and then at doubling intervals up to 48 s.
type LevelWanted struct {
	Release string
}

// LevelReady gives the current room's level. Its static objects, doorways and
// terrain never appear as things; its items and moving objects do.
type LevelReady struct {
	Release string
	Level   *level.Level
}

// Appeared describes a thing that views will hold from now on.
type Appeared struct{ Description }

// Description is what only an edit of the world changes about a thing.
type Description struct {
	Serial uint32
	// Key is the same in every room.
	Key string
	// Kind is KindScenery for an object on a path.
	Kind Kind
	// Name is a traveler's name or an object's label.
	Name string
	// Object is nil for a traveler.
	Object *level.Object
}

// Vanished says that a thing has left the room.
type Vanished struct {
	Serial uint32
}

// Notice is text for the player, such as why a crossing was refused.
type Notice struct {
	Text string
}

// Closed says that the connection is over, and should be shut.
type Closed struct {
	Reason string
	Retry  bool // Connecting again may help.
	Reload bool // The server is of another build: fetch its client.
}

func (Entered) event()     {}
func (LevelWanted) event() {}
func (LevelReady) event()  {}
func (Appeared) event()    {}
func (Vanished) event()    {}
func (Notice) event()      {}
func (Closed) event()      {}

// Events returns what has happened since the last call, in order.
func (c *Client) Events() []Event {
	events := c.events
	c.events = nil
	return events
}

func (c *Client) emit(e Event) {
	if c.shown != c.replica {
		c.arrival.events = append(c.arrival.events, e)
	} else {
		c.events = append(c.events, e)
	}
}
