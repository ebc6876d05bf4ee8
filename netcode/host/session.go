// Package host is the server's half of the netcode. A [Session] holds the
// queues between one connection and whichever room has its traveler, a
// [Viewer] is that room's record of the client, and a [Broadcaster] makes the
// snapshots of all the room's viewers.
//
// Nothing that a room calls here ever waits for a client.
package host

import (
	"sync"
	"sync/atomic"

	"github.com/wayfare/wayfare/netcode/internal/protocol"
)

const (
	// maxQueuedInputs is how many datagrams wait for the tick. Each repeats its
	// forerunners, so those dropped beyond it are hardly missed.
	maxQueuedInputs = 4
	// maxQueuedFrames is how many control messages a client may be behind.
	maxQueuedFrames = 64
)

type frame struct {
	hop  uint32 // 0 for a frame that belongs to no room.
	data []byte
}

// Session is one connection's queues. It is safe for concurrent use.
type Session struct {
	inputs chan protocol.Inputs
	frames chan frame
	// A snapshot waits in mailbox until it is sent or a newer one replaces it.
	mailbox, spare chan []byte

	hop     atomic.Uint32
	written uint32 // The highest hop whose frames have gone out.

	closing sync.Once
	closed  atomic.Bool
	done    chan struct{}
	goodbye protocol.Goodbye
}

// NewSession returns a Session that no room has yet.
func NewSession() *Session {
	s := &Session{
		inputs:  make(chan protocol.Inputs, maxQueuedInputs),
		frames:  make(chan frame, maxQueuedFrames),
		mailbox: make(chan []byte, 1),
		spare:   make(chan []byte, 2),
		done:    make(chan struct{}),
	}
	for range cap(s.spare) {
		s.spare <- make([]byte, 0, protocol.MaxSnapshot)
	}
	return s
}

// Welcome gives a new guest their credential.
func (s *Session) Welcome(credential string) { s.send(0, protocol.Welcome{Credential: credential}) }

// Close ends the session. The client is told the first reason given, and
// whether connecting again may help.
func (s *Session) Close(reason string, retry bool) {
	s.closing.Do(func() {
		s.goodbye = protocol.Goodbye{Reason: reason, Retry: retry}
		s.closed.Store(true)
		close(s.done)
	})
}

// Done is closed when the session is.
func (s *Session) Done() <-chan struct{} { return s.done }

// Receive takes a datagram from the client. A malformed one closes the session.
func (s *Session) Receive(datagram []byte) {
	var packet protocol.Inputs
	if err := packet.Read(datagram); err != nil {
		s.Close(err.Error(), false)
		return
	}
	select {
	case s.inputs <- packet:
	default:
	}
}

// Flush hands over all that waits for the client, for an owner that has no
// connection to [Session.Serve]. Neither function may keep its argument.
func (s *Session) Flush(stream, datagram func([]byte)) {
	for len(s.frames) > 0 {
		if f := <-s.frames; s.current(f) {
			stream(f.data)
		}
	}
	if len(s.mailbox) > 0 {
		snapshot := <-s.mailbox
		datagram(snapshot)
		s.spare <- snapshot
	}
	if s.closed.Load() {
		stream(protocol.Frame(s.goodbye))
	}
}

// follow gives the session to the room that asks with a higher hop than any
// before. When a crossing is aborted both rooms may ask, and this decides.
func (s *Session) follow(hop uint32) bool {
	for {
		before := s.hop.Load()
		if before >= hop || s.closed.Load() {
			return false
		}
		if s.hop.CompareAndSwap(before, hop) {
			return true
		}
	}
}

// current reports whether f may still be written: the client must hear nothing
// from a room once it has been told to enter the next.
func (s *Session) current(f frame) bool {
	s.written = max(s.written, f.hop)
	return f.hop == 0 || f.hop == s.written
}

func (s *Session) send(hop uint32, m protocol.Message) {
	select {
	case s.frames <- frame{hop, protocol.Frame(m)}:
	default:
		s.Close("The connection is too slow.", true)
	}
}

// blank returns an empty snapshot buffer, for post, or nil if all are in use.
func (s *Session) blank() []byte {
	select {
	case stale := <-s.mailbox:
		return stale[:0]
	default:
	}
	select {
	case buffer := <-s.spare:
		return buffer[:0]
	default:
		return nil
	}
}

func (s *Session) post(snapshot []byte) {
	select {
	case s.mailbox <- snapshot:
	default:
		s.spare <- snapshot // Has room for every buffer there is.
	}
}
