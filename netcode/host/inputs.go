package host

import (
	"slices"

	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
)

const (
	// maxHeldTicks is how long the last input stands in for missing ones: 250 ms.
	maxHeldTicks = 15
	// maxBacklog is the most inputs that wait. A client that runs fast loses
	// the excess, and gains nothing.
	maxBacklog = 12
	// trimTicks is how long a backlog must go unneeded before it is cut.
	trimTicks = 30
)

// inputBuffer turns repeated, bunched datagrams into one input a tick, each
// applied once.
type inputBuffer struct {
	received uint64
	backlog  [maxBacklog]sim.Input
	count    int
	held     sim.Input
	holdFor  int
	// least is the shortest that the backlog has been in the last age ticks.
	least, age int
}

func (b *inputBuffer) add(p *protocol.Inputs) {
	if p.Newest <= b.received {
		return
	}
	fresh := int(min(p.Newest-b.received, uint64(p.Count)))
	b.received = p.Newest
	for _, in := range p.Recent[p.Count-fresh : p.Count] {
		if b.count == maxBacklog {
			b.skip()
		}
		b.backlog[b.count] = in
		b.count++
	}
}

func (b *inputBuffer) next() sim.Input {
	b.trim()
	switch {
	case b.count > 0:
		in := b.backlog[0]
		b.remove(0)
		b.held, b.holdFor = in, maxHeldTicks
		b.held.Buttons = 0
		return in
	case b.holdFor > 0:
		b.holdFor--
		return b.held
	default:
		return sim.Input{}
	}
}

// trim cuts the part of the backlog that was only ever delay.
func (b *inputBuffer) trim() {
	b.least = min(b.least, b.count)
	if b.age++; b.age < trimTicks {
		return
	}
	for range b.least - 1 {
		b.skip()
	}
	b.least, b.age = maxBacklog, 0
}

// skip drops the oldest input that holds no press, or else the oldest.
func (b *inputBuffer) skip() {
	b.remove(max(0, slices.IndexFunc(b.backlog[:b.count], func(in sim.Input) bool { return in.Buttons == 0 })))
}

func (b *inputBuffer) remove(i int) {
	copy(b.backlog[i:], b.backlog[i+1:b.count])
	b.count--
}

func (b *inputBuffer) append(data []byte) []byte {
	data = protocol.AppendInput(wire.AppendUint(wire.AppendUint(data, b.received), uint64(b.holdFor)), b.held)
	data = wire.AppendUint(data, uint64(b.count))
	for _, in := range b.backlog[:b.count] {
		data = protocol.AppendInput(data, in)
	}
	return data
}

func (b *inputBuffer) read(r *wire.Reader) {
	b.received, b.holdFor, b.held = r.Uint(), int(r.UintUpTo(maxHeldTicks)), protocol.ReadInput(r)
	b.count = int(r.UintUpTo(maxBacklog))
	for i := range b.count {
		b.backlog[i] = protocol.ReadInput(r)
	}
}
