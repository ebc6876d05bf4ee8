package host

import (
	"math/bits"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

const (
	// updateBudget is the bytes of updates that a client gets with each snapshot,
	// on average. What it does not use is saved up, as far as one full datagram.
	updateBudget = 590
	// guessedBits is the size of an update until some have been sent.
	guessedBits = 128
)

// allowance is how much a client can be sent.
type allowance struct {
	credit     int // Bytes.
	updateBits int // The size of an update lately.
}

// quota returns how many updates to put in a snapshot that has some bytes already.
func (a *allowance) quota(used int) int {
	a.credit = min(a.credit+updateBudget, protocol.MaxSnapshot)
	// Sizes are only guessed, so the last tenth of the datagram is left for misses.
	return 8 * max(0, min(a.credit, (protocol.MaxSnapshot-2*protocol.Slack-used)*9/10)) / a.updateBits
}

func (a *allowance) spend(bytes, updates int) {
	a.credit, a.updateBits = a.credit-bytes, (a.updateBits+8*bytes/updates+1)/2
}

// appendUpdates fills a snapshot with the things whose turn it is.
func (b *Broadcaster) appendUpdates(snapshot []byte, p *picture, eye physics.Vec3) []byte {
	b.chosen = b.chosen.grown(len(p.sent))
	chosen, start := b.chosen[:len(p.owed)], len(snapshot)+protocol.CheckSize
	p.schedule.choose(chosen, p.owed, p.quota(len(snapshot)))
	// The margin keeps the writer within the snapshot's buffer.
	updates, check := b.ledger.gather(b.updates[:0], chosen, p, eye, 8*(protocol.MaxSnapshot-2*protocol.Slack-start))
	if b.updates = updates; len(updates) == 0 {
		return snapshot
	}
	var w protocol.BitWriter
	w.Reset(append(snapshot, byte(check), byte(check>>8)))
	w.PutUpdates(updates, b.ledger.updates)
	snapshot = w.Finish()
	p.spend(len(snapshot)-start, len(updates))
	return snapshot
}

// gather lists the updates of the chosen, as far as they fit in some bits, and notes them as sent.
func (l *ledger) gather(updates []protocol.Update, chosen bitset, p *picture, eye physics.Vec3, room int) (_ []protocol.Update, check uint32) {
	var last uint32
	for w, word := range chosen {
		for ; word != 0; word &= word - 1 {
			i := 64*w + bits.TrailingZeros64(word)
			s, gap, sent := &l.stamps[i], l.serials[i]-last, p.sent[i].before(p.capture)
			age := bits.TrailingZeros32(uint32(sent&p.acked)&l.bases(s)) % protocol.History
			if s.encodedIn != l.capture || s.encoded&(1<<age) == 0 {
				l.encode(i, age)
			}
			update := s.updates[age]
			if room -= protocol.GapBits(gap) + int(update.bits); room < 0 {
				p.schedule.overran = true
				return updates, check
			}
			updates = append(updates, protocol.Update{Gap: gap, Start: update.start, Bits: update.bits})
			last, check, p.sent[i] = last+gap, check+s.hash, sentIn(p.capture, sent)
			x, y, z := s.position.X-eye.X, s.position.Y-eye.Y, s.position.Z-eye.Z
			p.schedule.postpone(i, x*x+y*y+z*z)
		}
	}
	return updates, check
}
