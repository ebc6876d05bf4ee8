package node

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

// saveRetry is the pause between attempts at a room's last save.
const saveRetry = 250 * time.Millisecond

// windUp dismisses the players of a room that stops in good order, and saves it.
func (r *runner) windUp(running *room.Room, cause error) error {
	stopping := errors.Is(cause, ErrStopping)
	if !stopping && !errors.Is(cause, errAbandoned) && !errors.Is(cause, room.ErrStuck) {
		return cause
	}
	r.pulse.enter(working)
	checkpoint := running.Checkpoint()
	// Players who can redial to another node will start it again at once, and must find the same release.
	checkpoint.Final = stopping && (running.Connected() == 0 || !slices.ContainsFunc(r.node.Nodes(), isOpenPeer))
	running.Dismiss(farewell(cause))
	r.pulse.enter(waiting)
	// An autosave must not land afterwards. Writes that were never begun were never acknowledged, and can be dropped.
	if r.writes.writing {
		select {
		case <-r.writes.answered:
		case <-r.retired.Done():
			return errHung
		}
	}
	if err := r.saveLast(checkpoint); err != nil {
		r.log.Error("the room could not be saved", "error", err)
		if stopping {
			r.node.unsaved.Store(true)
		}
		return cause
	}
	r.log.Info("room saved and stopped")
	return cause
}

func isOpenPeer(s Status) bool { return !s.Self && !s.Draining }

// saveLast tries once, or in a drain for as long as the journal is away and there is time.
func (r *runner) saveLast(checkpoint *journal.Checkpoint) error {
	saveBy := r.node.care.saveBy.Load()
	ctx, cancel := context.WithDeadline(r.retired, *cmp.Or(saveBy, new(time.Now().Add(journalTimeout))))
	defer cancel()
	for tries := 1; ; tries++ {
		err := r.node.Journal.Save(ctx, *r.fence.Load(), *checkpoint)
		// It takes a node this long to notice an outage.
		answering := tries > int(journal.LeaseLasts/saveRetry) && !r.node.journalAway()
		if err == nil || saveBy == nil || answering || errors.Is(err, journal.ErrFenced) || !pause(ctx, saveRetry) {
			return err
		}
	}
}

// conclude does what is left once the room's goroutine has ended or hung, and returns what players may know of why.
func (r *runner) conclude(cause error) error {
	if to := r.successor.Load(); to != nil {
		r.handOver(*to)
		return errMoved
	}
	switch {
	case errors.Is(cause, journal.ErrFenced), errors.Is(cause, errLost):
		r.log.Warn("the room has been taken over", "error", cause)
		cause = errLost
	case errors.Is(cause, room.ErrStuck):
		r.log.Error("room recycled", "error", cause)
	case !errors.Is(cause, errParked) && !errors.Is(cause, ErrStopping) && !errors.Is(cause, errAbandoned) && !errors.Is(cause, ErrUnstartable):
		streak := r.node.care.crashes.record(r.site.ID)
		if r.log.Error("room failed", "error", cause); streak.backoff() > 0 {
			r.log.Error(errBackingOff.Error(), "crashes", streak.count, "wait", streak.backoff())
		}
		cause = errCrashed
	}
	if running := r.room.Load(); running != nil {
		running.Abandon(farewell(cause))
	}
	r.release(*r.fence.Load())
	return cause
}

func farewell(cause error) string {
	text := cause.Error()
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
