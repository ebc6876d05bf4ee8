package host

import (
	"math/bits"

	"github.com/wayfare/wayfare/internal/protocol"
)

// warmBatch is how many viewers are warmed at once. They must fit the first-level cache.
const warmBatch = 8

// warm reads what the viewers' snapshots are about to need. A crowd's viewers have
// left the cache since their last turn, and here the waits for them overlap.
func (b *Broadcaster) warm(viewers []*Viewer) {
	const lineWords = 8
	sum := 0
	for _, v := range viewers {
		s := v.session
		sum += len(s.mailbox) + len(s.spare) + len(s.doubts) + len(v.gone) + v.credit + v.inputs.spare + int(v.repairAfter)
		sum += int(v.exact[:1][0]) + int(v.serials[:1][0]) + int(v.before[:1][0])
		for i := range v.owed[:min(len(v.owed), reservedThings/64)] {
			block := &v.schedule.blocks[i]
			sum += int(v.owed[i] + block.near + block.until[lineWords-1] + block.until[turns-1])
		}
	}
	b.warmth = sum
}

// warmLedger reads, in order, the bases that updates are about to be made from at random.
func (b *Broadcaster) warmLedger() {
	const lineWords = 16
	l := &b.ledger
	for ages := l.agesUsed; ages != 0; ages &= ages - 1 {
		words := l.history[(l.capture-uint64(bits.TrailingZeros32(ages)))%protocol.History]
		for i := 0; i < min(len(words), reservedThings*l.coder.Words); i += lineWords {
			b.warmth += int(words[i])
		}
	}
	l.agesUsed = 0
}
