package netcode

import (
	"math"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const (
	tickLength = time.Second / physics.TickRate
	// maxCatchUp is the longest stall whose ticks are made up for.
	maxCatchUp = 15 * tickLength
	// maxHaste is the share by which ticks are shortened or stretched to keep the server fed.
	maxHaste = 0.05
	// feedMargin, in ticks, is how much sooner than need be inputs should arrive.
	feedMargin = 0.5
	// maxLateness, in ticks, is how late a datagram can be and still count as jitter, not an outage.
	maxLateness = 4
	// sharpChange is the least move of an axis that does not wait for the next tick.
	sharpChange = 0.25
)

// entry is one numbered input.
type entry struct {
	input sim.Input
	haste float64 // The pilot's, when it was made.
	sent  time.Duration
}

// pilot turns the controls into one input a tick, whatever the frame rate. The
// newest input is open: it is predicted already, but takes changes until its tick
// ends and it is sent. So a key acts on the next frame, not the next tick.
type pilot struct {
	controls sim.Input
	taken    sim.Input // The controls as the open input last heard of them.

	entries        [128]entry // By number.
	open, sent     uint64
	heard          uint64 // The server has every press up to this input.
	opened, closes time.Duration
	updated        time.Duration

	// haste is how many ticks the pilot has gained on real time, and needs what that should have been.
	haste, wanted float64
	needs         window
	offset        uint64 // The room's tick less the input that it uses.
	era           uint8
	view          protocol.Hindsight

	packet   protocol.Inputs
	datagram []byte
}

func (p *pilot) entry(n uint64) *entry { return &p.entries[n%uint64(len(p.entries))] }

func (p *pilot) remembers(n uint64) bool {
	return n > 0 && n <= p.open && p.open-n < uint64(len(p.entries))
}

// inputTime returns the time in inputs: n once input n has wholly acted.
func (p *pilot) inputTime(now time.Duration) float64 {
	return float64(p.open) - 1 + p.elapsed(now)
}

func (p *pilot) elapsed(now time.Duration) float64 {
	return min(1, max(0, float64(now-p.opened)/float64(max(1, p.closes-p.opened))))
}

// amend puts a sharp change of the controls into the open input, for the share of
// its tick that was left at the last update. It reports whether there was one.
func (p *pilot) amend() bool {
	forward, right := p.controls.Forward-p.taken.Forward, p.controls.Right-p.taken.Right
	steady := max(forward, -forward, right, -right) < sharpChange && p.controls.Handbrake == p.taken.Handbrake && p.controls.Own.Held == p.taken.Own.Held
	in := &p.entry(p.open).input
	// A second press waits for a tick of its own, as the first may change what it means.
	pressed := p.controls.Buttons != 0 && in.Buttons == 0
	fresh := p.controls.Own.Pressed &^ in.Own.Pressed
	if p.open == 0 || steady && !pressed && fresh == 0 {
		return false
	}
	left := float32(1 - p.elapsed(p.updated))
	in.Forward, in.Right = in.Forward+forward*left, in.Right+right*left
	in.Handbrake, in.Gaze, p.taken = p.controls.Handbrake, p.controls.Gaze, p.controls
	waiting, made := p.controls.Own.Pressed&^fresh, in.Own.Pressed|fresh
	in.Own = p.controls.Own
	in.Own.Pressed, p.controls.Own.Pressed = made, waiting
	if pressed {
		in.Buttons, p.controls.Buttons = p.controls.Buttons, 0
	}
	return true
}

// advance opens the inputs that are due, and sends those that have closed.
func (p *pilot) advance(now time.Duration, ack protocol.Ack, send func([]byte)) {
	if p.open == 0 || now-p.closes > maxCatchUp {
		p.closes = now
	}
	for p.updated = now; p.closes <= now; {
		gain := min(maxHaste, max(-maxHaste, p.wanted-p.haste))
		p.open, p.haste = p.open+1, p.haste+gain
		p.opened, p.closes = p.closes, p.closes+time.Duration(math.Round(float64(tickLength)*(1-gain)))
		*p.entry(p.open) = entry{input: p.controls, haste: p.haste}
		p.taken, p.controls.Buttons, p.controls.Own.Pressed = p.controls, 0, 0

		closed := p.open - 1
		due := closed/protocol.TicksPerDatagram > p.sent/protocol.TicksPerDatagram
		if due && p.closes > now || closed-p.sent == protocol.Redundancy {
			send(p.pack(closed, ack, now))
		}
	}
}

func (p *pilot) pack(newest uint64, ack protocol.Ack, now time.Duration) []byte {
	p.packet = protocol.Inputs{Ack: ack, View: p.view, Newest: newest, Count: int(min(newest, protocol.Redundancy))}
	for i := range p.packet.Count {
		p.packet.Recent[i] = protocol.Pack(p.entry(newest - uint64(p.packet.Count-1-i)).input)
	}
	// A press is given up once it has left the entries, after 2 s.
	for n, count := newest-uint64(p.packet.Count), 0; n > p.heard && p.remembers(n) && count < protocol.MaxOverdue; n-- {
		if in := &p.entry(n).input; in.Buttons != 0 || in.Own.Pressed != 0 {
			p.packet.Overdue[count] = protocol.Overdue{Behind: uint8(newest - n), Input: protocol.Pack(*in)}
			count++
		}
	}
	p.sent, p.entry(newest).sent, p.datagram = newest, now, p.packet.Append(p.datagram[:0])
	return p.datagram
}

// hear steers the pilot's clock by how its inputs are arriving. Each reading is
// taken against the haste of that time, so the round trip causes no overshoot.
func (p *pilot) hear(h *protocol.Header, now time.Duration) (roundTrip time.Duration, ok bool) {
	heard := h.Applied + uint64(h.Heard)
	if h.Heard > math.MinInt8 && heard <= p.sent { // At its least, Heard is only a bound.
		p.heard = max(p.heard, heard)
	}
	if !p.remembers(heard) || h.Waited > protocol.TicksPerDatagram+2*maxLateness {
		return 0, false
	}
	// Within an era a new offset means that the server has reset its buffer. A crossing takes the buffer along.
	if offset := h.Tick() - h.Applied; offset != p.offset && h.Era == p.era {
		p.needs = window{}
	}
	p.offset, p.era = h.Tick()-h.Applied, h.Era
	e := p.entry(heard)
	p.needs.add(e.haste - float64(max(h.Spare, -maxLateness)))
	p.wanted = p.needs.high() + feedMargin
	// A datagram waits half a tick to be read, on average.
	return max(0, now-e.sent-time.Duration(h.Waited)*tickLength+tickLength/2), e.sent != 0
}
