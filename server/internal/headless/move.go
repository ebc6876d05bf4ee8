package headless

import (
	"context"
	"errors"

	"github.com/wayfare/wayfare/server/internal/room"
)

// Move hands a room, like "court:1", to a new owner with its players still connected, as a
// node does that drains. The room settles first, so call it after each tick until it has moved.
func (r *Region) Move(ctx context.Context, name string) (moved bool, err error) {
	defer r.blame(&err)
	h, err := r.named(name)
	if err != nil || !h.Leaving() && !h.HoldGround() || !h.Settle() || len(h.writes) > 0 {
		return false, err
	}
	defer h.Close()
	return true, r.handOver(ctx, h, nil)
}

// handOver gives a room that has settled to its next owner, by the steps that two nodes take.
func (r *Region) handOver(ctx context.Context, h *hosted, pause func()) error {
	store := r.config.Journal
	records, err := store.Records(ctx, h.site.ID)
	if err != nil {
		return err
	}
	groundwork, err := room.Prepare(h.Site(), h.Forecast(), records, &r.network)
	if err != nil {
		return err
	}
	parting := h.Parting()
	if err := store.Save(ctx, h.fence, *h.Checkpoint()); err != nil {
		return err
	}
	if pause != nil {
		pause()
	}
	claim, err := store.Succeed(ctx, h.fence, nodeID)
	if err != nil {
		return err
	}
	return r.open(h, claim, parting, groundwork)
}

// Stop ends the region as SIGTERM ends a server: it finishes the writes under way, saves and closes.
func (r *Region) Stop(ctx context.Context) (err error) {
	defer r.blame(&err)
	return errors.Join(r.settle(ctx, 0), r.Save(ctx), r.Close())
}
