package node

// A room moves in three steps, and ticks through the first two:
//
//	source                                   successor
//	holds its ground ------ prepare -------> loads the release, builds the ground, reaches the players
//	settles what is under way
//	pauses, saves --------- adopt ---------> takes the next epoch, restores, admits the same sessions
//
// Once adopt has been sent, only the journal can say who has the room. A source that
// hears no yes tries to take the next epoch itself, and the first to do so wins.

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// maxSuccessors is how many nodes a room is offered to.
	maxSuccessors = 3
	// prepareTimeout bounds a successor's groundwork, and settleTimeout each wait for what is under way.
	prepareTimeout, settleTimeout = 5 * time.Second, 3 * time.Second
	// pausedTimeout bounds each step during which the room stands still.
	pausedTimeout = 2 * time.Second
	// admitGrace is how long a successor that has the epoch, but has not answered, gets to admit the players.
	admitGrace = 500 * time.Millisecond
)

var (
	errNoSuccessor = errors.New("no other node can take the room")
	errUnsettled   = errors.New("a commit or a crossing is taking too long")
)

// reclaimedError ends an epoch of a room that stays after all.
type reclaimedError struct {
	claim journal.Claim
	heir  *inheritance
}

func (*reclaimedError) Error() string { return "the room has been taken back" }

// Move takes a room that runs here to another node, with all its players. After
// an error it runs on here, or else starts again from a save made as it paused.
func (n *Node) Move(ctx context.Context, id journal.RoomID) error {
	r, err := n.runnerOf(id)
	if err != nil {
		return err
	}
	return r.move(ctx)
}

func (r *runner) move(ctx context.Context) (err error) {
	if !r.moving.CompareAndSwap(false, true) {
		return errors.New("the room is moving already")
	}
	defer r.moving.Store(false)
	successors := r.node.successors(r.site)
	err = errNoSuccessor
	for _, to := range successors[:min(len(successors), maxSuccessors)] {
		if err = r.moveTo(ctx, to); err == nil {
			return nil
		}
		r.log.Warn("the room could not be moved", "error", err)
		if r.do(context.WithoutCancel(ctx), stay) != nil || ctx.Err() != nil {
			break
		}
	}
	return err
}

func stay(running *room.Room) (bool, error) {
	running.Stay()
	return true, nil
}

func (r *runner) moveTo(ctx context.Context, to journal.NodeID) error {
	first := offer{step: prepare}
	err := r.when(ctx, (*room.Room).HoldGround, func(running *room.Room) error {
		first.release, first.body = running.Runs(), running.Forecast()
		return nil
	})
	if err != nil {
		return err
	}
	if err := r.offer(ctx, prepareTimeout, to, first); err != nil {
		return fmt.Errorf("preparing its successor: %w", err)
	}
	var failure error
	err = r.when(ctx, r.isSettled, func(running *room.Room) (cause error) {
		cause, failure = r.pass(running, to)
		return cause
	})
	if err != nil {
		return err
	}
	if r.successor.Load() != nil {
		<-r.ended
	}
	return failure
}

func (r *runner) isSettled(running *room.Room) bool {
	return running.Settle() && r.writes.pending() == 0
}

// when runs then on the room's goroutine, after the first tick on which it is ready.
func (r *runner) when(ctx context.Context, ready func(*room.Room) bool, then func(*room.Room) (cause error)) error {
	ctx, cancel := context.WithTimeout(ctx, settleTimeout)
	defer cancel()
	var late bool
	err := r.do(ctx, func(running *room.Room) (bool, error) {
		if late = ctx.Err() != nil; late || !ready(running) {
			return late, nil
		}
		return true, then(running)
	})
	if err == nil && late {
		return errUnsettled
	}
	return err
}

// pass is the pause. It returns what ends this epoch, if anything does, and why the move has failed, if it has.
func (r *runner) pass(running *room.Room, to journal.NodeID) (cause, failure error) {
	heir, err := r.pauseAndSave(running)
	if err != nil {
		return nil, err
	}
	if err := r.offer(r.retired, pausedTimeout, to, offer{step: adopt, paused: time.Since(heir.paused), body: heir.parting}); err != nil {
		return r.reclaim(running, heir), fmt.Errorf("handing it over: %w", err)
	}
	r.successor.Store(&to)
	r.log.Info("room moved", "paused", time.Since(heir.paused), "players", running.Connected())
	return errMoved, nil
}

// pauseAndSave lets the room run on if it fails.
func (r *runner) pauseAndSave(running *room.Room) (*inheritance, error) {
	heir := &inheritance{from: *r.fence.Load(), paused: time.Now(), parting: running.Parting()}
	checkpoint := running.Checkpoint()
	r.pulse.enter(waiting)
	ctx, cancel := context.WithTimeout(r.retired, pausedTimeout)
	defer cancel()
	err := r.node.Journal.Save(ctx, heir.from, *checkpoint)
	if err != nil {
		running.Stay()
	}
	return heir, err
}

// reclaim settles a handover whose outcome is unknown.
func (r *runner) reclaim(running *room.Room, heir *inheritance) (cause error) {
	ctx, cancel := context.WithTimeout(r.retired, pausedTimeout)
	defer cancel()
	switch claim, err := r.node.Journal.Succeed(ctx, heir.from, r.node.id); {
	case err == nil:
		r.fence.Store(&claim.Fence)
		r.hold(claim.Fence)
		return &reclaimedError{claim, heir}
	case errors.Is(err, journal.ErrFenced):
		// The successor may be admitting the players right now. Those whom it does not take are dismissed.
		pause(r.retired, admitGrace)
		return errLost
	default:
		running.Stay() // If the epoch has passed on after all, the next write says so.
		return nil
	}
}

func (r *runner) offer(ctx context.Context, timeout time.Duration, to journal.NodeID, o offer) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	o.from = *r.fence.Load()
	_, err := r.node.callMove(ctx, to, o.encode())
	return err
}
