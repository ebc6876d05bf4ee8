package host

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
)

// lineGrace is how long a session outlasts the wire to its room. A node that has just
// handed the room or the traveler on may be gone before the next one's claim has come.
const lineGrace = 250 * time.Millisecond

const roomGone = "The server that had your room has gone."

// Line serves a [Session] to its [StandIn] on another node.
type Line struct {
	session *Session
	wire    Wire
	outbox  outbox
	granted uint32 // The hop of its last claim that won.
	settled atomic.Uint32
}

// NewLine returns a line, which has the session only once a room at its other end admits the client.
func NewLine(session *Session, w Wire) *Line {
	return &Line{session: session, wire: w, outbox: make(outbox, maxQueuedNotes)}
}

// Run relays until the session or the wire ends. If the session's room was at the
// other end of that wire, the client is told to connect again.
func (l *Line) Run() {
	s := l.session
	for {
		select {
		case message := <-l.outbox:
			l.wire.Send(message)
		case <-s.done:
			l.wire.Send((&note{kind: noteGoodbye, goodbye: s.goodbye}).encode())
			return
		case <-l.wire.Done():
			l.lost()
			return
		}
	}
}

func (l *Line) lost() {
	s := l.session
	if s.route.line.Load() == l {
		select {
		case <-time.After(lineGrace):
		case <-s.done:
		}
	}
	if s.route.line.Load() == l {
		s.Close(roomGone, true)
	}
	s.giveBack(l, nil)
}

// Receive takes the stand-in's messages, from one goroutine. It never waits.
func (l *Line) Receive(message []byte) error {
	n, err := readNote(message)
	if err != nil {
		return err
	}
	switch s := l.session; n.kind {
	case noteClaim:
		l.claim(&n)
	case noteFrame:
		if n.hop == 0 || n.hop == l.granted {
			s.queue(frame{hop: n.hop, lead: n.lead, data: n.data, line: l})
		} else {
			l.settle()
		}
	case noteUnread:
		s.giveBack(l, n.said)
	case noteGoodbye:
		if hop := s.hop.Load(); n.hop == 0 || n.hop > hop || n.hop == hop && hop == l.granted {
			s.end(n.goodbye)
		}
	default:
		return errMisdirected
	}
	return nil
}

func (l *Line) claim(n *note) {
	switch s := l.session; {
	case n.version != protocol.Version:
		s.Close(fmt.Sprintf("Your room's server speaks protocol %d, and this one %d.", n.version, protocol.Version), true)
	case s.follow(n.hop, n.since, l):
		l.granted = n.hop
		select {
		case <-l.wire.Done(): // The claim was still being read, and Run may be over.
			s.Close(roomGone, true)
		default:
		}
	default:
		l.outbox.add(s, note{kind: noteOutbid, hop: s.hop.Load()})
	}
}

// settle counts a frame that has been written or dropped.
func (l *Line) settle() {
	if l.settled.Add(1)%creditFrames == 0 {
		l.outbox.add(l.session, note{kind: noteCredit})
	}
}

// ReceiveDatagram takes the stand-in's snapshots.
func (l *Line) ReceiveDatagram(data []byte) {
	s := l.session
	if s.route.line.Load() != l || len(data) > protocol.MaxSnapshot {
		return
	}
	switch snapshot := s.blank(); {
	case snapshot == nil:
	case s.eager.Load() == nil:
		s.post(append(snapshot, data...))
	default:
		s.sendOrPost(append(snapshot, data...))
	}
}
