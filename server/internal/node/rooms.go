package node

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/crossing"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/window"
)

// maxHops is how often a message or an ask is passed from node to node. The last
// node tries to acquire the room, and so has the journal settle where it is.
const maxHops = 3

// Send implements room.Network. It starts the room if need be.
func (n *Node) Send(to journal.RoomID, message []byte) { n.deliver(to, message, 0) }

func (n *Node) deliver(to journal.RoomID, message []byte, hops int) {
	r, p, err := n.route(to, hops, !window.Owns(message))
	switch {
	case err != nil:
		n.refuse(to, message, err)
	case p != nil:
		n.mesh.Send(p.number(), mesh.Message{Topic: topicDeliver + mesh.Topic(hops), Label: string(to), Body: message})
	default:
		select {
		case r.messages <- message:
		default: // The sender says it again.
		}
	}
}

// refuse answers a message for a room that cannot run.
func (n *Node) refuse(to journal.RoomID, message []byte, cause error) {
	if !errors.Is(cause, ErrNoSuchRoom) && !errors.Is(cause, ErrUnstartable) {
		cause = fmt.Errorf("%w: %w", crossing.ErrBusy, cause)
	}
	if refusal := crossing.RefusalOf(message, to, cause); refusal != nil {
		n.Send(refusal.To, refusal.Message)
	}
}

// route returns a room's runner here, or the peer to try next. For a room that is running it takes no lock.
// One that is only to be looked at, and not wanted by players, starts only if the region has a slot to spare.
func (n *Node) route(id journal.RoomID, hops int, wanted bool) (*runner, *peer, error) {
	s := n.running[id]
	if s == nil {
		return nil, nil, fmt.Errorf("%w: %s", ErrNoSuchRoom, id)
	}
	r := s.Load()
	if r == nil {
		p, err := n.nextHop(s, hops, wanted)
		if err != nil || p.ID != n.id {
			return nil, p, err
		}
		if r, err = n.start(s, wanted); err != nil {
			return nil, nil, err
		}
	}
	if wanted && !r.tenure.wanted.Load() {
		r.tenure.wanted.Store(true)
	}
	return r, nil, nil
}

func (n *Node) nextHop(s *slot, hops int, wanted bool) (*peer, error) {
	listed, h := n.roster.Load(), s.holder()
	switch p := listed.byID[h.Node]; {
	case hops >= maxHops && n.mayHost(listed.self, s.site):
		return listed.self, nil
	case hops >= maxHops:
		return nil, errElsewhere
	case p != nil && p != listed.self && !p.dead && n.mesh != nil:
		return p, nil
	case n.journalAway():
		return nil, ErrNoJournal
	case !wanted && h.Node == "" && n.MaxActiveRooms > 0 && listed.active >= n.MaxActiveRooms:
		return nil, errNoSpareSlot
	default:
		return n.place(s, h, hops > 0)
	}
}

func (n *Node) start(s *slot, wanted bool) (*runner, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if r := s.Load(); r != nil {
		return r, nil
	}
	return n.launch(s, func(r *runner) { r.tenure.wanted.Store(wanted) })
}

// launch starts a runner in an empty slot. Hold mu.
func (n *Node) launch(s *slot, prepare func(*runner)) (*runner, error) {
	if err := n.Ready(); err != nil {
		return nil, err
	}
	r := newRunner(n, s.site)
	prepare(r)
	s.Store(r)
	n.audience.Store(new(append(slices.Clone(*n.audience.Load()), r)))
	n.workers.Go(func() {
		r.cause = r.run()
		r.giveUp(r.cause)
		n.mu.Lock()
		s.Store(nil)
		n.audience.Store(new(slices.DeleteFunc(slices.Clone(*n.audience.Load()), func(other *runner) bool { return other == r })))
		n.mu.Unlock()
		close(r.ended)
		r.passOnMessages()
	})
	return r, nil
}

// passOnMessages deals with those that a runner that has ended did not hear.
func (r *runner) passOnMessages() {
	for len(r.messages) > 0 {
		switch message := <-r.messages; {
		case errors.Is(r.cause, errParked), errors.Is(r.cause, errNoSpareSlot): // The sender says it again.
		case isElsewhere(r.cause):
			r.node.passOn(r.site.ID, message)
		default:
			r.node.refuse(r.site.ID, message, r.cause)
		}
	}
}

// passOn sends a message after a room that is known to be on a peer. It never starts one, so it cannot loop.
func (n *Node) passOn(id journal.RoomID, message []byte) {
	if p := n.roster.Load().byID[n.running[id].holder().Node]; p != nil && p.ID != n.id && n.mesh != nil {
		n.mesh.Send(p.number(), mesh.Message{Topic: topicDeliver, Label: string(id), Body: message})
	}
}
