package host

import (
	"math"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// maxHeldTicks is how long the last input stands in for missing ones: 250 ms.
	maxHeldTicks = 15
	// maxWaiting is the most inputs that wait.
	maxWaiting = 24
	// freshLead is how many wait once the buffer has been reset.
	freshLead = 3

	// A client steers out small errors itself. The buffer is reset for one whose
	// datagrams are all late lateLimit times running, or for which more than
	// earlyLead inputs wait for earlyLimit ticks.
	lateLimit             = 3
	earlyLead, earlyLimit = 10, 30
)

// inputBuffer turns repeated, bunched datagrams into one input a tick. Every tick
// uses up the next number, whether its input has come or not: that keeps the
// client's prediction in step, and a client that runs fast gains nothing.
type inputBuffer struct {
	applied, newest uint64
	ring            [32]sim.Input // By number, with each press only until it has been used.
	// pressed holds the presses whose own tick has passed, for the next.
	pressed    sim.Buttons
	pressedOwn uint16
	view       protocol.Hindsight // As the newest datagram had it.

	silence     int // Ticks since the newest was read.
	late, early int
	spare       int // The fewest that have waited since the last feed.
}

func (b *inputBuffer) at(n uint64) *sim.Input { return &b.ring[n%uint64(len(b.ring))] }

func (b *inputBuffer) lead() int { return int(max(math.MinInt8, int64(b.newest-b.applied))) }

func (b *inputBuffer) add(p *protocol.Inputs) {
	if p.Newest <= b.newest || p.Count == 0 {
		return
	}
	b.takeOverdue(p)
	if b.newest == 0 || p.Newest > b.applied+maxWaiting {
		b.reset(p.Newest)
	}
	first := p.Newest - uint64(p.Count) + 1
	for n := max(b.newest+1, p.Newest-min(p.Newest-1, maxWaiting)); n <= p.Newest; n++ {
		// Those that were lost for good are taken to be like the next that came.
		in := p.Recent[max(n, first)-first].Unpack()
		if n < first {
			in.Buttons, in.Own.Pressed = 0, 0
		}
		if *b.at(n) = in; n <= b.applied {
			b.usePress(n)
		}
	}
	b.newest, b.silence, b.view = p.Newest, 0, p.View
}

// takeOverdue takes the presses that no datagram has brought before. A new buffer cannot tell which those are.
func (b *inputBuffer) takeOverdue(p *protocol.Inputs) {
	for i := range p.Overdue {
		if overdue := &p.Overdue[i]; overdue.Behind != 0 && b.newest != 0 && p.Newest-uint64(overdue.Behind) > b.newest {
			b.press(overdue.Input.Unpack())
		}
	}
}

// reset makes freshLead inputs wait, up to a newest one.
func (b *inputBuffer) reset(newest uint64) {
	applied := newest - min(newest, freshLead)
	for n := b.applied + 1; n <= min(applied, b.newest); n++ {
		b.usePress(n)
	}
	b.applied, b.late, b.early = applied, 0, 0
}

func (b *inputBuffer) usePress(n uint64) {
	in := b.at(n)
	b.press(*in)
	in.Buttons, in.Own.Pressed = 0, 0
}

func (b *inputBuffer) press(in sim.Input) {
	b.pressed, b.pressedOwn = b.pressed|in.Buttons, b.pressedOwn|in.Own.Pressed
}

func (b *inputBuffer) next() (in sim.Input) {
	if b.newest == 0 {
		return in
	}
	b.watchLead()
	b.applied++
	b.spare = min(b.spare, b.lead())
	if b.applied <= b.newest {
		b.usePress(b.applied)
	}
	if b.silence++; b.silence <= maxHeldTicks || b.applied <= b.newest {
		in = *b.at(min(b.applied, b.newest))
	}
	in.Buttons, b.pressed = b.pressed, 0
	in.Own.Pressed, b.pressedOwn = b.pressedOwn, 0
	return in
}

func (b *inputBuffer) watchLead() {
	if b.lead() > 0 {
		b.late = 0
	} else if b.silence == 0 {
		b.late++
	}
	if b.early++; b.lead() <= earlyLead {
		b.early = 0
	}
	if b.late >= lateLimit || b.early >= earlyLimit {
		b.reset(b.newest)
	}
}

// feed says how inputs have been arriving since it was last called.
func (b *inputBuffer) feed() protocol.Feed {
	spare := min(b.spare, b.lead())
	b.spare = maxWaiting
	return protocol.Feed{Applied: b.applied, Spare: int8(spare), Heard: int8(b.lead()), Waited: uint8(min(b.silence, math.MaxUint8))}
}

func (b *inputBuffer) append(data []byte) []byte {
	data = wire.AppendUint(wire.AppendUint(data, b.applied), b.newest)
	data = wire.AppendUint(append(data, byte(b.pressed), byte(min(b.silence, math.MaxUint8)), byte(b.view)), uint64(b.pressedOwn))
	for n := min(b.applied+1, b.newest); n <= b.newest; n++ {
		packed := protocol.Pack(*b.at(n))
		data = packed.Append(data)
	}
	return data
}

func (b *inputBuffer) read(r *wire.Reader) {
	b.applied = r.UintUpTo(math.MaxInt64)
	b.newest, b.pressed, b.silence = r.UintUpTo(b.applied+maxWaiting), sim.Buttons(r.Byte()), int(r.Byte())
	b.view, b.pressedOwn = protocol.Hindsight(r.Byte()), uint16(r.UintUpTo(math.MaxUint16))
	for n := min(b.applied+1, b.newest); n <= b.newest; n++ {
		*b.at(n) = protocol.ReadPacked(r).Unpack()
	}
}
