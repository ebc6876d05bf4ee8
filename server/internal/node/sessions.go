package node

import (
	"context"
	"errors"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/server/internal/room"
)

// ErrCrowded means that the node has as many connections as it may.
var ErrCrowded = errors.New("the server has too many connections")

const maxConnections = 16384

// Register makes a session known to every room of the region, until leave is called.
// Stop closes it, and waits for that call. The error is ErrStopping or ErrCrowded.
func (n *Node) Register(session *host.Session) (id room.SessionID, leave func(), err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case n.condition.draining.Load():
		return 0, nil, ErrStopping
	case n.connections == maxConnections:
		return 0, nil, ErrCrowded
	}
	n.connections++
	n.workers.Add(1)
	id = n.switchboard.Register(session)
	spare := context.AfterFunc(n.life, func() { session.Close("The server is stopping.", true) })
	return id, func() {
		spare()
		n.switchboard.Unregister(id)
		n.mu.Lock()
		n.connections--
		n.mu.Unlock()
		n.workers.Done()
	}, nil
}

// Session implements room.Network.
func (n *Node) Session(id room.SessionID) *host.Session { return n.switchboard.Session(id) }
