package node

import (
	"context"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// successors returns the other nodes that may take a room, the best first.
func (n *Node) successors(*atlas.Site) []journal.NodeID { return nil }

// callMove runs hearMove on another node.
func (n *Node) callMove(context.Context, journal.NodeID, []byte) ([]byte, error) {
	return nil, ErrNoAnswer
}

// inherit starts a runner for a room that another node hands over. It calls prepare before the runner runs.
func (n *Node) inherit(journal.RoomID, func(*runner)) (*runner, error) { return nil, ErrNoAnswer }
