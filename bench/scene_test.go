package bench

import (
	"runtime"
	"testing"
	"time"
)

const (
	warmupTicks   = 120
	measuredTicks = 600
)

var scenes = []struct {
	name  string
	build func() *scene
}{
	{"carts-256", func() *scene { return cartsScene(256) }},
	{"carts-2560", func() *scene { return cartsScene(2560) }},
	{"yard", yardScene},
	{"stacks", stacksScene},
	{"walkers", walkersScene},
}

// BenchmarkScene times the physics alone. An op is one measured tick, and the scene starts again when it has had them all.
// us/tick and p99-us always describe whole runs: the median one, if there are several.
func BenchmarkScene(b *testing.B) {
	for _, definition := range scenes {
		b.Run(definition.name, func(b *testing.B) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			b.ReportAllocs()
			var means, tails timings
			conclude := func(s *scene) {
				s.finish()
				s.judge(b)
				means, tails = append(means, s.times.mean()), append(tails, s.times.percentile(99))
			}
			s := definition.build().warmedUp()
			var spent time.Duration
			for b.Loop() {
				if s.finished() {
					b.StopTimer()
					conclude(s)
					s = definition.build().warmedUp()
					b.StartTimer()
				}
				s.tick()
				spent += s.times[len(s.times)-1]
			}
			if s.finished() || len(means) == 0 {
				conclude(s)
			}
			b.ReportMetric(float64(spent)/float64(b.N), "ns/op") // without the inputs and the checks
			b.ReportMetric(microseconds(means.percentile(50)), "us/tick")
			b.ReportMetric(microseconds(tails.percentile(50)), "p99-us")
		})
	}
}

func TestScenesPassTheirChecksWithoutAllocating(t *testing.T) {
	for _, definition := range scenes {
		t.Run(definition.name, func(t *testing.T) {
			// The count is the whole process's, and the runtime allocates now and then. The scene would do so every time.
			s, allocations := countAllocations(definition.build)
			for retry := 0; allocations != 0 && retry < 3; retry++ {
				s, allocations = countAllocations(definition.build)
			}
			if allocations != 0 {
				t.Errorf("%v allocations in %d ticks", allocations, measuredTicks)
			}
			for _, c := range s.judge(t) {
				t.Logf("%s = %.3f", c.name, c.value)
			}
		})
	}
}

func countAllocations(build func() *scene) (*scene, uint64) {
	s := build().warmedUp()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s.finish()
	runtime.ReadMemStats(&after)
	return s, after.Mallocs - before.Mallocs
}

// A check is a measure of a scene's quality and the range that it must be in.
type check struct {
	name             string
	value, low, high float64
}

func (s *scene) judge(tb testing.TB) []check {
	tb.Helper()
	checks := s.checks()
	for _, c := range checks {
		if !(c.value >= c.low && c.value <= c.high) {
			tb.Errorf("%s = %.3f, want %v to %v", c.name, c.value, c.low, c.high)
		}
	}
	return checks
}

func (s *scene) warmedUp() *scene {
	runtime.GC() // now, so that the collector is long finished when measuring begins
	for range warmupTicks {
		s.giveInputs()
		s.world.Step()
		s.ticks++
	}
	return s
}

func (s *scene) tick() {
	s.giveInputs()
	s.times.measure(s.world.Step)
	s.ticks++
	s.observe()
}

func (s *scene) finished() bool { return len(s.times) == measuredTicks }

func (s *scene) finish() {
	for !s.finished() {
		s.tick()
	}
}
