package bench

import (
	"cmp"
	"runtime"
	"slices"
	"testing"
)

// BenchmarkScaling steps carts-256 and carts-2560 by turns, and reports the median run. An op is a whole run of both.
func BenchmarkScaling(b *testing.B) {
	// A turn is long, or the small scene would find its cache emptied at each tick, which would flatter the ratio.
	const turn = measuredTicks / 10
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var runs [][2]float64
	for b.Loop() {
		few, many := cartsScene(256).warmedUp(), cartsScene(2560).warmedUp()
		for !many.finished() {
			for _, s := range []*scene{few, many} {
				for range turn {
					s.tick()
				}
			}
		}
		few.judge(b)
		many.judge(b)
		runs = append(runs, [2]float64{microseconds(few.times.mean()), microseconds(many.times.mean())})
	}
	slices.SortFunc(runs, func(p, q [2]float64) int { return cmp.Compare(p[1]/p[0], q[1]/q[0]) })
	median := runs[len(runs)/2]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median[0], "256-us/tick")
	b.ReportMetric(median[1], "2560-us/tick")
	b.ReportMetric(median[1]/median[0], "times")
}
