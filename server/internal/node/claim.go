package node

import (
	"context"
	"errors"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// takeoverWait is how long after its start a node waits for rooms that are
	// held: by then the lease of a process that it replaces has run out.
	takeoverWait = 2*journal.LeaseLasts + time.Second
	acquireRetry = 200 * time.Millisecond
)

var errElsewhere = errors.New("the room is running on another server")

func (r *runner) acquire() (journal.Claim, error) {
	for {
		ctx, cancel := context.WithTimeout(r.node.life, journalTimeout)
		claim, err := r.node.Journal.Acquire(ctx, r.site.ID, r.node.id, room.Fleet(r.site)...)
		cancel()
		if !errors.Is(err, journal.ErrHeld) || time.Since(r.node.started) > takeoverWait {
			return claim, err
		}
		if !pause(r.node.life, acquireRetry) {
			return claim, errStopping
		}
	}
}

// publicCause is what players may know of why a room did not start.
func (r *runner) publicCause(err error) error {
	switch {
	case r.node.life.Err() != nil:
		return errStopping
	case errors.Is(err, journal.ErrHeld):
		return errElsewhere
	case r.node.Ready() != nil || errors.Is(err, context.DeadlineExceeded):
		return errNoJournal
	default:
		return errUnstartable
	}
}

func (r *runner) release(fence journal.Fence) {
	ctx, cancel := context.WithTimeout(context.Background(), journalTimeout)
	defer cancel()
	if err := r.node.Journal.Release(ctx, fence); err != nil && !errors.Is(err, journal.ErrFenced) {
		r.node.Log.Warn("the room could not be released", "room", r.site.ID, "error", err)
	}
}

// pause sleeps, and reports false if ctx ended first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
