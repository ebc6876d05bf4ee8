package node

import (
	"context"
	"errors"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// parkTicks is how long a room keeps running with no player.
	parkTicks = 60 * physics.TickRate
	// returnTicks is how long its last player has to reconnect before it may give way to another room.
	returnTicks = 3 * physics.TickRate
)

// parkIfIdle leaves a room running while anyone looks in: it would only be started again.
func (r *runner) parkIfIdle(running *room.Room) (cause error) {
	if r.meter.idle.Load() < parkTicks || !running.Idle() || running.Watched() || r.writes.pending() > 0 {
		return nil
	}
	return r.tryToPark(running)
}

// park has a room give way now, if it is vacant, and reports whether it has ended.
func (r *runner) park(ctx context.Context) bool {
	var cause error
	err := r.do(ctx, func(running *room.Room) (bool, error) {
		if r.meter.vacant.Load() && r.writes.pending() > 0 && ctx.Err() == nil {
			return false, nil // An autosave.
		}
		if ctx.Err() == nil {
			cause = r.tryToPark(running)
		}
		return true, cause
	})
	if err == nil && cause != nil {
		<-r.ended
	}
	select {
	case <-r.ended:
		return true
	default:
		return false
	}
}

// tryToPark saves first, and leaves the room running if that fails. A request that comes
// meanwhile finds it parked, and starts it again.
func (r *runner) tryToPark(running *room.Room) (cause error) {
	for range len(r.messages) {
		running.Deliver(<-r.messages)
	}
	if r.meter.count(running); !r.meter.vacant.Load() || r.tenure.asks.Load() > 0 || r.moving.Load() || r.node.journalAway() {
		return nil
	}
	checkpoint := running.Checkpoint()
	checkpoint.Final = true
	r.pulse.enter(waiting)
	ctx, cancel := context.WithTimeout(r.retired, journalTimeout)
	defer cancel()
	switch err := r.node.Journal.Save(ctx, *r.fence.Load(), *checkpoint); {
	case err == nil:
		r.log.Info("room saved and stopped")
		return errParked
	case errors.Is(err, journal.ErrFenced):
		return err
	default:
		r.log.Error("the room could not be saved", "error", err)
		r.meter.idle.Store(0)
		return nil
	}
}
