package crossing

import (
	"fmt"
	"math"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

type kind uint8

const (
	reserve kind = iota + 1 // To the destination: hold places, or keep holding them.
	cancel                  // To the destination: let them go.
	arrive                  // To the destination: here is the island.
	granted                 // To the source: places are held under this ticket.
	refused                 // To the source: no. After arrive, this proves nothing.
	settled                 // To the source: this is the journal's receipt.
)

// ticket names one reservation, and is never given out twice: so a repeated or
// late arrive cannot land an island a second time.
type ticket struct {
	epoch  int64
	number uint64
}

func (t ticket) append(b []byte) []byte { return wire.AppendUint(wire.AppendInt(b, t.epoch), t.number) }

func readTicket(r *wire.Reader) ticket { return ticket{epoch: r.Int(), number: r.Uint()} }

// hitch is why a destination refuses, as far as that decides what the source does next.
type hitch uint8

const (
	final hitch = iota // The crossing is denied.
	full               // The next destination is tried.
	busy               // So it is, and this one again later.
)

// message is what rooms say to each other. Any may be lost, repeated or late.
type message struct {
	kind   kind
	id     journal.OperationID
	from   journal.Fence
	ticket ticket
	party  int
	island []byte

	hitch     hitch
	committed bool
	reason    string
}

func (m *message) encode() []byte {
	b := append(make([]byte, 0, 128+len(m.island)), byte(m.kind))
	b = wire.AppendInt(wire.AppendBytes(wire.AppendBytes(b, m.id), m.from.Room), m.from.Epoch)
	b = wire.AppendBytes(wire.AppendUint(m.ticket.append(b), uint64(m.party)), m.island)
	return wire.AppendBytes(wire.AppendBool(append(b, byte(m.hitch)), m.committed), m.reason)
}

func decode(data []byte) (message, error) {
	r := wire.NewReader(data)
	m := message{
		kind:      kind(r.Byte()),
		id:        journal.OperationID(r.Text()),
		from:      journal.Fence{Room: journal.RoomID(r.Text()), Epoch: r.Int()},
		ticket:    readTicket(&r),
		party:     int(r.UintUpTo(math.MaxUint16)),
		island:    r.Bytes(),
		hitch:     hitch(r.UintUpTo(uint64(busy))),
		committed: r.Bool(),
		reason:    r.Text(),
	}
	if m.kind < reserve || m.kind > settled {
		r.Fail(wire.ErrRange)
	}
	if err := r.Finish(); err != nil {
		return m, fmt.Errorf("a message from another room is malformed: %w", err)
	}
	return m, nil
}
