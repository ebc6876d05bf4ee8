package node

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/room"
)

// askRetry is the pause before looking again for a room that is between nodes.
const askRetry = 25 * time.Millisecond

// Ask gives a request to [room.Room.Ask] on whichever node has the room, placing and starting
// it if need be, and returns the reply. If that node cannot be reached, it waits for the room
// to reopen. An error is one of this package's; when ctx ends it is ErrNoAnswer.
func (n *Node) Ask(ctx context.Context, id journal.RoomID, request []byte) ([]byte, error) {
	for {
		reply, err := n.relayAsk(ctx, id, request, 0)
		switch {
		case !errors.Is(err, errElsewhere):
			return reply, err
		case n.journalAway():
			return nil, ErrNoJournal
		case n.life.Err() != nil:
			return nil, ErrStopping
		case !pause(ctx, askRetry):
			return nil, fmt.Errorf("%w: %w", ErrNoAnswer, ctx.Err())
		}
	}
}

// relayAsk tries once. It returns errElsewhere if another try may find the room.
func (n *Node) relayAsk(ctx context.Context, id journal.RoomID, request []byte, hops int) ([]byte, error) {
	r, p, err := n.route(id, hops, true)
	switch {
	case err != nil:
		return nil, err
	case p != nil && !n.reaches(p):
		return nil, errElsewhere
	case p != nil:
		reply, err := n.mesh.Call(ctx, p.number(), mesh.Message{Topic: topicAsk + mesh.Topic(hops), Label: string(id), Body: request})
		return reply, fromPeer(err)
	}
	var reply []byte
	err = r.ask(ctx, func(running *room.Room, done func(error)) {
		running.Ask(request, func(answer []byte) { reply = answer; done(nil) })
	})
	if err != nil {
		return nil, fromRunner(err)
	}
	return reply, nil
}

// ask runs a request on the room's goroutine, and waits until the request calls done.
func (r *runner) ask(ctx context.Context, request func(r *room.Room, done func(error))) error {
	r.tenure.asks.Add(1)
	defer r.tenure.asks.Add(-1)
	answer := make(chan error, 1)
	for calls := r.calls; ; calls = nil {
		select {
		case calls <- func(running *room.Room) { request(running, func(err error) { answer <- err }) }:
		case err := <-answer:
			return err
		case <-r.ended:
			if len(answer) > 0 {
				return <-answer
			}
			return r.cause
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
