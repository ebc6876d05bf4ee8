package party

import (
	"fmt"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

type kind uint8

const (
	word   kind = iota + 48 // From a leader: the roster and the trip, with their stamp as heard.
	report                  // From a member: done and synced, or that they are gone.
	delta                   // From a leader: the keepsakes that follow on synced.
)

// Owns reports whether a message between rooms is for [Machine.Deliver].
func Owns(message []byte) bool {
	return len(message) > 0 && kind(message[0]) >= word && kind(message[0]) <= delta
}

// message is what rooms say to each other. Any may be lost, repeated or late.
type message struct {
	kind   kind
	from   journal.RoomID
	leader string
	member Member
	record
	gone      bool
	asking    bool // The member wants a word in answer.
	keepsakes []string
}

func (m *Machine) encode(msg message) []byte {
	b := wire.AppendBytes(wire.AppendBytes([]byte{byte(msg.kind)}, m.self.Room), msg.leader)
	b = wire.AppendBool(wire.AppendBool(msg.append(msg.member.append(b)), msg.gone), msg.asking)
	b = wire.AppendUint(b, uint64(len(msg.keepsakes)))
	for _, name := range msg.keepsakes {
		b = wire.AppendBytes(b, name)
	}
	return b
}

func decode(data []byte) (message, error) {
	r := wire.NewReader(data)
	msg := message{
		kind: kind(r.Byte()), from: journal.RoomID(r.Text()), leader: r.Text(),
		member: readMember(&r), record: readRecord(&r), gone: r.Bool(), asking: r.Bool(),
	}
	for range r.Count() {
		msg.keepsakes = append(msg.keepsakes, r.Text())
	}
	if !Owns(data) {
		r.Fail(wire.ErrRange)
	}
	if err := r.Finish(); err != nil {
		return msg, fmt.Errorf("a message about a party is malformed: %w", err)
	}
	return msg, nil
}

func (m *Machine) reply(to *message, msg message) { m.emit(Send{To: to.from, Message: m.encode(msg)}) }
