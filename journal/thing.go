package journal

import "fmt"

// RoomID names a room for good: route:<region>:<world>:<instance>.
type RoomID string

// NodeID names one process. It is random, and new at each start.
type NodeID string

// Key names a traveler, vehicle, item or object. It is unique in the journal,
// which reads nothing into it but whether it is an account's: see [Key.Account].
type Key string

// Kind says what a thing is. Its values are stored, and never change.
type Kind uint8

// The kinds of thing.
const (
	Traveler Kind = 1 // a player's body; the only kind that holds items or goes dormant
	Vehicle  Kind = 2
	Item     Kind = 3 // the only kind that can be held
	Object   Kind = 4 // any other moving thing
	Record   Kind = 5 // a part of a room's own state, which is in no checkpoint
)

// String returns the kind's name in lower case.
func (k Kind) String() string {
	if !k.known() {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return [...]string{Traveler: "traveler", Vehicle: "vehicle", Item: "item", Object: "object", Record: "record"}[k]
}

func (k Kind) known() bool { return k >= Traveler && k <= Record }

// Thing is the saved state of one traveler, vehicle, item or object.
type Thing struct {
	Key     Key
	Kind    Kind
	Version int64 // of its row; 0 while it has none, because it never left its home room
	Payload []byte
}

// Owner is a room, or the traveler who carries an item. Exactly one field is set.
type Owner struct {
	Room   RoomID
	Holder Key
}

// String describes the owner for a message.
func (o Owner) String() string {
	switch {
	case o == Owner{}:
		return "nobody"
	case o.Holder == "":
		return fmt.Sprintf("room %q", o.Room)
	case o.Room == "":
		return fmt.Sprintf("traveler %q", o.Holder)
	}
	return fmt.Sprintf("both room %q and traveler %q", o.Room, o.Holder)
}

// Row is a thing as of the last operation that moved it.
type Row struct {
	Thing
	Owner   Owner
	Home    RoomID // the room that authored it; empty for a traveler or a thing of a fleet
	Dormant bool   // a traveler long absent, whom Acquire leaves out
}
