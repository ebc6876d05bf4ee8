package bench

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/headless"
)

// BenchmarkCrossing sends Alder Court's cart and four connected riders back and
// forth through the arch, by the wall clock, with every commit synced to disk.
//
// Staging is both rooms' tick on which the driver's press arrives, and their
// reserving, freezing and lodging. Activation is both rooms taking the receipt.
func BenchmarkCrossing(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkCrossing(b, journal.Config{Dir: b.TempDir()}) })
	b.Run("postgres", func(b *testing.B) { benchmarkCrossing(b, journal.Config{URL: testdb.URL(b)}) })
}

// stopwatch divides a tick's time among the stages of a crossing.
type stopwatch struct {
	staging, commit, activation time.Duration
	running                     *time.Duration
	since                       time.Time
}

func (s *stopwatch) observe(phase headless.Phase) {
	if s.running != nil {
		*s.running += time.Since(s.since)
	}
	switch phase {
	case headless.PhaseTick:
		*s = stopwatch{running: &s.staging}
	case headless.PhaseCommit:
		s.running = &s.commit
	case headless.PhaseActivate:
		s.running = &s.activation
	case headless.PhaseClients:
		s.running = nil
	case headless.PhaseStage: // Part of staging before the commit, and of activation after it.
	}
	s.since = time.Now()
}

func benchmarkCrossing(b *testing.B, config journal.Config) {
	court, err := assets.Builtin("alder-court")
	if err != nil {
		b.Fatal(err)
	}
	court.Doorways[0].Reach = 100
	var watch stopwatch
	store, err := journal.Open(b.Context(), config)
	region := startRegion(b, court, 2, headless.Config{Journal: closeAfter(b, store, err), Observe: watch.observe})
	driver := addTravelers(b, region, court, 4, 4)[0]

	var staging, commit, activation, whole timings
	for b.Loop() {
		source, _ := region.Find("0")
		driver.Press(sim.Interact)
		for waited, at := 0, source; at == source && waited < 60; waited++ {
			runTicks(b, region, 1)
			at, _ = region.Find("0")
		}
		if destination, rider := region.Find("3"); destination == source || !destination.Seats.Has(rider) || destination.OnHold(rider) {
			b.Fatal("the last rider is not a seated resident of the other room")
		}
		staging, commit, activation = append(staging, watch.staging), append(commit, watch.commit), append(activation, watch.activation)
		whole = append(whole, watch.staging+watch.commit+watch.activation)
	}
	whole.report(b)
	b.ReportMetric(float64(whole.mean()), "ns/op")
	for name, times := range map[string]timings{"staging": staging, "commit": commit, "activation": activation} {
		b.ReportMetric(microseconds(times.percentile(50)), name+"-median-us")
		b.ReportMetric(microseconds(times.percentile(99)), name+"-p99-us")
	}
}
