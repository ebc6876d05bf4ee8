// Package insight measures a node for its operator: metrics, where each room's
// time goes, its slowest ticks, and the crossings that were refused.
package insight

import (
	"context"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// reviewEvery is well within what the flight recorder holds.
const reviewEvery = time.Second

// Monitor is one node's measurements.
type Monitor struct {
	*Metrics
	Traces

	mu       sync.Mutex
	running  map[*Stopwatch]struct{}
	refusals []Refusal
}

// New returns a Monitor, which needs [Monitor.Run].
func New() *Monitor {
	return &Monitor{Metrics: newMetrics(), running: map[*Stopwatch]struct{}{}}
}

// Run does, off the rooms' ticks, all that takes a lock or allocates, until ctx ends.
func (m *Monitor) Run(ctx context.Context) {
	ticker := time.NewTicker(reviewEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			m.review()
		}
	}
}

func (m *Monitor) review() {
	m.mu.Lock()
	watches := slices.Collect(maps.Keys(m.running))
	m.mu.Unlock()
	collections := sync.OnceValue(func() *debug.GCStats {
		stats := new(debug.GCStats)
		debug.ReadGCStats(stats)
		return stats
	})
	trace, slowest := m.nextTrace(), time.Duration(0)
	for _, w := range watches {
		slowest = max(slowest, w.slowest.review(collections, trace))
		m.keepRefusals(w)
	}
	if slowest > 0 {
		m.takeTrace(trace, slowest)
	}
}

// maxRefusals is how many a node remembers, and a room holds between two reviews.
const maxRefusals = 50

// Refusal is why a room's crossings have been refused or aborted.
type Refusal struct {
	Room   string    `json:"room"`
	Reason string    `json:"reason"`
	Count  int       `json:"count"`
	Last   time.Time `json:"last"`
}

func (m *Monitor) keepRefusals(w *Stopwatch) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(w.refusals) > 0 {
		r := <-w.refusals
		if i := slices.IndexFunc(m.refusals, func(old Refusal) bool { return old.Room == r.Room && old.Reason == r.Reason }); i >= 0 {
			r.Count += m.refusals[i].Count
			m.refusals = slices.Delete(m.refusals, i, i+1)
		}
		m.refusals = slices.Insert(m.refusals[:min(len(m.refusals), maxRefusals-1)], 0, r)
	}
}

// Refusals returns the latest first.
func (m *Monitor) Refusals() []Refusal {
	m.mu.Lock()
	defer m.mu.Unlock()
	return append([]Refusal{}, m.refusals...)
}
