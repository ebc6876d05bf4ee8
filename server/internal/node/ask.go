package node

import (
	"context"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Ask gives a request to [room.Room.Ask] on whichever node has the room, placing and starting
// it if need be, and returns the reply. An error is one of this package's; when ctx ends it is ErrNoAnswer.
func (n *Node) Ask(ctx context.Context, id journal.RoomID, request []byte) ([]byte, error) {
	var answer []byte
	err := n.ask(ctx, id, func(r *room.Room, done func(error)) {
		r.Ask(request, func(reply []byte) { answer = reply; done(nil) })
	})
	if err != nil {
		return nil, err
	}
	return answer, nil
}
