package bench

import (
	"fmt"
	"io"
	"runtime"
	"testing"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// BenchmarkDigest steps two equal simulations of 256 walkers in turn, one of them
// recorded, and reports the median difference. Sleepers should add nothing to it.
func BenchmarkDigest(b *testing.B) {
	for _, sleepers := range []int{0, 10000} {
		b.Run(fmt.Sprint("sleepers-", sleepers), func(b *testing.B) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			blueprint, err := sim.NewBlueprint(restingCrates(sleepers))
			if err != nil {
				b.Fatal(err)
			}
			recorded := sim.NewState(blueprint, "a", 0)
			recorded.Record(io.Discard)
			with, without := addWalkers(b, recorded), addWalkers(b, sim.NewState(blueprint, "a", 0))
			var base, added, hash timings
			for b.Loop() {
				added.measure(with)
				base.measure(without)
				added[len(added)-1] -= base[len(base)-1]
			}
			for range 5 {
				hash.measure(func() { recorded.Hash() })
			}
			b.ReportMetric(microseconds(base.percentile(50)), "median-us")
			b.ReportMetric(microseconds(added.percentile(50)), "added-us")
			b.ReportMetric(microseconds(hash.percentile(50)), "full-hash-us")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// addWalkers lets a new simulation settle, and returns its tick.
func addWalkers(b *testing.B, state *sim.State) (tick func()) {
	var records [][]byte
	for i := range 256 {
		records = append(records, sim.NewTraveler(fmt.Sprint(i), "", physics.Vec3{X: -float32(i % 16), Z: float32(i / 16)}, 0))
	}
	var walkers []ecs.Entity
	err := state.Populate(nil, nil)
	if err == nil {
		walkers, _, err = state.Land(records, sim.Entry{})
	}
	if err != nil {
		b.Fatal(err)
	}
	tick = func() {
		for _, e := range walkers {
			state.SetInput(e, sim.Input{Forward: 1, Looking: true, Gaze: sim.Gaze{Yaw: float32(state.Tick%200) * 0.0314}})
		}
		state.Step()
	}
	for range physics.TickRate {
		tick()
	}
	return tick
}
