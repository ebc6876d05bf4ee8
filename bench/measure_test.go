package bench

import (
	"slices"
	"testing"
	"time"
)

// timings are the durations of repeated operations.
type timings []time.Duration

// measure runs an operation and records its thread's CPU time, which other processes inflate far less than they do the
// wall clock. The caller must hold runtime.LockOSThread. It does not allocate while the slice has room.
func (t *timings) measure(operation func()) {
	start := threadTime()
	operation()
	*t = append(*t, threadTime()-start)
}

func (t timings) mean() time.Duration {
	var sum time.Duration
	for _, d := range t {
		sum += d
	}
	return sum / time.Duration(len(t))
}

// percentile returns the least timing that the given percentage of them do not exceed.
func (t timings) percentile(percent int) time.Duration {
	return slices.Sorted(slices.Values(t))[max((len(t)*percent+99)/100-1, 0)]
}

// report adds the metrics median-us and p99-us to a benchmark's result.
func (t timings) report(b *testing.B) {
	b.ReportMetric(microseconds(t.percentile(50)), "median-us")
	b.ReportMetric(microseconds(t.percentile(99)), "p99-us")
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func TestTimingsAreSummarisedByRank(t *testing.T) {
	var times timings
	for i := range 600 {
		times = append(times, time.Duration(600-i)*time.Microsecond)
	}
	if got := times.mean(); got != 300500*time.Nanosecond {
		t.Errorf("mean = %v, want 300.5µs", got)
	}
	result := testing.Benchmark(times.report)
	if median, p99 := result.Extra["median-us"], result.Extra["p99-us"]; median != 300 || p99 != 594 {
		t.Errorf("median and p99 = %v and %v, want the 300th and the 594th smallest", median, p99)
	}
}
