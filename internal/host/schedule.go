package host

import (
	"math"
	"math/bits"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

const (
	// turns is the length of the wheel, above protocol.MaxWait.
	turns = 16
	// waitShift leaves four steps of a float for each doubling.
	waitShift = 21
	// closestSquared is the least that a distance counts as, so that even those on the very spot can be made to take turns.
	closestSquared = 1
)

// waits holds protocol.Wait by the top bits of a squared distance.
var waits = func() (table [1 << (32 - waitShift)]uint8) {
	for i := range table {
		table[i] = protocol.MaxWait
		if squared := math.Float32frombits(uint32(i) << waitShift); squared >= 0 {
			table[i] = uint8(max(1, protocol.Wait(physics.Sqrt(squared))))
		}
	}
	return table
}()

// schedule says whose turn it is, for one client. Adding to every thing's priority
// with every snapshot would come to the same order, but this looks only at the things
// that it sends.
type schedule struct {
	// blocks has 64 of the ledger's things in each.
	blocks []block
	turn   uint
	stride uint8 // The last snapshot's.
	// meanStride is as the client has it.
	meanStride float32
	// overran says that the last snapshot had no room for all that was chosen. No
	// turn passes until they have gone, or the same ones could be left out for good.
	overran bool
	// nearSquared bounds the things that go in every snapshot. It shrinks in a throng.
	nearSquared float32
}

// block holds sets of things. One that is neither near nor waiting is due.
type block struct {
	near, waiting uint64
	until         [turns]uint64 // Those that wait, by the turn.
}

func newSchedule() schedule {
	return schedule{stride: protocol.MaxStride, meanStride: protocol.MaxStride, nearSquared: protocol.NearDistance * protocol.NearDistance}
}

// choose fills chosen with up to quota of what is owed: the near, and then turn after turn of the rest.
func (s *schedule) choose(chosen, owed bitset, quota int) {
	clear(chosen)
	left := s.take(chosen, owed, quota, func(b *block) uint64 { return b.near })
	s.resize(2*left < quota)
	due := func(b *block) uint64 { return ^b.waiting }
	for s.stride, left = 0, s.take(chosen, owed, left, due); left > 0 && s.stride < protocol.MaxStride && !s.overran; left = s.take(chosen, owed, left, due) {
		s.turn, s.stride = (s.turn+1)%turns, s.stride+1
		for i := range s.blocks {
			b := &s.blocks[i]
			b.waiting, b.until[s.turn] = b.waiting&^b.until[s.turn], 0
		}
	}
	s.overran, s.meanStride = false, protocol.MeanStride(s.meanStride, s.stride)
}

// take chooses up to quota more of what is owed, and returns the quota that is left.
func (s *schedule) take(chosen, owed bitset, quota int, among func(*block) uint64) int {
	for i, word := range owed {
		if word == 0 {
			continue
		}
		word &= among(&s.blocks[i]) &^ chosen[i]
		for bits.OnesCount64(word) > quota {
			word &^= 1 << (bits.Len64(word) - 1)
		}
		chosen[i], quota = chosen[i]|word, quota-bits.OnesCount64(word)
	}
	return quota
}

// resize keeps the near from taking more than about half of each snapshot.
func (s *schedule) resize(thronged bool) {
	const shrink, widen = 0.8, 1.05
	if thronged {
		s.nearSquared = max(s.nearSquared*shrink, closestSquared/4)
	} else {
		s.nearSquared = min(s.nearSquared*widen, protocol.NearDistance*protocol.NearDistance)
	}
}

// postpone says that a thing has been sent, at a squared distance.
func (s *schedule) postpone(i int, squared float32) {
	b, bit := &s.blocks[uint(i)/64], uint64(1)<<(uint(i)%64)
	// Without a branch, as near and far come in no order.
	var near uint64
	if squared <= s.nearSquared {
		near = bit
	}
	if s.nearSquared < closestSquared {
		near = 0
	}
	far := bit &^ near
	b.near, b.waiting = b.near&^bit|near, b.waiting|far
	b.until[(s.turn+uint(waits[math.Float32bits(squared)>>waitShift]))%turns] |= far
}
