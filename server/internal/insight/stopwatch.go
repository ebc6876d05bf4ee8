package insight

import (
	"context"
	"runtime/pprof"
	"runtime/trace"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/wayfare/wayfare/physics"
)

const (
	// maxSystems is how many a room's time is split into. Any more are counted as the last, "other".
	maxSystems = 64
	// coldTicks are not among a room's slowest: its first ones fill its caches.
	coldTicks = physics.TickRate
)

// Stopwatch splits a room's time by system, and names the system in profiles and traces. It is a
// room.Meter, and belongs to the room's goroutine. Once it has met a system, it allocates nothing.
type Stopwatch struct {
	monitor  *Monitor
	room     string
	ticks    prometheus.Observer
	refusals chan Refusal
	slowest  slowest

	labels  context.Context
	systems map[string]*system
	spent   split // Since the last tick ended.
	warmth  int

	phase, code     string
	current         *system // Nil while the room waits.
	origin          time.Time
	since, tickFrom time.Duration
	outer, inner    *trace.Region
}

type system struct {
	index  int
	name   string
	labels context.Context
}

// split is a time for each system.
type split [maxSystems]time.Duration

// Stopwatch returns one for a room. It must be closed.
func (m *Monitor) Stopwatch(room, world string) *Stopwatch {
	w := &Stopwatch{
		monitor: m, room: room, ticks: m.ticks.WithLabelValues(world), refusals: make(chan Refusal, maxRefusals),
		labels: context.Background(), systems: map[string]*system{}, origin: time.Now(),
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.running[w] = struct{}{}
	return w
}

// Close forgets the room's slowest ticks. Any goroutine may call it.
func (w *Stopwatch) Close() {
	w.monitor.keepRefusals(w)
	w.monitor.mu.Lock()
	defer w.monitor.mu.Unlock()
	delete(w.monitor.running, w)
}

// Begin starts a run of the room, whose goroutine has the profile labels of ctx.
func (w *Stopwatch) Begin(ctx context.Context) {
	w.labels, w.warmth, w.spent = ctx, 0, split{}
	for _, s := range w.systems {
		s.labels = pprof.WithLabels(ctx, pprof.Labels("system", s.name))
	}
}

// Wake says that the room has something to do, until [Stopwatch.Rest].
func (w *Stopwatch) Wake(phase string) {
	w.outer = trace.StartRegion(w.labels, w.room)
	w.phase, w.since = phase, time.Since(w.origin)
	w.tickFrom = w.since
	w.enter(phase)
}

// Phase says which part of the engine, or predicted system, runs from now on.
func (w *Stopwatch) Phase(name string) {
	if w.phase = name; w.current != nil && w.code == "" {
		w.leave()
		w.enter(name)
	}
}

// Code says which author's code runs within the phase, or "" for none.
func (w *Stopwatch) Code(name string) {
	if w.code = name; name == "" {
		name = w.phase
	}
	if w.current != nil {
		w.leave()
		w.enter(name)
	}
}

// Rest says that the room waits again.
func (w *Stopwatch) Rest() {
	if w.current != nil {
		w.leave()
		w.current = nil
		w.outer.End()
		pprof.SetGoroutineLabels(w.labels)
	}
}

// Ticked is Rest after a tick. What the room did since the tick before counts towards it.
func (w *Stopwatch) Ticked(number uint64) {
	w.Rest()
	var took time.Duration
	for _, spent := range w.spent[:len(w.systems)] {
		took += spent
	}
	w.ticks.Observe(took.Seconds())
	if w.warmth++; w.warmth > coldTicks {
		w.slowest.offer(number, took, w.origin.Add(w.tickFrom), w.origin.Add(w.since), &w.spent)
	}
	clear(w.spent[:len(w.systems)])
}

func (w *Stopwatch) enter(name string) {
	if w.current = w.systems[name]; w.current == nil {
		w.current = w.meet(name)
	}
	pprof.SetGoroutineLabels(w.current.labels)
	w.inner = trace.StartRegion(w.labels, w.current.name)
}

func (w *Stopwatch) leave() {
	w.inner.End()
	now := time.Since(w.origin)
	w.spent[w.current.index] += now - w.since
	w.since = now
}

func (w *Stopwatch) meet(name string) *system {
	if len(w.systems) >= maxSystems-1 {
		name = "other"
	}
	if w.systems[name] == nil {
		s := &system{index: len(w.systems), name: strings.TrimPrefix(name, "the ")}
		s.labels = pprof.WithLabels(w.labels, pprof.Labels("system", s.name))
		w.systems[name] = s
		w.slowest.name(s.name)
	}
	return w.systems[name]
}

// Staged times a lasting change.
func (w *Stopwatch) Staged() (settled func()) {
	began := time.Now()
	return func() { w.monitor.staging.Observe(time.Since(began).Seconds()) }
}

// Departed times a crossing.
func (w *Stopwatch) Departed() (settled func()) {
	began := time.Now()
	return func() { w.monitor.crossing.Observe(time.Since(began).Seconds()) }
}

// Crossed counts a crossing that was committed.
func (w *Stopwatch) Crossed() { w.monitor.crossed.Inc() }

// Refused counts one that was not.
func (w *Stopwatch) Refused(reason string, departed bool) {
	if departed {
		w.monitor.aborted.Inc()
	} else {
		w.monitor.refused.Inc()
	}
	select {
	case w.refusals <- Refusal{Room: w.room, Reason: reason, Count: 1, Last: time.Now()}:
	default:
	}
}
