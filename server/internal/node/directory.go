package node

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// resyncEvery is how often the whole directory is read, and not only what has changed.
const resyncEvery = 30 * time.Second

// slot is all that the node knows of one room. It points to the runner, if the room has one here.
type slot struct {
	atomic.Pointer[runner]
	site *atlas.Site

	holding   atomic.Pointer[journal.Holding] // Nil if the room has never opened.
	hint      atomic.Pointer[hint]
	placement atomic.Pointer[placement]
	charged   *acquaintance // Whose load it counts as. Node.placing guards it.
}

// holder returns the room's last known holding.
func (s *slot) holder() journal.Holding {
	if h := s.holding.Load(); h != nil {
		return *h
	}
	return journal.Holding{Fence: journal.Fence{Room: s.site.ID}}
}

// advance keeps a holding if it is later than the one known. So news may come by any way, and in any order.
func (s *slot) advance(h journal.Holding) bool {
	for {
		known := s.holding.Load()
		if known != nil && (h.Epoch < known.Epoch || h.Epoch == known.Epoch && (h.Node != "" || known.Node == "")) {
			return false
		}
		if s.holding.CompareAndSwap(known, new(h)) {
			return true
		}
	}
}

// learn takes news of who has a room, and stops this node's run of it if that has been fenced.
func (n *Node) learn(h journal.Holding) {
	s := n.running[h.Room]
	if s == nil || h.Epoch == 0 || !s.advance(h) {
		return
	}
	n.placing.Lock()
	s.charge(n.roster.Load().hostOf(s))
	n.placing.Unlock()
	if r := s.Load(); r != nil && h.Node != n.id {
		if held := r.tenure.epoch.Load(); held != 0 && held <= h.Epoch {
			r.halt(errLost)
		}
	}
	if h.Node != "" && n.roster.Load().byID[h.Node] == nil {
		n.refresh()
	}
}

// survey brings the node's copy of the directory up to date.
func (n *Node) survey(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, beatTimeout)
	defer cancel()
	since := n.lease.mark
	if time.Since(n.lease.resynced) > resyncEvery {
		since = 0
	}
	steady := n.Journal.Steady() // Before the leases are read, as it speaks for the time until then.
	found, err := n.Journal.Survey(ctx, n.member.Region, since)
	if err != nil {
		return err
	}
	next := n.roster.Load().after(found.Nodes, n.id, steady && n.Journal.Steady())
	if next.self == nil {
		return errors.New("the node is missing from the directory")
	}
	if n.lease.mark = found.Next; since == 0 {
		n.lease.resynced = time.Now()
	}
	for i, row := range found.Nodes {
		if row.Report != nil {
			n.readReport(next.peers[i], row.Report)
		}
	}
	for _, h := range found.Rooms {
		n.learn(h)
	}
	n.install(next)
	return nil
}

// install counts each node's rooms afresh, and makes a roster the current one.
func (n *Node) install(next *roster) {
	n.placing.Lock()
	defer n.placing.Unlock()
	for _, p := range next.peers {
		p.rooms = 0
	}
	for _, s := range n.running {
		if s.holder().Node != "" {
			next.active++
		}
		s.charged = nil
		s.charge(next.hostOf(s))
	}
	n.roster.Store(next)
}

// hostOf returns the node that has a room or is about to, or nil.
func (r *roster) hostOf(s *slot) *peer {
	h := s.holder()
	return r.byID[cmp.Or(s.placedOn(h), h.Node)]
}
