package bench

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// BenchmarkRecording ticks two equal rooms in turn, one of them recorded, and reports
// the median difference and the growth of the file. One op is a second of play.
// Everyone keeps moving, and looks about at random on every tick, which packs badly.
func BenchmarkRecording(b *testing.B) {
	const travelers = 256
	world := hillsWithCarts(64)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	dir := b.TempDir()
	recorded, plain := newRestlessRoom(b, world, travelers, dir), newRestlessRoom(b, world, travelers, "")
	var without, added timings
	second := func() {
		for range physics.TickRate / 2 {
			with, base := recorded.meanOfTwoTicks(b), plain.meanOfTwoTicks(b)
			without, added = append(without, base), append(added, with-base)
		}
	}
	second()
	without, added = nil, nil
	before := sizeOfRecording(b, dir)
	for b.Loop() {
		second()
	}
	b.ReportMetric(float64(sizeOfRecording(b, dir)-before)/float64(b.N*travelers), "B/traveler/s")
	b.ReportMetric(microseconds(without.percentile(50)), "median-us")
	b.ReportMetric(microseconds(added.percentile(50)), "added-us")
	b.ReportMetric(0, "ns/op")
	if err := recorded.region.Close(); err != nil {
		b.Fatal(err)
	}
}

type restlessRoom struct {
	region  rig.Region
	clients []*netcode.Client
	random  *rand.Rand
	took    time.Duration
}

func newRestlessRoom(b *testing.B, world *level.Level, travelers int, record string) *restlessRoom {
	r := &restlessRoom{random: rand.New(rand.NewPCG(1, 0))}
	var began time.Duration
	store, err := journal.OpenMemory(b.Context())
	r.region = startRegion(b, world, 1, rig.Config{Journal: closeAfter(b, store, err), Record: record, Observe: func(phase rig.Phase, _ *sim.State) {
		if now := threadTime(); phase == rig.PhaseTick {
			began = now
		} else if began > 0 {
			r.took, began = r.took+now-began, 0
		}
	}})
	r.clients = addTravelers(b, r.region, world, travelers, 1)
	return r
}

// meanOfTwoTicks takes two because snapshots go out on every second one.
func (r *restlessRoom) meanOfTwoTicks(b *testing.B) time.Duration {
	r.took = 0
	for range 2 {
		for _, client := range r.clients {
			client.Steer(1, 1)
			client.Look(0.06*r.random.Float32(), 0.02*(r.random.Float32()-0.5))
		}
		runTicks(b, r.region, 1)
	}
	return r.took / 2
}

func sizeOfRecording(b *testing.B, dir string) int64 {
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(paths) != 1 {
		b.Fatalf("the recordings are %q", paths)
	}
	info, err := os.Stat(paths[0])
	if err != nil {
		b.Fatal(err)
	}
	return info.Size()
}
