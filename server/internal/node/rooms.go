package node

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/crossing"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Send implements room.Network. It starts the room if need be.
func (n *Node) Send(to journal.RoomID, message []byte) {
	r, err := n.runnerOf(to)
	if err != nil {
		n.refuse(to, message, err)
		return
	}
	select {
	case r.messages <- message:
	default: // The sender says it again.
	}
}

// refuse answers a message for a room that cannot run.
func (n *Node) refuse(to journal.RoomID, message []byte, cause error) {
	if n.Atlas.Site(to) != nil && !errors.Is(cause, errUnstartable) {
		cause = fmt.Errorf("%w: %w", crossing.ErrBusy, cause)
	}
	if refusal := crossing.RefusalOf(message, to, cause); refusal != nil {
		n.Send(refusal.To, refusal.Message)
	}
}

// ask runs a request on a room's goroutine, starting the room if need be, and
// waits until the request calls done.
func (n *Node) ask(ctx context.Context, id journal.RoomID, request func(r *room.Room, done func(error))) error {
	r, err := n.runnerOf(id)
	if err != nil {
		return err
	}
	answer := make(chan error, 1)
	for calls := r.calls; ; calls = nil {
		select {
		case calls <- func(running *room.Room) { request(running, func(err error) { answer <- err }) }:
		case err := <-answer:
			return err
		case <-r.ended:
			return r.cause
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (n *Node) runnerOf(id journal.RoomID) (*runner, error) {
	slot := n.running[id]
	if slot == nil {
		return nil, fmt.Errorf("there is no room %s", id)
	}
	if r := slot.Load(); r != nil {
		return r, nil
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case slot.Load() != nil:
		return slot.Load(), nil
	case n.life.Err() != nil:
		return nil, errStopping
	case n.MaxActiveRooms > 0 && n.counts.rooms >= n.MaxActiveRooms:
		return nil, errBusy
	}
	r := newRunner(n, n.Atlas.Site(id))
	slot.Store(r)
	n.audience.Store(new(append(slices.Clone(*n.audience.Load()), r)))
	n.counts.rooms++
	n.workers.Go(func() {
		r.cause = r.run()
		n.mu.Lock()
		slot.Store(nil)
		n.audience.Store(new(slices.DeleteFunc(slices.Clone(*n.audience.Load()), func(other *runner) bool { return other == r })))
		n.counts.rooms--
		n.mu.Unlock()
		close(r.ended)
		for len(r.messages) > 0 && !errors.Is(r.cause, errParked) {
			n.refuse(id, <-r.messages, r.cause)
		}
	})
	return r, nil
}
