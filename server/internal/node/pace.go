package node

import (
	"log/slog"
	"time"

	"github.com/wayfare/wayfare/physics"
)

const (
	tickLength = time.Second / physics.TickRate
	// maxCatchUp is the most ticks that a room runs back to back after one that
	// ended late. Any more that it owes are dropped: making up a long stall would
	// jerk every player forward, and a room that is too slow would never be done.
	maxCatchUp = 6
	// dropReportEvery is the least time between two log lines about dropped ticks.
	dropReportEvery = 10 * time.Second
)

// pace says when a room's ticks are due.
type pace struct {
	due time.Time // Of the tick that is running, or else the next.
	log *slog.Logger

	dropped  int // Since they were last reported.
	reported time.Time
}

// next is told when a tick has ended, and returns how long to wait for the one after.
func (p *pace) next(now time.Time) time.Duration {
	if owed := int(now.Sub(p.due) / tickLength); owed > maxCatchUp {
		p.dropped += owed - maxCatchUp
		p.due = p.due.Add(time.Duration(owed-maxCatchUp) * tickLength)
	}
	if p.dropped > 0 && now.Sub(p.reported) >= dropReportEvery {
		p.log.Warn("the room fell behind and dropped ticks", "dropped", p.dropped)
		p.dropped, p.reported = 0, now
	}
	p.due = p.due.Add(tickLength)
	return p.due.Sub(now)
}
