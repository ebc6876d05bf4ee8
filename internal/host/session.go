package host

import (
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/protocol"
)

const (
	// maxQueuedInputs is how many datagrams wait for the tick: all that a link
	// gives at once after it has stalled for half a second.
	maxQueuedInputs = 16
	// maxQueuedFrames is how many control messages a client may be behind.
	maxQueuedFrames = 64
)

const tooSlow = "The connection is too slow."

type frame struct {
	hop  uint32 // 0 for a frame that belongs to no room.
	data []byte
	// lead, if set, makes it a datagram, and is its first byte. data is then shared.
	lead byte
	beat bool  // data goes back to the session once written.
	line *Line // The one by which it came, if any.
}

// Options are what a session needs to know of its server.
type Options struct {
	// Build names the browser bundle that it serves. A page that runs another is told to reload.
	Build string
	// Tolerates, if set, reports whether a page of another build may play all the same.
	Tolerates func(build string) bool
	// Rules are its game's. A client that has others is turned away.
	Rules *rules.Rules
	// Log hears why a client was turned away. It may be nil.
	Log *slog.Logger
}

// Session is one connection's queues. It is safe for concurrent use.
type Session struct {
	options Options
	unread  []byte
	greeted bool

	inputs   chan protocol.Inputs
	doubts   chan protocol.Doubt
	commands chan Command
	frames   chan frame
	// A snapshot waits in mailbox until it is sent or a newer one replaces it.
	mailbox, spare chan []byte
	spareBeat      chan []byte
	eager          atomic.Pointer[eagerConn] // Nil unless the connection is one.

	hop     atomic.Uint32
	glimpse []byte // The one being written.
	written uint32 // The highest hop whose frames have gone out.

	meter meter
	route route
	since atomic.Uint64 // The newest input that the room with that hop had, for a stand-in's claim.

	closing  sync.Once
	closed   atomic.Bool
	done     chan struct{}
	goodbye  protocol.Goodbye
	closedBy uint32 // The hop of the room that said it, or 0.
}

// NewSession returns a Session that no room has yet.
func NewSession(options Options) *Session {
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	s := &Session{
		options:   options,
		doubts:    make(chan protocol.Doubt, 1),
		commands:  make(chan Command, maxQueuedCommands),
		spareBeat: make(chan []byte, 1),
		inputs:    make(chan protocol.Inputs, maxQueuedInputs),
		frames:    make(chan frame, maxQueuedFrames),
		mailbox:   make(chan []byte, 1),
		spare:     make(chan []byte, 2),
		done:      make(chan struct{}),
	}
	for range cap(s.spare) {
		s.spare <- make([]byte, 0, protocol.MaxSnapshot)
	}
	s.spareBeat <- make([]byte, 0, heartbeatBytes)
	return s
}

// Close ends the session. The client is told the first reason given, and
// whether connecting again may help.
func (s *Session) Close(reason string, retry bool) {
	s.end(protocol.Goodbye{Reason: reason, Retry: retry})
}

// fault closes the session for something that the client sent.
func (s *Session) fault(cause string) {
	if !s.closed.Load() {
		s.options.Log.Info("closed a connection", "cause", cause)
	}
	s.Close("The server cannot read this client: "+cause+".", false)
}

func (s *Session) end(goodbye protocol.Goodbye) { s.endBy(0, goodbye) }

func (s *Session) endBy(hop uint32, goodbye protocol.Goodbye) {
	s.closing.Do(func() {
		s.goodbye, s.closedBy = goodbye, hop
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
		s.fault(err.Error())
		return
	}
	if s.route.line.Load() == nil || !s.divert(&packet) {
		s.queueInputs(&packet)
	}
}

func (s *Session) queueInputs(packet *protocol.Inputs) {
	select {
	case s.inputs <- *packet:
	default:
	}
}

// Flush hands over all that waits for the client, for an owner that has no
// connection to [Session.Serve]. Neither function may keep its argument.
func (s *Session) Flush(stream, datagram func([]byte)) {
	for len(s.frames) > 0 {
		s.deliver(<-s.frames, stream, datagram)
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

// deliver writes f, unless it is from a room that the client has been told to leave.
func (s *Session) deliver(f frame, stream, datagram func([]byte)) {
	switch s.written = max(s.written, f.hop); {
	case f.hop != 0 && f.hop != s.written:
	case f.lead != 0:
		s.glimpse = append(append(s.glimpse[:0], f.lead), f.data...)
		datagram(s.glimpse)
	default:
		stream(f.data)
	}
	if f.beat {
		s.spareBeat <- f.data
	}
	if f.line != nil {
		f.line.settle()
	}
}

// sendHeartbeat skips a heartbeat if the last is still on its way.
func (s *Session) sendHeartbeat(hop uint32, beat *protocol.Heartbeat) {
	select {
	case buffer := <-s.spareBeat:
		s.queue(frame{hop: hop, data: beat.AppendFrame(buffer[:0]), beat: true})
	default:
	}
}

func (s *Session) send(hop uint32, m protocol.Message) {
	s.queue(frame{hop: hop, data: protocol.Frame(m)})
}

func (s *Session) queue(f frame) {
	select {
	case s.frames <- f:
	default:
		s.Close(tooSlow, true)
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
