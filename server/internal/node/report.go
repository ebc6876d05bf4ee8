package node

import (
	"bytes"
	"math"
	"sync"
	"sync/atomic"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/mesh"
)

// A report is what a node says of itself in the directory. All numbers are varints.
//
//	flags, seats, a count and the numbers of the peers that it cannot reach,
//	a count and for each room: its id (bytes), seats, flags

// flags are the conditions of a node or a room.
type flags uint64

const (
	pressed  flags = 1 << iota // Of either.
	draining                   // Of a node.
	aside                      // Of a node: it has stepped aside.
	steady                     // Of a node: it may take over from the dead.
	vacant                     // Of a room: it can be parked.
	watched                    // Of a room: a window looks into it.
)

func (f flags) has(some flags) bool { return f&some != 0 }

func (f flags) when(so bool) flags {
	if so {
		return f
	}
	return 0
}

type report struct {
	flags
	seats     int
	unreached []mesh.Node
}

// hint is what a node last said of one of its rooms.
type hint struct {
	flags
	seats int
	node  journal.NodeID
}

// condition is this node's own state.
type condition struct {
	draining, aside atomic.Bool
	pressure        latch
	outranked       int // For how many surveys in a row. Only keepLease uses it.
	publishing      sync.Mutex
}

// hintOf returns the zero hint for a room of which its present node has said nothing.
func (n *Node) hintOf(s *slot) hint {
	if r := s.Load(); r != nil && r.tenure.epoch.Load() != 0 {
		return r.hint()
	}
	if said := s.hint.Load(); said != nil && said.node == s.holder().Node {
		return *said
	}
	return hint{}
}

func (r *runner) hint() hint {
	g := r.gauge()
	return hint{flags: pressed.when(r.tenure.pressure.on.Load()) | vacant.when(g.Vacant) | watched.when(g.Watched), seats: g.Seats}
}

func (n *Node) ownFlags() flags {
	s := &n.condition
	return pressed.when(s.pressure.on.Load()) | draining.when(s.draining.Load()) | aside.when(s.aside.Load()) | steady.when(n.Journal.Steady())
}

// publish leaves a report for the next renewal, and hurries that if it is about more than load.
func (n *Node) publish() {
	n.condition.publishing.Lock()
	defer n.condition.publishing.Unlock()
	var rooms []byte
	runners, seats := *n.audience.Load(), 0
	for _, r := range runners {
		h := r.hint()
		rooms = wire.AppendUint(wire.AppendUint(wire.AppendBytes(rooms, r.site.ID), uint64(h.seats)), uint64(h.flags))
		seats += h.seats
	}
	own, unreached := n.ownFlags(), n.unreached()
	data := wire.AppendUint(wire.AppendUint(wire.AppendUint(nil, uint64(own)), uint64(seats)), uint64(len(unreached)))
	for _, number := range unreached {
		data = wire.AppendUint(data, uint64(number))
	}
	if len(data)+len(rooms) < journal.MaxReportBytes-8 {
		data = append(wire.AppendUint(data, uint64(len(runners))), rooms...)
	} else {
		data = wire.AppendUint(data, 0) // They are only hints.
	}
	if last := n.lease.report.Load(); last == nil || !bytes.Equal(*last, data) {
		n.lease.report.Store(&data)
		if self := n.roster.Load().self; own != self.flags || len(unreached) != len(self.unreached) {
			n.refresh()
		}
	}
}

// readReport fills in a peer, and the hints of its rooms.
func (n *Node) readReport(p *peer, data []byte) {
	in := wire.NewReader(data)
	said := report{flags: flags(in.Uint()), seats: int(in.UintUpTo(math.MaxInt32))}
	for range in.Count() {
		said.unreached = append(said.unreached, mesh.Node(in.UintUpTo(math.MaxUint32)))
	}
	for range in.Count() {
		s := n.running[journal.RoomID(in.Bytes())]
		h := hint{seats: int(in.UintUpTo(math.MaxInt32)), flags: flags(in.Uint()), node: p.ID}
		if s == nil || in.Err() != nil {
			continue
		}
		// A dead node's report still lists the rooms that others have taken over.
		if known := s.hint.Load(); known == nil || *known != h && (p.live() || s.holder().Node == p.ID) {
			s.hint.Store(new(h))
		}
	}
	if in.Err() == nil {
		p.report = said
	}
}
