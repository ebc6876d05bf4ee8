package node

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
	"github.com/wayfare/wayfare/server/internal/scribe"
)

const (
	// parkTicks is how long an empty room keeps running.
	parkTicks = 60 * physics.TickRate
	// maxQueuedMessages bounds what other rooms have said and this one not yet heard.
	maxQueuedMessages = 256
	// tilesPerTick keeps a large edit of the ground to about a millisecond of another core on each tick.
	tilesPerTick = 16
)

var (
	errParked  = errors.New("the room has just been parked")
	errCrashed = errors.New("the room has stopped, and will start again from its last save")
)

// runner is the goroutine of one room, and the one that does its writes.
type runner struct {
	node *Node
	site *atlas.Site

	messages chan []byte
	calls    chan func(*room.Room)
	ended    chan struct{}
	room     atomic.Pointer[room.Room] // Once it runs, for what is safe on other goroutines.
	cause    error                     // Set before ended is closed.

	// Writes wait in backlog, so that queueing one never blocks and they stay in order.
	backlog           []queuedWrite
	writing           bool
	toWrite, answered chan scribe.Write
}

type queuedWrite struct {
	scribe.Write
	at time.Time
}

func newRunner(n *Node, site *atlas.Site) *runner {
	return &runner{
		node: n, site: site,
		messages: make(chan []byte, maxQueuedMessages), calls: make(chan func(*room.Room)), ended: make(chan struct{}),
		toWrite: make(chan scribe.Write, 1), answered: make(chan scribe.Write, 1),
	}
}

// run owns the room from its claim to its release, and returns why it ended.
func (r *runner) run() error {
	log := r.node.Log.With("room", r.site.ID)
	claim, err := r.acquire()
	if err != nil {
		log.Warn("cannot start the room", "error", err)
		return r.publicCause(err)
	}
	defer r.release(claim.Fence)
	running, err := room.New(room.Config{
		Site: r.site, Claim: claim, Network: r.node, Log: r.node.Log, Recordings: r.node.Recordings,
		Workshop: r.work, TilesPerTick: tilesPerTick,
		Journal: scribe.Queue(func(w scribe.Write) { r.backlog = append(r.backlog, queuedWrite{w, time.Now()}) }),
	})
	if err != nil {
		log.Error("cannot start the room", "error", err)
		return r.publicCause(err)
	}
	defer running.Close()
	r.room.Store(running)
	log.Info("room started", "epoch", claim.Fence.Epoch, "restored", claim.Saved)

	go r.write(claim.Fence)
	cause := r.loop(running, log)
	orderly := errors.Is(cause, errStopping) || errors.Is(cause, errParked)
	if !orderly {
		log.Error("room failed", "error", cause)
		cause = errCrashed
	}
	running.Dismiss(sentence(cause))
	// Writes that were never begun were never acknowledged, and can be dropped.
	close(r.toWrite)
	if r.writing {
		<-r.answered
	}
	if orderly {
		r.save(running, claim.Fence)
	}
	return cause
}

func (r *runner) loop(running *room.Room, log *slog.Logger) (cause error) {
	defer func() {
		if p := recover(); p != nil {
			cause = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	pace := pace{due: time.Now().Add(tickLength), log: log}
	timer := time.NewTimer(tickLength)
	defer timer.Stop()
	for idle := 0; running.Err() == nil; r.startWrite() {
		select {
		case <-timer.C:
			began := time.Now()
			running.Tick()
			running.TickTook(time.Since(began))
			if idle++; !running.Idle() || running.Watched() {
				idle = 0
			} else if idle >= parkTicks {
				return errParked
			}
			timer.Reset(pace.next(time.Now()))
		case message := <-r.messages:
			running.Deliver(message)
		case call := <-r.calls:
			call(running)
		case w := <-r.answered:
			r.writing = false
			w.Answer(running)
		case <-r.node.life.Done():
			return errStopping
		}
	}
	return running.Err()
}

// startWrite begins the oldest write that is not being held. Commits are held side
// by side, as by a distant database, so a crowd's delays do not add up.
func (r *runner) startWrite() {
	if r.writing {
		return
	}
	isDue := func(w queuedWrite) bool { return !w.IsCommit() || time.Since(w.at) >= r.node.CommitDelay }
	if i := slices.IndexFunc(r.backlog, isDue); i >= 0 {
		r.writing = true
		r.toWrite <- r.backlog[i].Write
		r.backlog = slices.Delete(r.backlog, i, i+1)
	}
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
			case r.calls <- func(*room.Room) { done() }:
			case <-r.ended:
			}
		}()
		work()
	}()
}

func (r *runner) write(fence journal.Fence) {
	for w := range r.toWrite {
		ctx, cancel := context.WithTimeout(context.Background(), journalTimeout)
		w.Perform(ctx, r.node.Journal, fence)
		cancel()
		r.answered <- w
	}
}
