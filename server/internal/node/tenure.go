package node

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/wayfare/wayfare/journal"
)

// tenure is what the node knows of a runner's hold on its room.
type tenure struct {
	asks     atomic.Int32 // How many are on their way in, or unanswered.
	epoch    atomic.Int64 // Zero unless the room is held.
	wanted   atomic.Bool  // By players, and not only by a window.
	pressure latch
	relaying atomic.Bool // A save is on its way through a peer.
}

// hold records that the runner has its room under a fence.
func (r *runner) hold(fence journal.Fence) {
	n := r.node
	r.giveUp(errors.New("it has been acquired again"))
	r.tenure.epoch.Store(fence.Epoch)
	n.ledger.Info("room acquired", "room", fence.Room, "node", n.Name, "epoch", fence.Epoch)
	n.proclaim(journal.Holding{Fence: fence, Node: n.id})
	if h := n.running[fence.Room].holder(); h.Epoch > fence.Epoch || h.Node == "" {
		r.halt(errLost) // The news came while the process was stopped.
	}
}

// giveUp records that the runner no longer has its room, and returns the epoch that it had, or 0.
func (r *runner) giveUp(cause error) int64 {
	epoch := r.tenure.epoch.Swap(0)
	if epoch != 0 {
		r.node.ledger.Info("room given up", "room", r.site.ID, "node", r.node.Name, "epoch", epoch, "cause", cause)
	}
	return epoch
}

// handOver records that another node has succeeded the runner.
func (r *runner) handOver(to journal.NodeID) {
	if epoch := r.giveUp(errMoved); epoch != 0 {
		r.node.learn(journal.Holding{Fence: journal.Fence{Room: r.site.ID, Epoch: epoch + 1}, Node: to})
	}
}

// release parks the room. If the journal is away, keepTidy does so later.
func (r *runner) release(fence journal.Fence) {
	if h := r.node.running[fence.Room].holder(); h.Epoch > fence.Epoch {
		r.giveUp(errLost)
		return
	}
	r.giveUp(errors.New("it has stopped"))
	if !r.node.journalAway() {
		r.node.park(context.Background(), fence)
	}
}

// park releases a room in the journal, and reports whether the fence is gone.
func (n *Node) park(ctx context.Context, fence journal.Fence) bool {
	ctx, cancel := context.WithTimeout(ctx, beatTimeout)
	defer cancel()
	switch err := n.Journal.Release(ctx, fence); {
	case err == nil:
		n.proclaim(journal.Holding{Fence: fence})
	case !errors.Is(err, journal.ErrFenced):
		n.Log.Warn("the room could not be released", "room", fence.Room, "error", err)
		return false
	}
	return true
}
