package node

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

// The watchdog counts its own looks, and never reads the clock. So a process that
// was paused, for however long, has used up one look and no more.
const (
	lookEvery = 500 * time.Millisecond
	// hungLooks make 5 s in one tick, or in one thing between ticks.
	hungLooks = 10
	// hungBuildLooks make a minute, which is ample to build or restore the largest room, or its ground.
	hungBuildLooks = 120
)

var errHung = errors.New("it has hung")

// activity is what a room's goroutine is doing.
type activity uint64

const (
	waiting activity = iota // For an event, or for I/O that has a timeout of its own.
	working
	building
	activities
)

// pulse is how many activities a room's goroutine has entered, and which was the last.
type pulse struct{ atomic.Uint64 }

func (p *pulse) enter(a activity) {
	p.Store((p.Load()/uint64(activities)+1)*uint64(activities) + uint64(a))
}

// contain turns a panic in work into an error, which says where it was.
func contain(where func() string, work func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic%s: %v\n%s", where(), p, debug.Stack())
		}
	}()
	return work()
}

// supervise runs work as the room's goroutine, and returns its error, its panic, or that it has hung.
func (r *runner) supervise(work func() error) error {
	outcome := make(chan error, 1)
	go func() {
		r.label()
		outcome <- contain(r.doing.Suffix, work)
	}()
	return r.watch(outcome)
}

func (r *runner) watch(outcome <-chan error) error {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for last, looks := uint64(0), 0; ; {
		select {
		case cause := <-outcome:
			return cause
		case <-ticker.C:
		}
		if r.workshop.look() > hungBuildLooks {
			return r.hung(offTheTick())
		}
		if beat := r.pulse.Load(); beat != last {
			last, looks = beat, 0
			continue
		}
		looks++
		switch doing := activity(last) % activities; {
		case doing == waiting || looks < hungLooks:
		case doing == working || looks >= hungBuildLooks || r.halted.Err() != nil:
			return r.hung(r.doing.Suffix())
		}
	}
}

func (r *runner) hung(where string) error {
	return fmt.Errorf("%w%s, and its goroutine is left behind\n%s", errHung, where, r.stack())
}

// label marks the room's goroutine, and those that it starts, in profiles.
func (r *runner) label() context.Context {
	labels := pprof.WithLabels(context.Background(), pprof.Labels("room", string(r.site.ID), "epoch", strconv.FormatInt(r.tenure.epoch.Load(), 10)))
	pprof.SetGoroutineLabels(labels)
	return labels
}

// stack returns where the room's goroutine and its jobs are, and those of its earlier runs that are still hung.
func (r *runner) stack() string {
	var profile strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // A Builder never fails.
	stacks := slices.DeleteFunc(strings.Split(profile.String(), "\n\n"), func(stack string) bool {
		return !strings.Contains(stack, strconv.Quote(string(r.site.ID))) || !strings.Contains(stack, "node.contain")
	})
	return strings.Join(stacks, "\n")
}

// gate is a room's way out. It shuts when the runner is retired, so a hung room that
// wakes reaches no other room and no player. Its writes are never performed.
type gate struct{ *runner }

func (g gate) Send(to journal.RoomID, message []byte) {
	if g.retired.Err() == nil {
		g.node.Send(to, message)
	}
}

func (g gate) Announce(message []byte) {
	if g.retired.Err() == nil {
		g.node.Announce(message)
	}
}

func (g gate) Session(id room.SessionID) *host.Session {
	if g.retired.Err() != nil {
		return nil
	}
	return g.node.Session(id)
}
