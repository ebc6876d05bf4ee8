package netcode

import (
	"math"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

const (
	// maxBridgedTicks is the longest gap between snapshots that the delay grows to cover.
	maxBridgedTicks = 3 * protocol.TicksPerDatagram
	// The clock runs faster or slower by clockGain for each tick that it is out, up to maxSlew.
	clockGain, maxSlew = 0.02, 0.25
	// resetTicks is the error beyond which the clock jumps instead.
	resetTicks = 30
)

// window is about two seconds of readings.
type window struct {
	readings [64]float64
	count    int
}

func (w *window) add(reading float64) {
	w.readings[w.count%len(w.readings)] = reading
	w.count++
}

// high returns a reading that few exceed: one in 32 at most.
func (w *window) high() float64 {
	first, second, third := math.Inf(-1), math.Inf(-1), math.Inf(-1)
	for _, r := range w.readings[:min(w.count, len(w.readings))] {
		first, second, third = max(first, r), max(second, min(first, r)), max(third, min(second, r))
	}
	return [...]float64{first, second, third}[min(w.count/32, 2)]
}

// clock chooses the tick to draw: as late as it can, while the next snapshot has nearly always come in time.
type clock struct {
	// lag is the local time, in ticks, less the tick to draw. needs has what it should have been.
	lag, target float64
	needs       window
	newest      uint64
	steered     time.Duration
	stride      float32
}

// observe notes a capture's arrival. The delay grows to cover gaps of up to bridged ticks.
func (c *clock) observe(capture uint64, stride uint8, bridged uint64, now time.Duration) {
	c.steer(now)
	gap := protocol.TicksPerDatagram * min(capture-c.newest, bridged/protocol.TicksPerDatagram)
	if c.newest == 0 {
		gap, c.stride = protocol.TicksPerDatagram, float32(stride)
	}
	need := inTicks(now) - float64(capture*protocol.TicksPerDatagram) + float64(gap)
	if c.newest == 0 || math.Abs(need-c.lag) > resetTicks {
		c.lag, c.needs = need, window{}
	}
	c.needs.add(need)
	c.newest, c.target = capture, c.needs.high()
	c.stride = protocol.MeanStride(c.stride, stride)
}

func (c *clock) steer(now time.Duration) {
	if elapsed := inTicks(now - c.steered); elapsed > 0 {
		wrong := c.target - c.lag
		c.lag += math.Copysign(min(math.Abs(wrong), elapsed*min(maxSlew, clockGain*math.Abs(wrong))), wrong)
		c.steered = now
	}
}

func (c *clock) tickToShow(now time.Duration) float64 {
	if c.newest == 0 {
		return 0 // Before all that there is to show.
	}
	c.steer(now)
	return inTicks(now) - c.lag
}

func inTicks(d time.Duration) float64 { return d.Seconds() * physics.TickRate }
