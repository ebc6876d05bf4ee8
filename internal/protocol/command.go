package protocol

import "github.com/wayfare/wayfare/internal/wire"

// Verb says what a [Command] asks for.
type Verb uint8

// The verbs, with what their subject and object are. Things are named by their keys,
// so a command that is overtaken by a crossing still means the same.
const (
	Visit        Verb = iota + 1 // Travel to the room Subject.
	ReportFailed                 // The release Subject could not be staged.
	ReportStaged                 // It has been after all.
	Drop                         // Put the item Subject down.
	HandOver                     // Give the item Subject to the traveler Object.
	CallHome                     // Bring the vehicle Subject back to this room.
	Invite                       // Ask the traveler Subject into the party.
	Accept                       // Join the party of the traveler Subject.
	Decline                      // Turn the invitation down.
	LeaveParty                   // Leave the party, or as its leader end it.
	ListWorlds                   // Send page Subject of the worlds, or for 0 the page with this one.
	ListRooms                    // The same for rooms.
	OpenMap                      // Hold the party.
	CloseMap                     // Release it.
	ChooseWorld                  // Travel to the world Subject, and have the party follow.
	Cast                         // Use the skill Subject on the ground at At.
	Choose                       // Press the button Subject, which a [Show] offered.
	Say                          // The game's own message Subject, with Object for its data.
	Chat                         // Say the text Subject to everyone in the room.
	verbs
)

// MaxCommandText is the most bytes of subject and object that leave room in a frame for the rest of a [Command].
const MaxCommandText = MaxClientFrame - 16

// Command is something that a player asks for from a menu. The room decides, and
// answers a refusal with a [Notice].
type Command struct {
	Verb            Verb
	Subject, Object string
	At              [2]float32 // x and z
}

func (m Command) append(b []byte) []byte {
	b = wire.AppendBytes(wire.AppendBytes(append(b, kindCommand, byte(m.Verb)), m.Subject), m.Object)
	return wire.AppendFloat(wire.AppendFloat(b, m.At[0]), m.At[1])
}

func readCommand(r *wire.Reader) Command {
	m := Command{Verb: Verb(r.Byte()), Subject: r.Text(), Object: r.Text(), At: [2]float32{r.Float(), r.Float()}}
	if m.Verb == 0 || m.Verb >= verbs {
		r.Fail(wire.ErrRange)
	}
	return m
}
