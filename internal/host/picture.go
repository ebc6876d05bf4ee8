package host

import (
	"math/bits"

	"github.com/wayfare/wayfare/internal/protocol"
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
	// redefined are the serials of those whose descriptions have changed since.
	redefined []uint32

	capture uint64
	// acked has bit n set if the client applied the snapshot of capture-n.
	acked uint64

	schedule schedule
	allowance
	company
}

// sending is when a thing that is owed was sent. Its low bits are those of the last such
// capture, and bit n of the rest stands for n captures before that. Those 48 bits bound
// the round trip over which an acknowledgement still counts, at 1.5 s.
type sending uint64

const captureBits = 16

// sentIn returns the sending of a thing that is sent in a capture, and was in those before it.
func sentIn(capture, before uint64) sending {
	return sending((before|1)<<captureBits | uint64(uint16(capture)))
}

// before has bit n set if the thing was sent n captures before the given one.
func (s sending) before(capture uint64) uint64 {
	return uint64(s) >> captureBits << (uint16(capture) - uint16(s))
}

// newPicture takes over a company's memory.
func newPicture(era uint8, serial uint32, c *company) picture {
	empty := company{serials: c.serials[:0], before: c.before[:0], exact: c.exact[:0]}
	return picture{era: era, serial: serial, schedule: newSchedule(), allowance: allowance{updateBits: guessedBits}, company: empty}
}

func (p *picture) acknowledge(ack protocol.Ack) {
	if ack.Era == p.era && ack.Newest <= p.capture {
		p.acked |= uint64(ack.Earlier) << (p.capture - ack.Newest)
	}
}

// received has bit n set if the client has thing i as it was n captures ago.
func (p *picture) received(i int) uint64 { return p.sent[i].before(p.capture) & p.acked }

// catchUp owes the client what has changed in a capture, and no longer what it has acknowledged.
func (p *picture) catchUp(l *ledger) {
	p.capture, p.acked = l.capture, p.acked<<(l.capture-p.capture)
	for w := range p.owed {
		for still := p.owed[w] &^ l.changed[w]; still != 0; still &= still - 1 {
			i := 64*w + bits.TrailingZeros64(still)
			if received := p.received(i); received != 0 && uint64(bits.TrailingZeros64(received)) <= l.capture-l.stamps[i].changed {
				p.owed.remove(i)
				p.sent[i] = 0 // Its capture would come round again.
			}
		}
		p.owed[w] |= l.changed[w] & (1<<max(0, len(p.sent)-64*w) - 1)
	}
}

func (p *picture) describe() {
	const fewest = 32 // So that a small room costs one allocation.
	if p.sent == nil {
		p.sent = make([]sending, 0, fewest)
	}
	p.sent = append(p.sent, 0)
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
