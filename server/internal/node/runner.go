package node

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/insight"
	"github.com/wayfare/wayfare/server/internal/recording"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// maxQueuedMessages bounds what other rooms have said and this one not yet heard.
	maxQueuedMessages = 256
	// tilesPerTick keeps a large edit of the ground to about a millisecond of another core on each tick.
	tilesPerTick = 16
)

var (
	errParked  = errors.New("the room has just been parked")
	errCrashed = errors.New("the room has stopped, and will start again from its last save")
)

// roomCare is what a node keeps about its rooms from one run to the next. The zero value is ready.
type roomCare struct {
	crashes      crashes
	preparations preparations
	saveBy       atomic.Pointer[time.Time] // Set once the node drains.
}

// runner runs one room on three goroutines: the room's own, one for its writes, and a watchdog.
type runner struct {
	node   *Node
	site   *atlas.Site
	log    *slog.Logger
	tenure tenure
	heir   *inheritance // Set before it runs, for a room that moves here.

	messages chan []byte
	calls    chan func(*room.Room)
	ended    chan struct{}
	room     atomic.Pointer[room.Room] // Once it runs, for what is safe on other goroutines.
	fence    atomic.Pointer[journal.Fence]
	cause    error // Set before ended is closed.

	// halted ends with the first reason to stop, and retired once the room must have no more effect.
	halted, retired context.Context
	halt            context.CancelCauseFunc
	retire          context.CancelFunc

	chores    chan chore
	workshop  workshop
	moving    atomic.Bool
	successor atomic.Pointer[journal.NodeID] // Who has taken the room over.
	pulse     pulse
	doing     room.Doing
	meter     meter
	writes    writes

	stopwatch *insight.Stopwatch
	capture   capture
	recorder  atomic.Pointer[recording.Recorder] // The latest.
}

func newRunner(n *Node, site *atlas.Site) *runner {
	world, _, _ := strings.Cut(atlas.ShortName(site.ID), ":")
	r := &runner{
		node: n, site: site, log: n.Log.With("room", site.ID), writes: newWrites(),
		messages: make(chan []byte, maxQueuedMessages), calls: make(chan func(*room.Room)), ended: make(chan struct{}),
		chores: make(chan chore), workshop: workshop{finished: make(chan func())}, stopwatch: n.Monitor.Stopwatch(string(site.ID), world),
	}
	r.halted, r.halt = context.WithCancelCause(context.Background())
	r.retired, r.retire = context.WithCancel(context.Background())
	return r
}

// run owns the room from its claim to its release, and returns why it ended,
// even if the room's own goroutine never does.
func (r *runner) run() error {
	defer r.stopwatch.Close()
	defer r.capture.close()
	defer r.retire()
	defer context.AfterFunc(r.node.life, func() { r.halt(ErrStopping) })()
	var site *atlas.Pinned
	var claim journal.Claim
	var refusal error
	r.pulse.enter(building)
	if failure := r.supervise(func() error { site, claim, refusal = r.claim(); return nil }); failure != nil {
		r.log.Error("cannot start the room", "error", failure)
		return r.heir.report(ErrUnstartable) // If it had been acquired, keepTidy parks it.
	} else if refusal != nil {
		return r.heir.report(refusal)
	}
	go r.write()
	cause := r.supervise(func() error { return r.live(site, claim) })
	r.retire()
	return r.heir.report(r.conclude(cause))
}

// claim returns an error that players may see.
func (r *runner) claim() (site *atlas.Pinned, claim journal.Claim, err error) {
	if r.heir != nil {
		return r.succeed()
	}
	if err := r.node.care.crashes.barrier(r.site.ID); err != nil {
		return nil, claim, err
	}
	if site, claim, err = r.acquire(); err != nil {
		return nil, claim, r.publicCause(err)
	}
	r.fence.Store(&claim.Fence)
	return site, claim, nil
}

// live is the room's goroutine.
func (r *runner) live(site *atlas.Pinned, claim journal.Claim) error {
	for heir := r.heir; ; {
		cause := r.serve(site, claim, heir)
		again, ok := errors.AsType[*reclaimedError](cause)
		if !ok {
			return cause
		}
		site, claim, heir = r.room.Load().Site(), again.claim, again.heir
	}
}

// serve runs the room for one epoch.
func (r *runner) serve(site *atlas.Pinned, claim journal.Claim, heir *inheritance) error {
	config := room.Config{
		Site: site, Claim: claim, Network: gate{r}, Log: r.node.Log, Recordings: r.recordings(),
		Workshop: r.work, TilesPerTick: tilesPerTick, Journal: r.writes.queue(), JournalAway: r.node.journalAway,
		Games: r.node.Games, Doing: &r.doing, Meter: r.stopwatch,
	}
	firstTick := time.Now().Add(tickLength)
	if heir != nil {
		config.Parting, config.Groundwork, firstTick = heir.parting, heir.groundwork, heir.paused.Add(tickLength)
	}
	r.pulse.enter(building)
	r.stopwatch.Begin(r.label())
	running, err := room.New(config)
	if err != nil {
		r.log.Error("cannot start the room", "error", err)
		return ErrUnstartable
	}
	defer running.Close()
	defer r.pulse.enter(working) // Closing is watched too.
	r.room.Store(running)
	if recorder := running.Recorder(); recorder != nil {
		r.recorder.Store(recorder)
		r.stopwatch.Recording(true)
	}
	r.meter.count(running)
	_ = heir.report(nil)
	r.log.Info("room started", "epoch", claim.Fence.Epoch, "restored", claim.Saved)
	return r.windUp(running, r.loop(running, firstTick))
}
