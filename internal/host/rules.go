package host

import (
	"bytes"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/rulebook"
)

const (
	// commonsCaptures is the least time between two tellings of the room's own components: 10 a second.
	commonsCaptures = 3
	// commonsBytesPerCapture spaces larger ones further, to 15 KiB a second.
	commonsBytesPerCapture = 512
	// saidLeeway is how many times the client's own burst a room takes, as a link that stalls bunches them.
	saidLeeway = 4
)

// commons is what clients are told of the room's own components.
type commons struct {
	seen       uint64 // The state's edition.
	next       uint64 // The first capture in which they may change again.
	told, read []byte
	edition    uint32
	frame      []byte
}

func (b *Broadcaster) store() *rulebook.Store { return (*rulebook.Store)(b.state.Components()) }

func (b *Broadcaster) reviewCommons() {
	c := &b.commons
	if c.seen == b.state.RoomEdition() || b.ledger.capture < c.next {
		return
	}
	c.seen, c.read = b.state.RoomEdition(), b.store().Append(c.read[:0], rulebook.Room, rulebook.Public)
	if !bytes.Equal(c.read, c.told) {
		c.told, c.read = c.read, c.told
		c.edition, c.frame = c.edition+1, protocol.Frame(protocol.Commons{Components: c.told})
		c.next = b.ledger.capture + uint64(max(commonsCaptures, len(c.told)/commonsBytesPerCapture))
	}
}

func (b *Broadcaster) tellCommons(v *Viewer) {
	if v.commonsEdition != b.commons.edition && v.keepingUp() {
		v.commonsEdition = b.commons.edition
		v.session.queue(frame{hop: v.hop, data: b.commons.frame})
	}
}

// Post sends the player one of the game's own messages, and reports false if the client is too far behind.
func (v *Viewer) Post(e rules.Envelope) bool {
	if !v.Open() || !v.keepingUp() {
		return false
	}
	v.session.send(v.hop, protocol.Said(e))
	return true
}

// affords reports whether a command is within the limits on a game's messages, which only an altered client exceeds.
func (v *Viewer) affords(command *Command) bool {
	return command.Verb != Say || len(command.Object) <= protocol.MaxSaidBytes &&
		v.talk.Spend(len(command.Object), float64(v.capture*protocol.TicksPerDatagram), saidLeeway*protocol.SaidBurst)
}

func (s *Session) checkRules(hello protocol.Hello) bool {
	difference := (*rulebook.Book)(s.options.Rules).Use().Difference(hello.Rules)
	if difference != "" {
		s.options.Log.Info("turned away a client with other rules", "difference", difference)
		s.Close("This client is not built from the server's rules: "+difference+".", false)
	}
	return difference == ""
}
