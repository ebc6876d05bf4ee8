package bench

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// afterTicks is how long a lap goes on after its crossing: time for the riders to be told of the new room.
const afterTicks = 8

// BenchmarkCrossing sends Alder Court's cart and four connected riders back and forth through the
// arch, by E and by driving, with every commit synced to disk. One op is a crossing and a bare
// fenced transaction. See [stopwatch] for what a crossing is said to cost each room.
func BenchmarkCrossing(b *testing.B) {
	for _, way := range []string{"button", "aperture"} {
		b.Run(way, func(b *testing.B) {
			onBothJournals(b, func(b *testing.B, config journal.Config) { benchmarkCrossing(b, config, way == "aperture") })
		})
	}
}

func benchmarkCrossing(b *testing.B, config journal.Config, driven bool) {
	court, err := assets.Builtin("alder-court")
	failOn(b, err)
	court.Doorways = court.Doorways[:1]
	arch := &court.Doorways[0]
	arch.Window = driven
	if court.ID, arch.To.World, arch.WalkThrough = "court", "court", driven; driven {
		arch.Position.Z = -10 // Clear of the wall.
	} else {
		arch.Reach = 100
	}
	watch := stopwatch{watched: driven}
	store, err := journal.Open(b.Context(), config)
	region := startRegion(b, court, 2, rig.Config{Journal: closeAfter(b, store, err), Observe: watch.observe})
	driver, bare := addTravelers(b, region, court, 4, 4)[0], bareOn(b, config)

	var bares timings
	for throttle := float32(1); b.Loop(); throttle = -throttle {
		// A cart that has come out forwards goes back in reverse.
		if driven {
			driver.Steer(throttle, 0)
		} else {
			driver.Press(sim.Interact)
		}
		lap(b, region, driver, &watch)
		start := time.Now()
		failOn(b, bare())
		bares = append(bares, time.Since(start))
	}
	watch.report(b)
	b.ReportMetric(microseconds(bares.percentile(50)), "bare-us")
	b.ReportMetric(float64(watch.commits.percentile(50))/float64(bares.percentile(50)), "x-bare")
}

// lap runs until the cart has crossed, and a little longer.
func lap(b *testing.B, region rig.Region, driver *netcode.Client, watch *stopwatch) {
	source, _ := region.Find("0")
	watch.startLap(source)
	for waited, at := 0, source; at == source && waited < 30*physics.TickRate; waited++ {
		runTicks(b, region, 1)
		at, _ = region.Find("0")
	}
	destination, rider := region.Find("3")
	if destination == nil || destination == source || !destination.Seats.Has(rider) || destination.OnHold(rider) {
		b.Fatal("before its next tick, the last rider is not a seated resident of the other room")
	}
	runTicks(b, region, afterTicks)
	if view := driver.View(region.Now()); view.Self == nil || view.Self.Vehicle == 0 {
		b.Fatal("the driver does not see themself in the cart")
	}
}
