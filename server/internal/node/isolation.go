package node

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/mesh"
)

const (
	// missesToCount is how many rounds in a row a peer must be out of reach before the node says so.
	missesToCount = 3
	// verdictsToStepAside gives all nodes' reports of one partition time to arrive.
	verdictsToStepAside = 2
	// hintingNodes is for how many nodes each may report its load in every round. More take turns.
	hintingNodes = 25
)

// keepWatch does, twice a second, all that must go on without the journal.
func (n *Node) keepWatch() {
	heap := newMemory()
	for round := 0; ; round++ {
		n.measure(heap)
		n.pingPeers()
		n.saveThroughPeers()
		if round%(1+len(n.roster.Load().peers)/hintingNodes) == 0 || len(n.unreached()) > 0 {
			n.publish()
		}
		if !pause(n.life, journal.RenewEvery) {
			return
		}
	}
}

// pingPeers also keeps the links warm, so that a first crossing pays for no handshake.
func (n *Node) pingPeers() {
	if n.mesh == nil {
		return
	}
	n.tellPeers(mesh.Message{Topic: topicPing, Body: wire.AppendBool(nil, n.sinceRenewal() < relayAfter)})
	for _, p := range n.roster.Load().peers {
		if p.ID == n.id || !p.live() || p.pinged.Swap(false) && n.reaches(p) {
			p.missed.Store(0)
		} else {
			p.missed.Add(1)
		}
	}
}

func (n *Node) hearPing(from mesh.Node, body []byte) {
	p := n.roster.Load().byNumber[from]
	if p == nil {
		n.refresh()
		return
	}
	in := wire.NewReader(body)
	p.hasJournal.Store(in.Bool())
	p.pinged.Store(true)
}

func (n *Node) unreached() (numbers []mesh.Node) {
	for _, p := range n.roster.Load().peers {
		if p.missed.Load() >= missesToCount {
			numbers = append(numbers, p.number())
		}
	}
	return numbers
}

// judgeIsolation steps aside, or comes back. A node that reaches the journal but not its
// peers keeps its lease, so nobody can take its rooms: it has to give them up itself.
func (n *Node) judgeIsolation() {
	s := &n.condition
	better := n.roster.Load().outranking()
	if s.outranked++; better == nil {
		s.outranked = 0
	}
	cutOff := s.outranked >= verdictsToStepAside
	switch was := s.aside.Swap(cutOff); {
	case cutOff && !was:
		n.Log.Error("this node and another cannot reach each other, so this one gives up its rooms; check --listen, --advertise and that UDP passes",
			"node", n.Name, "address", n.member.Address, "other", better.Name, "its_address", better.Address)
		n.publish()
	case was && !cutOff:
		n.Log.Info("this node takes rooms again", "node", n.Name)
		n.publish()
	}
	if cutOff {
		for _, r := range *n.audience.Load() {
			r.halt(errAbandoned)
		}
	}
}

// outranking returns a live node that is cut off from this one, and has the better claim to stay:
// it misses fewer peers, or as many and is older. Both must say so, which a dead node cannot.
func (r *roster) outranking() *peer {
	for _, number := range r.self.unreached {
		p := r.byNumber[number]
		if p == nil || !p.live() || p.has(draining) || !slices.Contains(p.unreached, r.self.number()) {
			continue
		}
		// Reports are a beat or two old, and a node that was only paused has found its peers again by then.
		if p.missed.Load() < missesToCount {
			continue
		}
		if cmp.Or(cmp.Compare(len(p.unreached), len(r.self.unreached)), cmp.Compare(p.Number, r.self.Number)) < 0 {
			return p
		}
	}
	return nil
}
