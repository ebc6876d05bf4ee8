package insight

import (
	"cmp"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

const (
	// keptTicks is how many of a room's slowest are kept, each for Memory.
	keptTicks = 8
	// Memory is how long a slow tick, or its trace, is kept.
	Memory = 10 * time.Minute
)

// slowest is a room's slowest ticks. The room never waits for its lock.
type slowest struct {
	mu       sync.Mutex
	ticks    [keptTicks]slowTick
	names    sync.Map // Of the systems, by index.
	named    int
	recorded bool
}

type slowTick struct {
	number       uint64
	took, paused time.Duration
	began, ended time.Time
	spent        split
	recorded     bool
	reviewed     bool
	trace        int
}

func (s *slowest) name(system string) {
	s.names.Store(s.named, system)
	s.named++
}

// offer keeps a tick in place of the quickest, or of one that is too old.
func (s *slowest) offer(number uint64, took time.Duration, began, ended time.Time, spent *split) {
	if !s.mu.TryLock() {
		return
	}
	defer s.mu.Unlock()
	least := &s.ticks[0]
	for i := range s.ticks {
		t := &s.ticks[i]
		if t.took > 0 && ended.Sub(t.ended) > Memory {
			t.took = 0
		}
		if t.took < least.took {
			least = t
		}
	}
	if took > least.took {
		*least = slowTick{number: number, took: took, began: began, ended: ended, spent: *spent, recorded: s.recorded}
	}
}

// review gives each new tick its pauses, and those that are recorded the trace that is about to be taken. It returns the slowest of those.
func (s *slowest) review(collections func() *debug.GCStats, trace int) (traced time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range s.ticks {
		t := &s.ticks[i]
		if t.reviewed || t.took == 0 {
			continue
		}
		t.reviewed, t.paused = true, pausedWithin(collections(), t.began, t.ended)
		if t.recorded {
			t.trace, traced = trace, max(traced, t.took)
		}
	}
	return traced
}

func pausedWithin(collections *debug.GCStats, began, ended time.Time) (paused time.Duration) {
	for i, end := range collections.PauseEnd {
		if !end.Before(began) && !end.After(ended) {
			paused += collections.Pause[i]
		}
	}
	return min(paused, ended.Sub(began))
}

// Recording says whether the room's ticks are from now on in a replay, and so worth a trace. Starting
// one forgets the ticks so far, which would keep those that have a trace off the list. Any goroutine may call it.
func (w *Stopwatch) Recording(on bool) {
	s := &w.slowest
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.recorded = on; on {
		clear(s.ticks[:])
	}
}

// SlowTick is one of a room's slowest.
type SlowTick struct {
	Tick uint64    `json:"tick"`
	At   time.Time `json:"at"`
	Ms   float64   `json:"ms"`
	// Systems add up to Ms. The slowest is first.
	Systems []Share `json:"systems"`
	// GCMs is how much of that was the pauses of collections that ended in the tick.
	GCMs float64 `json:"gcMs"`
	// Trace is the number of an execution trace that has the tick, or 0.
	Trace int `json:"trace"`
	// Recorded says that the room's replay has it.
	Recorded bool `json:"recorded"`
}

// Share is the time that one system took.
type Share struct {
	Name string  `json:"name"`
	Ms   float64 `json:"ms"`
}

// Slowest returns the room's slowest ticks, the worst first. Any goroutine may call it.
func (w *Stopwatch) Slowest() []SlowTick {
	w.slowest.mu.Lock()
	ticks := w.slowest.ticks
	w.slowest.mu.Unlock()
	found := []SlowTick{}
	for _, t := range ticks {
		if t.took == 0 || !t.reviewed {
			continue
		}
		slow := SlowTick{Tick: t.number, At: t.began, Ms: Milliseconds(t.took), GCMs: Milliseconds(t.paused), Recorded: t.recorded}
		if w.monitor.Trace(t.trace) != nil {
			slow.Trace = t.trace
		}
		for i, spent := range t.spent {
			if name, _ := w.slowest.names.Load(i); spent > 0 {
				slow.Systems = append(slow.Systems, Share{name.(string), Milliseconds(spent)})
			}
		}
		slices.SortStableFunc(slow.Systems, func(a, b Share) int { return cmp.Compare(b.Ms, a.Ms) })
		found = append(found, slow)
	}
	slices.SortFunc(found, func(a, b SlowTick) int { return cmp.Compare(b.Ms, a.Ms) })
	return found
}

// Milliseconds converts a time for the console.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
