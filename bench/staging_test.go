package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/journal"
)

// BenchmarkStaging edits hilly ground where four tiles meet, by the wall clock, with
// every commit synced to disk. Its names give the terrain's side and the edits before.
//
// Preparing and installing are all that the room's goroutine does for an edit, before
// and after. Building and committing are done on others. No body is there to wake.
func BenchmarkStaging(b *testing.B) {
	for _, c := range []struct {
		database     string
		side, before int
	}{{"sqlite", 256, 0}, {"postgres", 256, 0}, {"sqlite", 4096, 0}, {"sqlite", 4096, 10000}} {
		b.Run(fmt.Sprintf("%s/%dm/%d", c.database, c.side, c.before), func(b *testing.B) {
			config := journal.Config{Dir: b.TempDir()}
			if c.database == "postgres" {
				config = journal.Config{URL: testdb.URL(b)}
			}
			benchmarkStaging(b, config, c.side, c.before)
		})
	}
}

// phaseClock adds up the time spent in each phase.
type phaseClock struct {
	spent map[rig.Phase]time.Duration
	phase rig.Phase
	since time.Time
}

func (c *phaseClock) observe(phase rig.Phase, _ *sim.State) {
	c.spent[c.phase] += time.Since(c.since)
	c.phase, c.since = phase, time.Now()
}

func benchmarkStaging(b *testing.B, config journal.Config, side, before int) {
	world := &level.Level{ID: "hills", Terrain: &level.Terrain{SamplesX: side + 1, SamplesZ: side + 1, Cell: 1, Hills: &level.Hills{Height: 8, Wavelength: 60}}}
	clock := phaseClock{spent: map[rig.Phase]time.Duration{}}
	store, err := journal.Open(b.Context(), config)
	region := startRegion(b, world, 1, rig.Config{Journal: closeAfter(b, store, err), Observe: clock.observe})
	random, edits := rand.New(rand.NewPCG(1, 1)), 0
	edit := func() {
		// At most 60 by 60 tiles, as a room's edits may touch 4,096.
		corner := func() float32 { return float32(32*(1+random.IntN(min(side/32-1, 59))) - side/2) }
		// Lowered and raised by turns, so that a long run meets no limit.
		if edits++; region.Reshape(level.Brush{Kind: level.BrushKind(edits % 2), X: corner(), Z: corner(), Radius: 3, Amount: 0.1}) != nil {
			b.Fatal("an edit was refused")
		}
	}
	for range before / 20 {
		for range 20 {
			edit()
		}
		runTicks(b, region, 1)
	}

	times := map[string]timings{}
	for b.Loop() {
		start := time.Now()
		edit()
		times["prepare"] = append(times["prepare"], time.Since(start))
		clear(clock.spent)
		runTicks(b, region, 1)
		for name, phase := range map[string]rig.Phase{"build": rig.PhaseBuild, "commit": rig.PhaseCommit, "install": rig.PhaseActivate} {
			times[name] = append(times[name], clock.spent[phase])
		}
	}
	for _, state := range region.Rooms() {
		if version := state.Ground().Version(); version != uint64(edits) {
			b.Fatalf("%d of %d edits are installed", version, edits)
		}
	}
	for name, t := range times {
		b.ReportMetric(microseconds(t.percentile(50)), name+"-median-us")
		b.ReportMetric(microseconds(t.percentile(99)), name+"-p99-us")
	}
}
