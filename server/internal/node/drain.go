package node

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// A drain is over within 25 s: rooms move until drainMoves, those that are left try to
// save until drainSaves, and the rest is for giving up them and the lease.
const (
	drainMoves = 10 * time.Second
	drainSaves = 16 * time.Second
	// drainWorkers is how many rooms leave at once. More would lengthen each other's pauses.
	drainWorkers = 16
)

// drain moves the rooms that are in use to other nodes, saves the rest, and returns once
// none runs. The node must have stopped taking rooms.
func (n *Node) drain() {
	n.care.saveBy.CompareAndSwap(nil, new(time.Now().Add(drainSaves)))
	ctx, cancel := context.WithTimeout(context.Background(), drainMoves)
	defer cancel()
	var workers sync.WaitGroup
	queue := n.byPlayers()
	for range min(drainWorkers, len(queue)) {
		workers.Go(func() {
			for r := range queue {
				r.evacuate(ctx)
			}
		})
	}
	defer context.AfterFunc(ctx, n.haltRooms)()
	workers.Wait()
	n.haltRooms()
	for _, r := range *n.audience.Load() {
		<-r.ended
	}
}

// byPlayers returns the running rooms, the fullest first.
func (n *Node) byPlayers() <-chan *runner {
	type counted struct {
		*runner
		players int
	}
	var rooms []counted
	for _, r := range *n.audience.Load() {
		rooms = append(rooms, counted{r, r.gauge().Players})
	}
	slices.SortFunc(rooms, func(a, b counted) int { return cmp.Compare(b.players, a.players) })
	queue := make(chan *runner, len(rooms))
	for _, r := range rooms {
		queue <- r.runner
	}
	close(queue)
	return queue
}

func (r *runner) evacuate(ctx context.Context) {
	if g := r.gauge(); g.Idle > 0 && !g.Watched || r.node.journalAway() || r.move(ctx) != nil {
		r.halt(ErrStopping)
	}
	select {
	case <-r.ended:
	case <-ctx.Done():
	}
}

func (n *Node) haltRooms() {
	for _, r := range *n.audience.Load() {
		r.halt(ErrStopping)
	}
}
