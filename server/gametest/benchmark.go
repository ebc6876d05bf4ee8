package gametest

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
)

// Benchmark runs b's loop, a tick at a time. It calls play, unless that is nil, before each.
// Its ns/op is the rooms' work alone, as a server would have it: not the clients' nor the
// journal's. It also reports the longest that one room took for one tick, which has 16.7 ms.
func (s *Server) Benchmark(b *testing.B, play func()) {
	b.Helper()
	s.watch = stopwatch{running: true}
	for b.Loop() {
		if play != nil {
			play()
		}
		s.Tick(1)
	}
	s.watch.running = false
	b.ReportMetric(float64(s.watch.total.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(s.watch.longest.Nanoseconds()), "longest-ns")
}

// stopwatch times the phases that a server spends on rooms' goroutines.
type stopwatch struct {
	running        bool
	began          time.Time // Zero in any other phase.
	total, longest time.Duration
}

func (w *stopwatch) observe(phase rig.Phase, _ *sim.State) {
	if !w.running {
		return
	}
	now := time.Now()
	if took := now.Sub(w.began); !w.began.IsZero() {
		w.total, w.longest = w.total+took, max(w.longest, took)
	}
	if w.began = now; phase == rig.PhaseCommit || phase == rig.PhaseClients || phase == rig.PhaseBuild {
		w.began = time.Time{}
	}
}
