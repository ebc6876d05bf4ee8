package node

import (
	"context"
	"time"

	"github.com/wayfare/wayfare/journal"
)

const (
	// forgetAfter is how long a dead node stays listed. Rooms that nobody has reopened by then are parked.
	forgetAfter = 30 * time.Second
	tidyEvery   = 2 * time.Second
	// pruneEvery is how often each node looks for what the dead have left.
	pruneEvery = 10 * time.Second
)

// reopenOrphans has the rooms of nodes that have just died started again. Every node does this,
// and each starts only those that fall to itself. If two try for one, the journal decides.
func (n *Node) reopenOrphans() {
	listed := n.roster.Load()
	if !listed.mourns() {
		return
	}
	for _, site := range n.Atlas.Sites { // In the same order on every node.
		s := n.running[site.ID]
		h := s.holder()
		if p := listed.byID[h.Node]; p == nil || !p.dead || !p.witnessed || s.Load() != nil {
			continue
		}
		if p, err := n.place(s, h, false); err == nil && p.ID == n.id {
			_, _ = n.start(s, false) // It fails only if the node is no longer ready, and then another places it.
		}
	}
}

func (r *roster) mourns() bool {
	for _, p := range r.peers {
		if p.dead && p.witnessed {
			return true
		}
	}
	return false
}

// isLeftBehind reports whether a room's node died before this one started. Such rooms reopen
// only when they are wanted, or the first node up after a blackout would take them all.
func (n *Node) isLeftBehind(h journal.Holding) bool {
	p := n.roster.Load().byID[h.Node]
	return p != nil && p.dead && !p.witnessed
}

// keepTidy clears from the directory what failures leave in it.
func (n *Node) keepTidy() {
	var stranded map[journal.Fence]bool
	for pruned := time.Now(); pause(n.life, tidyEvery); {
		if n.journalAway() {
			continue
		}
		stranded = n.parkStranded(stranded)
		if time.Since(pruned) >= pruneEvery {
			pruned = time.Now()
			n.prune()
		}
	}
}

// parkStranded releases the rooms that this node holds without running them, as after a release or an
// acquisition whose answer was lost. It does so for those that were so last time too, and returns them all.
func (n *Node) parkStranded(before map[journal.Fence]bool) map[journal.Fence]bool {
	stranded := map[journal.Fence]bool{}
	for _, s := range n.running {
		if h := s.holder(); h.Node == n.id && s.Load() == nil {
			if stranded[h.Fence] = true; before[h.Fence] && n.life.Err() == nil {
				n.park(n.life, h.Fence)
			}
		}
	}
	return stranded
}

func (n *Node) prune() {
	ctx, cancel := context.WithTimeout(n.life, journalTimeout)
	defer cancel()
	if err := n.Journal.Prune(ctx, n.member.Region, forgetAfter); err != nil && n.life.Err() == nil {
		n.Log.Warn("cannot prune the directory", "error", err)
	}
}
