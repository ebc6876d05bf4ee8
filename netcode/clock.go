package netcode

import (
	"math"
	"time"

	"github.com/wayfare/wayfare/physics"
)

const (
	// delayTicks is how far behind the newest snapshot things are drawn: two
	// snapshots and a little jitter.
	delayTicks = 5
	// clockGain is the share of each snapshot's timing error that is corrected.
	clockGain = 0.05
	// resetTicks is the error beyond which the clock jumps instead.
	resetTicks = 30
)

// clock estimates which of the room's ticks is arriving at any moment.
type clock struct {
	offset  float64 // The room's tick minus the local time in ticks.
	running bool
	shown   float64
}

func (c *clock) observe(tick uint64, now time.Duration) {
	offset := float64(tick) - inTicks(now)
	if !c.running || math.Abs(offset-c.offset) > resetTicks {
		*c = clock{offset: offset, running: true}
	}
	c.offset += (offset - c.offset) * clockGain
}

// tickToShow never runs backwards between resets.
func (c *clock) tickToShow(now time.Duration) float64 {
	c.shown = max(c.shown, inTicks(now)+c.offset-delayTicks)
	return c.shown
}

func inTicks(d time.Duration) float64 { return d.Seconds() * physics.TickRate }
