package node

import (
	"context"
	"time"

	"github.com/wayfare/wayfare/server/internal/room"
)

// chore is the node's own business with a room, such as parking it or a step of a move. It is
// tried after each tick until it is over. With a cause, it ends the room's run.
type chore func(*room.Room) (over bool, cause error)

// loop hands the room its ticks and all that comes between them, and returns why it must stop.
func (r *runner) loop(running *room.Room, firstTick time.Time) (cause error) {
	pace := pace{due: later(firstTick, time.Now()), log: r.log}
	timer := time.NewTimer(time.Until(pace.due))
	defer timer.Stop()
	var current chore
	for cause == nil {
		r.startWrite()
		calls, chores := r.calls, r.chores
		if running.Leaving() {
			calls = nil
		}
		if current != nil {
			chores = nil
		}
		r.pulse.enter(waiting)
		select {
		case <-timer.C:
			r.wake("inputs")
			current, cause = r.tick(running, current)
			timer.Reset(pace.next(time.Now()))
		case message := <-r.messages:
			r.wake("messages")
			running.Deliver(message)
		case call := <-calls:
			r.wake("admission")
			call(running)
			r.meter.count(running)
		case done := <-r.workshop.finished:
			r.wake(room.Activation)
			done()
		case w := <-r.writes.answered:
			r.wake(room.Activation)
			r.writes.answer(w, running)
		case current = <-chores:
		case <-r.halted.Done():
			return context.Cause(r.halted)
		}
		switch r.stopwatch.Rest(); {
		case r.retired.Err() != nil:
			return errHung
		case cause == nil:
			cause = running.Err()
		}
	}
	return cause
}

func (r *runner) wake(phase string) {
	r.pulse.enter(working)
	r.stopwatch.Wake(phase)
}

// tick returns the chore if it is not over.
func (r *runner) tick(running *room.Room, current chore) (chore, error) {
	began := time.Now()
	running.Tick()
	took := time.Since(began)
	r.stopwatch.Ticked(running.State().Tick)
	running.TickTook(took)
	r.meter.tick(running, took, r.writes.pending())
	switch {
	case r.retired.Err() != nil:
		return nil, errHung
	case running.Err() != nil:
		return nil, running.Err()
	case current == nil:
		return nil, r.parkIfIdle(running)
	}
	over, cause := current(running)
	if over {
		return nil, cause
	}
	return current, cause
}

// do has the room do a chore, and returns once that is over or the room has ended. If ctx
// ends before the room has begun, it never does; afterwards it is for the chore to give up.
func (r *runner) do(ctx context.Context, c chore) error {
	done := make(chan struct{})
	reporting := func(running *room.Room) (over bool, cause error) {
		if over, cause = c(running); over {
			close(done)
		}
		return over, cause
	}
	select {
	case r.chores <- reporting:
	case <-r.ended:
		return r.cause
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case <-done:
		return nil
	case <-r.ended:
		return r.cause
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
