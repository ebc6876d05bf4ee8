package node

import (
	"runtime"
	"sync/atomic"
	"time"
)

// Each measure is scaled so that 1 is its mark. Pressure sets in after roundsToPress
// rounds over a mark, and ends after roundsToEase under easeShare of all of them.
const (
	roundsToPress, roundsToEase = 3, 6
	easeShare                   = 0.8

	roomTickMark   = tickLength * 3 / 4
	roomQueueMark  = maxQueuedMessages / 2
	nodeCoresMark  = 0.75 // Of the cores, spent in ticks.
	nodeMemoryMark = 0.85
)

// latch is pressure with hysteresis. One goroutine feeds it, and any may read on.
type latch struct {
	on       atomic.Bool
	contrary int // Rounds in a row that speak for a change.
}

// feed takes one round's measure, and reports whether that changed the latch.
func (l *latch) feed(measure float64) bool {
	on, rounds, contrary := l.on.Load(), roundsToPress, measure > 1
	if on {
		rounds, contrary = roundsToEase, measure < easeShare
	}
	if l.contrary++; !contrary {
		l.contrary = 0
	}
	if l.contrary < rounds {
		return false
	}
	l.contrary = 0
	l.on.Store(!on)
	return true
}

// measure takes a round of pressure. A cold room's gauge shows no tick time, and what queues while it starts is not counted.
func (n *Node) measure(heap *memory) {
	var ticking time.Duration
	for _, r := range *n.audience.Load() {
		g := r.gauge()
		if g.Tick == 0 {
			continue
		}
		ticking += min(g.Tick, tickLength)
		if l := &r.tenure.pressure; l.feed(max(float64(g.Tick)/float64(roomTickMark), float64(g.Queue)/roomQueueMark)) {
			n.Log.Info("a room's pressure has changed", "room", r.site.ID, "pressed", l.on.Load(), "tick", g.Tick, "queue", g.Queue)
		}
	}
	cores, used := float64(ticking)/float64(tickLength)/float64(runtime.GOMAXPROCS(0)), heap.share()
	if l := &n.condition.pressure; l.feed(max(cores/nodeCoresMark, used/nodeMemoryMark)) {
		n.Log.Info("the node's pressure has changed", "pressed", l.on.Load(), "cores_percent", int(100*cores), "memory_percent", int(100*used))
	}
}
