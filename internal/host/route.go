package host

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/wayfare/wayfare/internal/protocol"
)

// outbid is set in a stand-in's hop while the room with that hop is on another node.
const outbid = 1 << 31

// noReplay is the "since" of a room that wants none of the inputs that another room has had.
const noReplay = math.MaxUint64

// route takes what a client says to the node that has its room. Within a node the next room
// finds in the session's queues whatever the last did not take. Between nodes, inputs are
// sent again, as their numbers make repeats harmless, and commands are fetched back first.
type route struct {
	line atomic.Pointer[Line] // Nil while the room is on this node. It changes under lock.

	lock   sync.Mutex // Never held while anything waits.
	lent   bool       // Commands have been sent along line.
	debtor *Line      // It is about to give back the commands that its room did not take.
	held   []Command  // Those that wait for the debtor's.
	recent *recentInputs
}

// recentInputs are the last that were sent along a line.
type recentInputs struct {
	ring    [maxQueuedInputs]protocol.Inputs
	count   int
	encoded []byte
}

// follow gives the session to the room that asks with a higher hop than any before, and has
// the inputs up to since. When a crossing is aborted both rooms may ask, and this decides.
func (s *Session) follow(hop uint32, since uint64, by *Line) bool {
	r := &s.route
	r.lock.Lock()
	defer r.lock.Unlock()
	if s.hop.Load()&^outbid >= hop || s.closed.Load() {
		return false
	}
	s.since.Store(since)
	s.hop.Store(hop)
	if last := r.line.Load(); last != by {
		s.reroute(last, by, since)
	}
	return true
}

// concede tells a stand-in that a room on another node has the session, unless one here has since asked for it.
func (s *Session) concede(hop uint32) {
	s.route.lock.Lock()
	defer s.route.lock.Unlock()
	if s.hop.Load()&^outbid <= hop {
		s.hop.Store(hop | outbid)
		takeAll(s.inputs, func(protocol.Inputs) {})
	}
}

func (s *Session) reroute(from, to *Line, since uint64) {
	r := &s.route
	if r.recent == nil {
		r.recent = new(recentInputs)
	}
	if from == nil {
		r.line.Store(to)
		takeAll(s.inputs, func(packet protocol.Inputs) { r.recent.send(to, &packet) })
		takeAll(s.commands, s.pass)
		return
	}
	r.recent.replay(since, func(packet *protocol.Inputs) {
		if to == nil {
			s.queueInputs(packet)
		} else {
			r.recent.write(to, packet)
		}
	})
	r.line.Store(to) // Only now, or a newer input could overtake those, and they would be ignored.
	from.outbox.add(s, note{kind: noteOutbid, hop: s.hop.Load()})
	if r.lent {
		r.lent, r.debtor = false, from
		from.outbox.add(s, note{kind: noteReclaim})
	}
}

// divert sends inputs along the session's line, if it has one.
func (s *Session) divert(packet *protocol.Inputs) bool {
	r := &s.route
	r.lock.Lock()
	defer r.lock.Unlock()
	line := r.line.Load()
	if line != nil {
		r.recent.send(line, packet)
	}
	return line != nil
}

// pass sends a command on its way, under the route's lock.
func (s *Session) pass(command Command) {
	r := &s.route
	switch line := r.line.Load(); {
	case r.debtor != nil && len(r.held) == maxQueuedCommands:
		s.fault(flooding)
	case r.debtor != nil:
		r.held = append(r.held, command)
	case line != nil:
		r.lent = true
		line.outbox.add(s, note{kind: noteSaid, said: []protocol.Message{command}})
	default:
		select {
		case s.commands <- command:
		default:
			s.fault(flooding)
		}
	}
}

// giveBack passes on the commands that a line's room did not take, and then those that waited for them.
func (s *Session) giveBack(from *Line, unread []protocol.Message) {
	r := &s.route
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.debtor != from {
		return
	}
	held := r.held
	r.debtor, r.held = nil, nil
	for _, m := range unread {
		if command, ok := m.(Command); ok {
			s.pass(command)
		}
	}
	for _, command := range held {
		s.pass(command)
	}
}

func (i *recentInputs) send(to *Line, packet *protocol.Inputs) {
	i.ring[i.count%len(i.ring)] = *packet
	i.count++
	i.write(to, packet)
}

func (i *recentInputs) write(to *Line, packet *protocol.Inputs) {
	i.encoded = packet.Append(i.encoded[:0])
	to.wire.SendDatagram(i.encoded)
}

func (i *recentInputs) replay(since uint64, take func(*protocol.Inputs)) {
	for n := max(0, i.count-len(i.ring)); n < i.count; n++ {
		if packet := &i.ring[n%len(i.ring)]; packet.Newest > since {
			take(packet)
		}
	}
}

// takeAll takes what waits in a queue that a room may be reading too.
func takeAll[T any](queue <-chan T, take func(T)) {
	for range len(queue) {
		select {
		case next := <-queue:
			take(next)
		default:
		}
	}
}
