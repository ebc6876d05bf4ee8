package host

import "github.com/wayfare/wayfare/internal/protocol"

// bases has bit n set if the thing's state n captures ago can serve as a base.
func (l *ledger) bases(s *stamp) uint32 { return s.changes << (l.capture - s.changed) }

// wordsAt returns a thing's state in a capture, or nil if that is no longer known.
func (l *ledger) wordsAt(i int, capture uint64) []int32 {
	t, s := &l.things[i], &l.stamps[i]
	switch {
	case capture >= s.changed:
		return t.words
	case l.bases(s)>>(l.capture-capture)&1 == 1:
		return l.history[capture%protocol.History][t.past[capture%protocol.History]:][:len(t.words)]
	default:
		return nil
	}
}

// encode spells a thing's update from a base of some age. The first viewer to need it
// has that done, and the rest share it.
func (l *ledger) encode(i, age int) {
	s, start := &l.stamps[i], len(l.updates)
	if s.encodedIn != l.capture {
		s.encodedIn, s.encoded = l.capture, 0
	}
	updates, bits := l.coder.AppendUpdate(l.updates, l.things[i].words, l.wordsAt(i, l.capture-uint64(age)), age)
	l.updates, l.agesUsed = updates, l.agesUsed|1<<age
	s.updates[age], s.encoded = span{uint32(start), uint32(bits)}, s.encoded|1<<age
}
