package node

import (
	"cmp"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

const (
	// placementLasts is how long a chosen node has to acquire a room before another is chosen.
	placementLasts = time.Second
	// placementSlack is how much more load than the best a chosen node must have to pass a room on. That
	// happens when many nodes choose it at once. With no slack, news on its way would be enough.
	placementSlack = 4
)

// placement is a choice of node that the directory does not show yet.
type placement struct {
	node  journal.NodeID
	after int64 // The room's epoch when it was made.
	made  time.Time
}

// placedOn returns the node on which the room has just been placed, if any.
func (s *slot) placedOn(h journal.Holding) journal.NodeID {
	if p := s.placement.Load(); p != nil && p.after == h.Epoch && time.Since(p.made) < placementLasts {
		return p.node
	}
	return ""
}

// load is what placement balances: a room counts as much as a player. Hold Node.placing.
func (p *peer) load() int { return p.rooms + p.seats }

// place chooses a node for a room that has none. The choice counts as load
// at once, so that rooms that start together are spread.
func (n *Node) place(s *slot, h journal.Holding, chosenByPeer bool) (*peer, error) {
	n.placing.Lock()
	defer n.placing.Unlock()
	if p := n.roster.Load().byID[s.placedOn(h)]; p != nil && n.mayHost(p, s.site) {
		return p, nil
	}
	hosts := n.hosts(s.site, h.Node != "")
	if len(hosts) == 0 {
		return nil, cmp.Or(n.Ready(), ErrNoNode)
	}
	best := hosts[0]
	if self := n.roster.Load().self; chosenByPeer && slices.Contains(hosts, self) && self.load() <= best.load()+placementSlack {
		best = self
	}
	s.charge(best)
	s.placement.Store(&placement{node: best.ID, after: h.Epoch, made: time.Now()})
	return best, nil
}

// charge counts the room as the load of one node, or with nil of none. Hold Node.placing.
func (s *slot) charge(p *peer) {
	if s.charged != nil {
		s.charged.rooms--
	}
	if s.charged = nil; p != nil {
		s.charged = p.acquaintance
		p.rooms++
	}
}

// hosts returns the nodes that may take a room, the best first. Hold Node.placing.
// Ties go by a hash of room and node, so that all nodes break them alike, and each room's differently.
func (n *Node) hosts(site *atlas.Site, takeover bool) []*peer {
	hosts := slices.DeleteFunc(slices.Clone(n.roster.Load().peers), func(p *peer) bool { return !n.mayHost(p, site) })
	lot := func(p *peer) uint64 { return xxhash.Sum64String(string(site.ID) + string(p.ID)) }
	slices.SortFunc(hosts, func(a, b *peer) int {
		if order := cmp.Or(
			falseFirst(takeover && !a.has(steady), takeover && !b.has(steady)),
			falseFirst(a.has(pressed), b.has(pressed)),
			cmp.Compare(a.load(), b.load()),
		); order != 0 {
			return order
		}
		return cmp.Compare(lot(a), lot(b))
	})
	return hosts
}

func (n *Node) mayHost(p *peer, site *atlas.Site) bool {
	switch {
	case len(site.Nodes) > 0 && !slices.Contains(site.Nodes, p.Name):
		return false
	case p.ID == n.id:
		return n.Ready() == nil
	default:
		// One that has missed two renewals is about to lose its rooms.
		return p.lease > journal.LeaseLasts-awayAfter && !p.has(draining|aside) && n.reaches(p)
	}
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}
