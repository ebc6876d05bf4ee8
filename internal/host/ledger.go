package host

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const (
	// minSweep is how many things must have gone, and be a quarter of all, for the gaps to be closed.
	minSweep = 32
	// reservedThings is how many things can change at once before a capture has to allocate.
	reservedThings = 512
	// reservedUpdateBytes is enough for one thing's updates from all the bases that are in use at once.
	reservedUpdateBytes = 256
)

// thing is one entity, quantised once for all viewers.
type thing struct {
	entity      ecs.Entity // Zero once it has gone.
	description []byte
	words       []int32
	born        uint64 // A capture.
	// past has the start of its words in the ledger's history, for each capture in which they changed.
	past [protocol.History]int32
}

// stamp is the part of a thing that every viewer reads.
type stamp struct {
	changed uint64 // The capture in which its words last changed.
	// changes has bit n set if they changed n captures before that.
	changes  uint32
	hash     uint32
	position physics.Vec3
	// updates, by the age of their base, are those in the bits of encoded, if encodedIn is this capture.
	encoded   uint32
	encodedIn uint64
	updates   [protocol.History]span
}

// span is a run of bits in a ledger's updates.
type span struct {
	start uint32 // In bytes.
	bits  uint32
}

// ledger is the quantised room as of the last capture, with enough history to
// say it as changes. Its work is shared by all viewers, and is none for a thing at rest.
type ledger struct {
	state   *sim.State
	coder   *protocol.Coder
	capture uint64

	// These run parallel, in order of serial. A thing that has gone stays until a sweep.
	serials []uint32
	things  []thing
	stamps  []stamp
	gone    int

	// stirred lists the things that were looked at in this capture, and changed has those that differed.
	stirred  []int
	changed  bitset
	digests  protocol.Digests
	history  [protocol.History][]int32
	updates  []byte
	agesUsed uint32 // Bit n is set if a base n captures old has been used lately.
	words    []int32
}

func newLedger(state *sim.State) ledger {
	coder := protocol.NewCoder(state.Layout(sim.Everyone))
	return ledger{state: state, coder: coder, words: make([]int32, coder.Words)}
}

// find returns the index of the thing with a serial, which may have gone.
func (l *ledger) find(serial uint32) (int, bool) { return slices.BinarySearch(l.serials, serial) }

// record makes a capture of the state, and tells the viewers what has gone.
func (l *ledger) record(viewers []*Viewer) {
	if l.gone >= minSweep && 4*l.gone >= len(l.things) {
		l.sweep(viewers)
	}
	l.capture = l.state.Tick / protocol.TicksPerDatagram
	l.history[l.capture%protocol.History] = l.history[l.capture%protocol.History][:0]
	l.stirred, l.updates = l.stirred[:0], l.updates[:0]
	clear(l.changed)

	before, changes := len(l.things), l.state.TakeChanges()
	slices.Sort(changes)
	for _, serial := range changes {
		i, known := l.find(serial)
		switch e := l.state.BySerial(serial); {
		case known && e.IsZero():
			l.remove(i, viewers)
		case known:
			l.refresh(i)
		case !e.IsZero():
			l.add(serial, e)
		}
	}
	if len(l.things) > before {
		l.reserve()
	}
}

func (l *ledger) add(serial uint32, e ecs.Entity) {
	t := thing{entity: e, description: l.state.AppendDescription(nil, e), words: make([]int32, l.coder.Words), born: l.capture}
	l.state.Quantise(t.words, e, sim.Everyone)
	l.serials, l.things, l.stamps = append(l.serials, serial), append(l.things, t), append(l.stamps, stamp{changed: l.capture})
	l.changed = l.changed.grown(len(l.things))
	l.rehash(len(l.things)-1, protocol.Hash(serial, t.words))
	l.locate(len(l.things) - 1)
}

func (l *ledger) refresh(i int) {
	t, s := &l.things[i], &l.stamps[i]
	l.locate(i)
	if l.state.Quantise(l.words, t.entity, sim.Everyone); slices.Equal(l.words, t.words) {
		return
	}
	copy(t.words, l.words)
	now := l.capture % protocol.History
	t.past[now], l.history[now] = int32(len(l.history[now])), append(l.history[now], t.words...)
	s.changed, s.changes = l.capture, s.changes<<(l.capture-s.changed)|1
	l.rehash(i, protocol.Hash(l.serials[i], t.words))
	l.changed.add(i)
}

func (l *ledger) locate(i int) {
	if m := l.state.Motions.Get(l.things[i].entity); m != nil {
		l.stamps[i].position, l.stirred = m.Position, append(l.stirred, i)
	}
}

func (l *ledger) rehash(i int, hash uint32) {
	l.digests[l.serials[i]%protocol.Buckets] += hash - l.stamps[i].hash
	l.stamps[i].hash = hash
}

func (l *ledger) remove(i int, viewers []*Viewer) {
	l.rehash(i, 0)
	l.things[i], l.stamps[i] = thing{}, stamp{changed: l.capture}
	l.gone++
	for _, v := range viewers {
		v.forget(i, l.serials[i])
	}
}

func (l *ledger) sweep(viewers []*Viewer) {
	for _, v := range viewers {
		v.sweep(l.things)
	}
	kept := 0
	for i, t := range l.things {
		if !t.entity.IsZero() {
			l.serials[kept], l.things[kept], l.stamps[kept] = l.serials[i], t, l.stamps[i]
			kept++
		}
	}
	clear(l.things[kept:])
	l.serials, l.things, l.stamps, l.gone = l.serials[:kept], l.things[:kept], l.stamps[:kept], 0
}

func (l *ledger) reserve() {
	n := min(len(l.things), reservedThings)
	for i, words := range l.history {
		l.history[i] = slices.Grow(words, max(0, n*l.coder.Words-len(words)))
	}
	l.stirred, l.updates = slices.Grow(l.stirred, n), slices.Grow(l.updates, n*reservedUpdateBytes)
}
