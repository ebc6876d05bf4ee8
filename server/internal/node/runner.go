package node

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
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
	finished  chan func() // What follows on the workshop's jobs.
	moving    atomic.Bool
	successor atomic.Pointer[journal.NodeID] // Who has taken the room over.
	pulse     pulse
	doing     room.Doing
	meter     meter
	writes    writes
}

func newRunner(n *Node, site *atlas.Site) *runner {
	r := &runner{
		node: n, site: site, log: n.Log.With("room", site.ID), writes: newWrites(),
		messages: make(chan []byte, maxQueuedMessages), calls: make(chan func(*room.Room)), ended: make(chan struct{}),
		chores: make(chan chore), finished: make(chan func()),
	}
	r.halted, r.halt = context.WithCancelCause(context.Background())
	r.retired, r.retire = context.WithCancel(context.Background())
	return r
}

// run owns the room from its claim to its release, and returns why it ended,
// even if the room's own goroutine never does.
func (r *runner) run() error {
	defer r.retire()
	defer context.AfterFunc(r.node.life, func() { r.halt(ErrStopping) })()
	site, claim, err := r.claim()
	if err != nil {
		return r.heir.report(err)
	}
	outcome := make(chan error, 1)
	go r.write()
	go func() { outcome <- r.live(site, claim) }()
	cause := r.watch(outcome)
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
func (r *runner) live(site *atlas.Pinned, claim journal.Claim) (cause error) {
	defer func() {
		if p := recover(); p != nil {
			cause = fmt.Errorf("panic%s: %v\n%s", r.doing.Suffix(), p, debug.Stack())
		}
	}()
	r.label()
	for heir := r.heir; ; {
		cause = r.serve(site, claim, heir)
		again, ok := errors.AsType[*reclaimedError](cause)
		if !ok {
			return cause
		}
		claim, heir = again.claim, again.heir
	}
}

// serve runs the room for one epoch.
func (r *runner) serve(site *atlas.Pinned, claim journal.Claim, heir *inheritance) error {
	config := room.Config{
		Site: site, Claim: claim, Network: gate{r}, Log: r.node.Log, Recordings: r.node.Recordings,
		Workshop: r.work, TilesPerTick: tilesPerTick, Journal: r.writes.queue(), JournalAway: r.node.journalAway,
		Games: r.node.Games, Doing: &r.doing,
	}
	firstTick := time.Now().Add(tickLength)
	if heir != nil {
		config.Parting, config.Groundwork, firstTick = heir.parting, heir.groundwork, heir.paused.Add(tickLength)
	}
	r.pulse.enter(building)
	running, err := room.New(config)
	if err != nil {
		r.log.Error("cannot start the room", "error", err)
		return ErrUnstartable
	}
	defer running.Close()
	r.room.Store(running)
	r.meter.count(running)
	_ = heir.report(nil)
	r.log.Info("room started", "epoch", claim.Fence.Epoch, "restored", claim.Saved)
	return r.windUp(running, r.loop(running, firstTick))
}

// work implements stage.Workshop. A panic is carried to the room's goroutine, and stops only that room.
func (r *runner) work(work, done func()) {
	go func() {
		defer func() {
			if p := recover(); p != nil {
				cause := fmt.Sprintf("%v\n%s", p, debug.Stack())
				done = func() { panic(cause) }
			}
			select {
			case r.finished <- done:
			case <-r.retired.Done():
			}
		}()
		work()
	}()
}
