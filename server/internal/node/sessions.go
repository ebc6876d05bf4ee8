package node

import (
	"context"
	"errors"

	"github.com/wayfare/wayfare/netcode/host"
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
	case n.life.Err() != nil:
		return 0, nil, ErrStopping
	case n.counts.sessions == maxConnections:
		return 0, nil, ErrCrowded
	}
	n.counts.sessions++
	n.workers.Add(1)
	id = room.SessionID(n.visitors.Add(1))
	n.sessions.Store(id, session)
	spare := context.AfterFunc(n.life, func() { session.Close("The server is stopping.", true) })
	return id, func() {
		spare()
		n.sessions.Delete(id)
		n.mu.Lock()
		n.counts.sessions--
		n.mu.Unlock()
		n.workers.Done()
	}, nil
}

// Session implements room.Network.
func (n *Node) Session(id room.SessionID) *host.Session {
	value, _ := n.sessions.Load(id)
	session, _ := value.(*host.Session)
	return session
}
