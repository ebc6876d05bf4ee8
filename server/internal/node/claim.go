package node

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// claimPatience lets a node that has just started become steady, and so take over from the process that it replaces.
	claimPatience = 2*journal.LeaseLasts + time.Second
	acquireRetry  = 50 * time.Millisecond
)

// acquire takes the runner's room in the journal. It parks another to make space if players want this one.
func (r *runner) acquire() (*atlas.Pinned, journal.Claim, error) {
	// Built first, a large release uses up none of the patience. Kept, it is built once for all tries.
	built, err := r.site.PinTo(r.halted, r.site.Runs().Hash)
	if err != nil {
		return nil, journal.Claim{}, err
	}
	defer runtime.KeepAlive(built)
	ctx, cancel := context.WithTimeout(r.halted, claimPatience)
	defer cancel()
	giveUp := time.Now().Add(spacePatience)
	for {
		pinned, claim, err := r.site.Start(ctx, func(p *atlas.Pinned) (journal.Claim, error) { return r.bid(ctx, p) })
		held, isHeld := errors.AsType[*journal.HeldError](err)
		switch {
		case err == nil:
			r.hold(claim.Fence)
		case isHeld && held.Expired && r.node.Ready() == nil && pause(ctx, acquireRetry):
			continue
		case isHeld:
			r.node.learn(held.Holding)
			err = errElsewhere
		case errors.Is(err, journal.ErrNoSlot) && !r.tenure.wanted.Load():
			err = errNoSpareSlot
		case errors.Is(err, journal.ErrNoSlot) && r.node.makeSpace(ctx, giveUp):
			continue
		case errors.Is(err, journal.ErrNoSlot):
			err = ErrBusy
		}
		return pinned, claim, err
	}
}

func (r *runner) bid(ctx context.Context, pinned *atlas.Pinned) (journal.Claim, error) {
	ctx, cancel := context.WithTimeout(ctx, journalTimeout)
	defer cancel()
	return r.node.Journal.Acquire(ctx, pinned.ID, r.node.id, room.Fleet(pinned)...)
}

// publicCause is what players may know of why a room did not start. It logs the rest.
func (r *runner) publicCause(err error) error {
	if isAny(err, errElsewhere, errNoSpareSlot) {
		return err
	}
	if r.halted.Err() != nil {
		return context.Cause(r.halted)
	}
	r.log.Warn("cannot start the room", "error", err)
	switch {
	case errors.Is(err, ErrBusy):
		return err
	case errors.Is(err, journal.ErrAway), errors.Is(err, context.DeadlineExceeded), r.node.journalAway():
		return ErrNoJournal
	default:
		return ErrUnstartable
	}
}
