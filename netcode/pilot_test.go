package netcode_test

import (
	"math"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
)

var steady = lossy.Conditions{Delay: 40 * time.Millisecond}

// countJumps counts how often the server has the player leave the ground from now on.
func (p *player) countJumps() *int {
	jumps, grounded := 0, true
	p.rig.afterTick = func() {
		was := grounded
		if grounded = p.rig.state.Stances.Get(p.self).Grounded; was && !grounded {
			jumps++
		}
	}
	return &jumps
}

func TestInputDoesNotDependOnTheFrameRate(t *testing.T) {
	for _, fps := range []float64{30, 60, 144, 240} {
		r := newRig(t, 0)
		p := r.join(steady, 0, 0, 0)
		p.fps = fps
		r.run(3 * time.Second)
		jumps := p.countJumps()
		p.packets = 0
		p.Steer(1, 0)
		r.run(time.Second)
		p.Press(sim.Jump)
		r.run(9 * time.Second)
		packets := p.packets
		p.Steer(0, 0)
		r.run(time.Second)
		walked := -p.motion().Position.Z
		if p.expectNoDesync(); math.Abs(float64(walked)-40) > 4.0/60+0.001 || *jumps != 1 || packets < 299 || packets > 301 {
			t.Errorf("at %v frames a second: %v m, %d jumps, %d packets", fps, walked, *jumps, packets)
		}
	}
}

// lead returns the least and the most that a player's inputs are ahead of their snapshots, for a while.
func (p *player) lead(d time.Duration) (least, most int) {
	least = math.MaxInt
	p.heard = func() { least, most = min(least, p.Stats().Lead), max(most, p.Stats().Lead) }
	p.rig.run(d)
	return least, most
}

func TestTheLeadHoldsForAnHourOnAClockThatIsOut(t *testing.T) {
	for fast, d := range map[float64]time.Duration{0.001: time.Hour, -0.02: time.Minute} {
		r := newRig(t, 0)
		p := r.watch(steady, 0, 0, 0)
		p.fast, p.fps = fast, 30
		r.run(5 * time.Second)
		early, _ := p.lead(time.Second)
		if least, most := p.lead(d); least < early-2 || most > early+2 {
			t.Errorf("%v fast: the lead went from %d to between %d and %d", fast, early, least, most)
		}
		p.expectNoDesync()
	}
}

func TestTheLeadFollowsTheLink(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(steady, 0, 0, 0)
	for _, delay := range []time.Duration{5 * time.Millisecond, 150 * time.Millisecond, 50 * time.Millisecond} {
		p.up.Delay, p.down.Delay = delay, delay
		r.run(8 * time.Second)
		// An input is open for a tick, may wait one for its datagram, and one to be read.
		trip := int(2 * delay / tickLength)
		if least, most := p.lead(2 * time.Second); least < trip+1 || most > trip+5 || (p.Stats().RoundTrip-2*delay).Abs() > tickLength {
			t.Errorf("at %v each way the lead is from %d to %d, with %+v", delay, least, most, p.Stats())
		}
	}
}

func TestAServersPauseIsMadeGoodWithinASecond(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(steady, 0, 0, 0)
	r.run(4 * time.Second)
	before, _ := p.lead(time.Second)
	p.Steer(1, 0)
	r.paused = true
	if r.run(5 * time.Second); p.Stats().Silence < 4*time.Second || p.view().Self.Pose.Position.Z < -6.5 {
		t.Errorf("without a server the traveler went on to %v, with %+v", p.view().Self.Pose.Position, p.Stats())
	}
	r.paused = false
	r.run(time.Second)
	if least, most := p.lead(time.Second); least < before-2 || most > before+2 {
		t.Errorf("the lead went from %d to between %d and %d", before, least, most)
	}
	p.expectNoDesync()
}

func TestAPressAtAnyMomentOfAnOutageActsOnce(t *testing.T) {
	const outage = 1500 * time.Millisecond
	for name, interrupt := range map[string]func(p *player, out bool){
		"the server's pause": func(p *player, out bool) { p.rig.paused = out },
		"lost inputs":        func(p *player, out bool) { p.up.Loss = map[bool]float64{true: 1}[out] },
		"lost snapshots":     func(p *player, out bool) { p.down.Loss = map[bool]float64{true: 1}[out] },
	} {
		for into := time.Duration(0); into <= outage; into += outage / 6 {
			r := newRig(t, 0)
			p := r.join(steady, 0, 0, 0)
			r.run(time.Second)
			jumps := p.countJumps()
			interrupt(p, true)
			r.run(into)
			p.Press(sim.Jump)
			r.run(outage - into)
			interrupt(p, false)
			r.run(3 * time.Second)
			if p.expectNoDesync(); *jumps != 1 {
				t.Errorf("a press %v into %s made %d jumps", into, name, *jumps)
			}
		}
	}
}

// At four frames a second, each input is in only one datagram.
func TestASlowPageOnABadLinkLosesNoPress(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(steady, 0, 0, 0)
	r.run(time.Second)
	p.fps, p.up.Loss = 4, 0.3
	jumps := p.countJumps()
	for range 30 {
		p.Press(sim.Jump)
		r.run(3 * time.Second)
	}
	if p.expectNoDesync(); *jumps != 30 {
		t.Errorf("%d jumps of 30", *jumps)
	}
}

func TestAClientThatRunsFastGainsNothing(t *testing.T) {
	r := newRig(t, 0)
	honest, hasty := r.join(steady, 0, 0, 0), r.join(steady, 5, 0, 0)
	hasty.fast = 1
	r.run(2 * time.Second)
	honest.Steer(1, 0)
	hasty.Steer(1, 0)
	r.run(10 * time.Second)
	if gain := honest.motion().Position.Z - hasty.motion().Position.Z; gain > 0.2 || hasty.motion().Position.Z > -38 {
		t.Errorf("the honest one is at %v and the hasty one at %v", honest.motion().Position, hasty.motion().Position)
	}
}

func TestAHiddenPageGoesNeutralAndComesBackWithNoReplay(t *testing.T) {
	r := newRig(t, 0, cart("cart", 2, 0, 6))
	p := r.join(steady, 0, 0, -1)
	r.board(p)
	p.Steer(1, 0)
	r.run(3 * time.Second)
	p.fps = 1.0 / 60
	r.run(500 * time.Millisecond)
	if speed := p.motion().Velocity.Length(); speed > 5.9 {
		t.Errorf("half a second into the silence, the cart still makes %v m/s", speed)
	}
	r.run(90 * time.Second)
	p.fps, p.due, p.packets = 60, r.now, 0
	if r.run(tickLength); p.packets > 1 || p.Stats().Lead > 12 {
		t.Errorf("on waking it sent %d packets, with %+v", p.packets, p.Stats())
	}
	r.run(time.Second)
	corrections := p.corrections()
	r.run(2 * time.Second)
	if p.expectNoDesync(); !r.state.Seats.Has(p.self) || p.motion().Velocity.Length() < 5.9 || corrections(100) > 0.02 {
		t.Errorf("the driver has %+v, and corrections of up to %v m", p.motion(), corrections(100))
	}
}

func TestSilenceCloses(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(steady, 0, 0, 0)
	r.run(time.Second)
	p.Events()
	p.down.Loss = 1
	r.run(6200 * time.Millisecond)
	if events := p.Events(); len(events) != 1 || !events[0].(netcode.Closed).Retry {
		t.Errorf("got %v", events)
	}
}

func TestPlayOverAStreamThatStallsLosesNoPress(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(phone, 0, 0, 0)
	p.up.Reliable, p.down.Reliable = true, true
	r.run(2 * time.Second)
	jumps := p.countJumps()
	for range 30 {
		p.Press(sim.Jump)
		r.run(1500 * time.Millisecond)
	}
	if p.expectNoDesync(); *jumps != 30 {
		t.Errorf("%d jumps of 30", *jumps)
	}
}

func TestStatsTellTheLink(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(lossy.Conditions{Delay: 75 * time.Millisecond, Loss: 0.2}, 0, 0, 0)
	var loss float64
	p.heard = func() { loss += p.Stats().Loss }
	r.afterTick = func() { r.broadcaster.TickTook(3 * time.Millisecond) }
	r.run(30 * time.Second)
	s := p.Stats()
	if loss /= float64(s.Snapshots); math.Abs(loss-0.2) > 0.04 || (s.RoundTrip-150*time.Millisecond).Abs() > tickLength ||
		s.TickTime != 3*time.Millisecond || s.BytesSent < 900*50 || s.BytesReceived < s.Snapshots*10 {
		t.Errorf("a mean loss of %v, with %+v", loss, s)
	}
}
