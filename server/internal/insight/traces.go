package insight

import (
	"bytes"
	"cmp"
	"runtime/trace"
	"slices"
	"sync"
	"time"
)

const (
	// keptTraces is how many a node holds: those of its slowest ticks.
	keptTraces = 8
	// The flight recorder holds at least the last traceSpan, unless that is more than traceBytes.
	traceSpan, traceBytes = 3 * reviewEvery, 8 << 20
)

// flight is the process's one flight recorder. It runs only while someone wants it, as tracing slows every goroutine.
var flight struct {
	sync.Mutex
	recorder *trace.FlightRecorder
	users    int
}

// Fly has execution traces taken of recorded rooms' slowest ticks, until land is called.
func Fly() (land func()) {
	flight.Lock()
	defer flight.Unlock()
	if flight.users++; flight.users == 1 {
		flight.recorder = trace.NewFlightRecorder(trace.FlightRecorderConfig{MinAge: traceSpan, MaxBytes: traceBytes})
		_ = flight.recorder.Start() // If a game runs one of its own, ticks have no traces.
	}
	return sync.OnceFunc(func() {
		flight.Lock()
		defer flight.Unlock()
		if flight.users--; flight.users == 0 {
			flight.recorder.Stop()
		}
	})
}

func snapshot() []byte {
	flight.Lock()
	defer flight.Unlock()
	var data bytes.Buffer
	if flight.users == 0 {
		return nil
	} else if _, err := flight.recorder.WriteTo(&data); err != nil {
		return nil
	}
	return data.Bytes()
}

// Traces are the execution traces of a node's slowest ticks.
type Traces struct {
	mu   sync.Mutex
	last int
	kept []keptTrace // The slowest first.
}

type keptTrace struct {
	number  int
	slowest time.Duration
	taken   time.Time
	data    []byte
}

func (t *Traces) nextTrace() int {
	t.last++
	return t.last
}

// takeTrace keeps the last few seconds, unless all that are kept have slower ticks.
func (t *Traces) takeTrace(number int, slowest time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = slices.DeleteFunc(t.kept, func(k keptTrace) bool { return time.Since(k.taken) > Memory })
	at, _ := slices.BinarySearchFunc(t.kept, slowest, func(k keptTrace, d time.Duration) int { return cmp.Compare(d, k.slowest) })
	if at < keptTraces {
		t.kept = slices.Insert(t.kept, at, keptTrace{number, slowest, time.Now(), snapshot()})
		t.kept = slices.Delete(t.kept, min(len(t.kept), keptTraces), len(t.kept))
	}
}

// Trace returns the one with a number, for `go tool trace`, or nil.
func (t *Traces) Trace(number int) []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.kept, func(k keptTrace) bool { return k.number == number }); i >= 0 {
		return t.kept[i].data
	}
	return nil
}
