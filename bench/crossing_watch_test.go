package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
)

// snapshotTicks is how many ticks a room's work takes to repeat: it sends snapshots on every second one.
const snapshotTicks = 2

// stopwatch times, by the wall clock, all that each room does from one tick to the next: the
// tick itself, and taking messages and receipts.
//
// A tick is busy if the room hears from the other in it, or has yet to send a snapshot since it last
// did. What it adds is its time less the median of the other ticks of its kind. A crossing costs a
// room what its worst tick adds, from the first reservation to the first snapshot after the arrival.
type stopwatch struct {
	// watched says that the rooms look at each other, so that most ticks are busy. A lap is then
	// long, and a tick is compared with all of its kind.
	watched bool
	commits timings
	laps    [][2][]roomTick // The source's ticks, and the destination's.

	source  *sim.State
	commit  time.Duration
	stirred [2]int // Ticks for which each room is still busy.
	running *time.Duration
	since   time.Time
}

type roomTick struct {
	tickKind
	took time.Duration
	busy bool
}

// tickKind is what decides the cost of an ordinary tick.
type tickKind struct{ occupied, snapshot, glimpse bool }

func (s *stopwatch) startLap(source *sim.State) {
	s.source, s.laps = source, append(s.laps, [2][]roomTick{})
}

func (s *stopwatch) observe(phase rig.Phase, room *sim.State) {
	if s.running != nil {
		*s.running += time.Since(s.since)
	}
	if s.running = nil; s.source != nil {
		s.running = s.account(phase, room)
	}
	s.since = time.Now()
}

// account returns what a phase's time is added to.
func (s *stopwatch) account(phase rig.Phase, room *sim.State) *time.Duration {
	side := 1
	if room == s.source {
		side = 0
	}
	ticks := &s.laps[len(s.laps)-1][side]
	switch phase {
	case rig.PhaseTick:
		kind := tickKind{occupied: room.TravelerCount() > 0, snapshot: (room.Tick+1)%snapshotTicks == 0, glimpse: s.watched && (room.Tick+1)%host.GlimpseTicks == 0}
		*ticks = append(*ticks, roomTick{tickKind: kind, busy: s.stirred[side] > 0})
		s.stirred[side]--
	case rig.PhaseStage:
		// The last write before the source hears of it is the crossing's, and any other an autosave.
		if side == 0 && s.commit > 0 && room.TravelerCount() == 0 {
			s.commits, s.commit = append(s.commits, s.commit), 0
		}
		(*ticks)[len(*ticks)-1].busy, s.stirred[side] = true, snapshotTicks
	case rig.PhaseCommit:
		s.commit = 0
		return &s.commit
	case rig.PhaseClients:
		s.commit = 0
		return nil
	case rig.PhaseActivate:
	}
	return &(*ticks)[len(*ticks)-1].took
}

// ordinary returns the median of each kind of tick that is not busy.
func (s *stopwatch) ordinary() map[tickKind]time.Duration {
	times, medians := map[tickKind]timings{}, map[tickKind]time.Duration{}
	for _, lap := range s.laps {
		for _, tick := range slices.Concat(lap[0], lap[1]) {
			if !tick.busy || s.watched {
				times[tick.tickKind] = append(times[tick.tickKind], tick.took)
			}
		}
	}
	for kind, t := range times {
		medians[kind] = t.percentile(50)
	}
	return medians
}

func (s *stopwatch) report(b *testing.B) {
	ordinary := s.ordinary()
	for side, name := range []string{"source", "destination"} {
		var worst timings
		for _, lap := range s.laps {
			var most time.Duration
			for _, tick := range lap[side] {
				if added := tick.took - ordinary[tick.tickKind]; tick.busy {
					most = max(most, added)
				}
			}
			worst = append(worst, most)
		}
		b.ReportMetric(microseconds(worst.percentile(50)), name+"-us")
		b.ReportMetric(microseconds(worst.percentile(99)), name+"-p99-us")
	}
	b.ReportMetric(microseconds(ordinary[tickKind{occupied: true, snapshot: true}]), "ordinary-us")
	b.ReportMetric(microseconds(s.commits.percentile(50)), "commit-us")
	b.ReportMetric(microseconds(s.commits.percentile(99)), "commit-p99-us")
	b.ReportMetric(0, "ns/op")
}
