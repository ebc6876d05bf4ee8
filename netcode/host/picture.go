package host

import (
	"math/bits"

	"github.com/wayfare/wayfare/netcode/internal/protocol"
)

// picture is what a client has been told of a room since its last Enter.
type picture struct {
	era    uint8
	serial uint32 // The client's traveler's.

	// sent runs parallel to the ledger's things that have been described.
	sent []sending
	// owed has the things whose present state the client has not acknowledged.
	owed bitset
	gone []uint32 // Serials for the next roster.

	capture uint64
	// acked has bit n set if the client applied the snapshot of capture-n.
	acked uint32

	schedule schedule
	allowance
	company
}

// sending is when a thing was last sent: bit n of earlier stands for n captures before the last.
type sending struct {
	last    uint32 // The low bits of a capture.
	earlier uint32
}

func newPicture(era uint8, serial uint32) picture {
	return picture{era: era, serial: serial, schedule: newSchedule(), allowance: allowance{updateBits: guessedBits}, company: newCompany()}
}

func (p *picture) acknowledge(ack protocol.Ack) {
	if ack.Era == p.era && ack.Newest <= p.capture {
		p.acked |= ack.Earlier << (p.capture - ack.Newest)
	}
}

// received has bit n set if the client has thing i as it was n captures ago.
func (p *picture) received(i int) uint32 {
	s := p.sent[i]
	return s.earlier << (uint32(p.capture) - s.last) & p.acked
}

func (p *picture) noteSent(i int) {
	s := &p.sent[i]
	s.last, s.earlier = uint32(p.capture), s.earlier<<(uint32(p.capture)-s.last)|1
}

// catchUp owes the client what has changed in a capture, and no longer what it has acknowledged.
func (p *picture) catchUp(l *ledger) {
	p.capture, p.acked = l.capture, p.acked<<(l.capture-p.capture)
	for w := range p.owed {
		for still := p.owed[w] &^ l.changed[w]; still != 0; still &= still - 1 {
			i := 64*w + bits.TrailingZeros64(still)
			if received := p.received(i); received != 0 && uint64(bits.TrailingZeros32(received)) <= l.capture-l.stamps[i].changed {
				p.owed.remove(i)
			}
		}
		p.owed[w] |= l.changed[w] & (1<<max(0, len(p.sent)-64*w) - 1)
	}
}

func (p *picture) describe() {
	p.sent = append(p.sent, sending{})
	if p.owed = p.owed.grown(len(p.sent)); len(p.schedule.blocks) < len(p.owed) {
		p.schedule.blocks = append(p.schedule.blocks, block{})
	}
}

func (p *picture) forget(i int, serial uint32) {
	if i < len(p.sent) {
		p.owed.remove(i)
		p.gone = append(p.gone, serial)
	}
}

// sweep closes the gaps that the ledger is about to.
func (p *picture) sweep(things []thing) {
	kept := 0
	for i := range p.sent {
		if things[i].entity.IsZero() {
			continue
		}
		if p.owed.has(i) {
			p.owed.remove(i)
			p.owed.add(kept)
		}
		p.sent[kept] = p.sent[i]
		kept++
	}
	p.sent, p.owed = p.sent[:kept], p.owed[:(kept+63)/64]
	clear(p.schedule.blocks) // All are due, once.
}
