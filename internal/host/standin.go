package host

import (
	"sync/atomic"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
)

// standInIdle is how often a stand-in that no room has is looked at. It ends if it was not asked
// for in between. It cannot end at once, as a room here may be about to take its traveler back.
const standInIdle = 15 * time.Second

// Whether a stand-in has been asked for since it was last looked at.
const (
	wanted = iota
	unwanted
	retired
)

// StandIn is a [Session] for the rooms of one node, whose client is connected to another.
type StandIn struct {
	session  *Session
	outbox   outbox
	use      atomic.Int32
	credits  chan struct{}
	claimed  uint32 // The highest hop that the line has been told of.
	inFlight int
}

// NewStandIn returns a stand-in, which rooms can use before it runs.
func NewStandIn(options Options) *StandIn {
	return &StandIn{session: NewSession(options), outbox: make(outbox, maxQueuedNotes), credits: make(chan struct{}, maxFramesInFlight/creditFrames)}
}

// Session returns what rooms are given, or nil if the stand-in has ended. The real session may not have.
func (p *StandIn) Session() *Session {
	if p.use.CompareAndSwap(unwanted, wanted); p.use.Load() == retired || p.session.closed.Load() {
		return nil
	}
	return p.session
}

// Run relays until the session or the wire ends, or no room has had the session for a while.
func (p *StandIn) Run(w Wire) {
	s := p.session
	s.eager.Store(new(eagerConn(eagerWire{w})))
	idle := time.NewTicker(standInIdle)
	defer idle.Stop()
	for !s.closed.Load() {
		frames := s.frames
		if p.inFlight == maxFramesInFlight {
			frames = nil
		}
		select {
		case f := <-frames:
			p.forward(w, f)
		case <-p.credits:
			p.inFlight -= creditFrames
		case message := <-p.outbox:
			w.Send(message)
		case snapshot := <-s.mailbox: // It was posted before there was a wire.
			w.SendDatagram(snapshot)
			s.spare <- snapshot
		case <-idle.C:
			if p.retire() {
				s.Close("No room has this session.", true)
				return
			}
		case <-w.Done():
			s.Close("The connection ended.", true)
			return
		case <-s.done:
		}
	}
	p.finish(w)
}

func (p *StandIn) retire() bool {
	if hop := p.session.hop.Load(); hop != 0 && hop&outbid == 0 {
		return false
	}
	return !p.use.CompareAndSwap(wanted, unwanted) && p.use.CompareAndSwap(unwanted, retired)
}

// forward sends a frame, after a claim if it is a room's first: its Enter.
func (p *StandIn) forward(w Wire, f frame) {
	s := p.session
	if f.hop > p.claimed {
		p.claimed = f.hop
		w.Send((&note{kind: noteClaim, hop: f.hop, version: protocol.Version, since: s.since.Load()}).encode())
	}
	p.inFlight++
	w.Send((&note{kind: noteFrame, hop: f.hop, lead: f.lead, data: f.data}).encode())
	if f.beat {
		s.spareBeat <- f.data
	}
}

// finish sends all that the line may still want, since a room that is no longer the session's cannot end it.
func (p *StandIn) finish(w Wire) {
	s := p.session
	for len(s.frames) > 0 && p.inFlight < maxFramesInFlight {
		p.forward(w, <-s.frames)
	}
	for len(p.outbox) > 0 {
		w.Send(<-p.outbox)
	}
	w.Send((&note{kind: noteUnread, said: s.takeCommands()}).encode())
	w.Send((&note{kind: noteGoodbye, hop: s.closedBy, goodbye: s.goodbye}).encode())
}

// Receive takes the line's messages, from one goroutine. It never waits.
func (p *StandIn) Receive(message []byte) error {
	n, err := readNote(message)
	if err != nil {
		return err
	}
	switch s := p.session; n.kind {
	case noteSaid:
		for _, m := range n.said {
			p.hear(m)
		}
	case noteOutbid:
		s.concede(n.hop)
	case noteReclaim:
		p.outbox.add(s, note{kind: noteUnread, said: s.takeCommands()})
	case noteCredit:
		select {
		case p.credits <- struct{}{}:
		default: // It is for more than were sent.
		}
	case noteGoodbye:
		s.end(n.goodbye)
	default:
		return errMisdirected
	}
	return nil
}

func (p *StandIn) hear(m protocol.Message) {
	switch m := m.(type) {
	case protocol.Command:
		p.session.queueCommand(m)
	case protocol.Doubt:
		p.session.queueDoubt(m)
	}
}

// ReceiveDatagram takes the line's datagrams.
func (p *StandIn) ReceiveDatagram(data []byte) { p.session.Receive(data) }

// eagerWire lets a room's courier put snapshots straight on a wire.
type eagerWire struct{ Wire }

func (w eagerWire) TrySendDatagram(data []byte) bool {
	w.SendDatagram(data)
	return true
}
