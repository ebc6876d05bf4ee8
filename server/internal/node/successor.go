package node

import (
	"context"
	"errors"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/mesh"
)

// successors returns the other nodes that may take a room, the best first.
// The room counts as that one's load at once, so that a drain is spread.
func (n *Node) successors(site *atlas.Site) (ids []journal.NodeID) {
	s := n.running[site.ID]
	n.placing.Lock()
	defer n.placing.Unlock()
	for _, p := range n.hosts(site, false) {
		if p.ID == n.id {
			continue
		}
		if ids == nil {
			p.rooms += 1 + n.hintOf(s).seats
		}
		ids = append(ids, p.ID)
	}
	return ids
}

// callMove runs hearMove on another node.
func (n *Node) callMove(ctx context.Context, to journal.NodeID, request []byte) ([]byte, error) {
	p := n.roster.Load().byID[to]
	if p == nil {
		return nil, ErrNoAnswer
	}
	return n.mesh.Call(ctx, p.number(), mesh.Message{Topic: topicMove, Body: request})
}

// inherit starts a runner for a room that another node hands over. It calls prepare before the runner runs.
func (n *Node) inherit(id journal.RoomID, prepare func(*runner)) (*runner, error) {
	s := n.running[id]
	if s == nil {
		return nil, ErrNoSuchRoom
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if s.Load() != nil {
		return nil, errors.New("the room has a runner on that node already")
	}
	return n.launch(s, prepare)
}
