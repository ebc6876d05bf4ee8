package node

import (
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/journal"
)

// tenure is what the node knows of a runner's hold on its room.
type tenure struct {
	asks  atomic.Int32 // How many are on their way in, or unanswered.
	epoch atomic.Int64 // Zero until the room is acquired.
}

// hold records that the runner has its room under a fence.
func (r *runner) hold(fence journal.Fence) {
	r.node.Log.Info("room acquired", "room", fence.Room, "node", r.node.Name, "epoch", fence.Epoch)
}

// handOver records that another node has succeeded the runner.
func (r *runner) handOver(journal.NodeID) {
	r.node.Log.Info("room given up", "room", r.site.ID, "node", r.node.Name)
}

// journalAway reports whether renewals have stopped.
func (n *Node) journalAway() bool { return time.Since(*n.renewed.Load()) > journal.LeaseLasts }
