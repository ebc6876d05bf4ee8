package host

import (
	"math/bits"

	"github.com/wayfare/wayfare/netcode/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

const (
	// updateBudget is the bytes of updates that a client gets with each snapshot,
	// on average. What it does not use is saved up, as far as one full datagram.
	updateBudget = 620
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
	// The margin is for the longest serial, and keeps the writer within the snapshot's buffer.
	const mostBits = 8 * (protocol.MaxSnapshot - 2*protocol.Slack)
	l, start := &b.ledger, len(snapshot)+protocol.CheckSize
	b.chosen = b.chosen.grown(len(p.sent))
	chosen := b.chosen[:len(p.owed)]
	p.schedule.choose(chosen, p.owed, p.quota(len(snapshot)))

	var w protocol.BitWriter
	w.Reset(snapshot[:start])
	var last, check uint32
	count := 0
	for i := range chosen.all() {
		s := &l.stamps[i]
		update := l.update(i, bits.TrailingZeros32(uint32(p.received(i))&l.bases(s))%protocol.History)
		if w.Len()+int(update.bits) > mostBits {
			p.schedule.overran = true
			break
		}
		w.PutUpdate(l.serials[i]-last, l.updates[update.start:], int(update.bits))
		last, check, count = l.serials[i], check+s.hash, count+1
		p.noteSent(i)
		p.schedule.postpone(i, s.position.Sub(eye).LengthSquared())
	}
	if count == 0 {
		return snapshot
	}
	snapshot = w.Finish()
	snapshot[start-2], snapshot[start-1] = byte(check), byte(check>>8)
	p.spend(len(snapshot)-start, count)
	return snapshot
}
