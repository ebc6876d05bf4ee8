package host

// A session whose room is on another node is in two parts: a [Line] beside its connection,
// and a [StandIn] beside the room. Their datagrams are the client's own. Each of their
// messages is a kind and its fields:
//
//	to the line      claim    version, hop, since   a room has admitted the client
//	                 frame    hop, lead, data       for the client
//	                 unread   commands              the answer to a reclaim
//	to the stand-in  said     a command or a doubt  from the client
//	                 outbid   hop                   the session is another node's room's
//	                 reclaim                        send back the commands that no room took
//	                 credit                         creditFrames more have gone to the client
//	either way       goodbye  hop, reason, retry    hop is 0, or that of the only room that may say it

import (
	"errors"
	"math"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// maxFramesInFlight is how many of a stand-in's frames may be on their way to the client. The
	// rest wait in the stand-in, where the room sees them and holds back, as for any slow client.
	maxFramesInFlight, creditFrames = 24, 8
	// maxQueuedNotes is how many messages wait for a wire: several times the commands that may.
	maxQueuedNotes = 4 * maxQueuedCommands
)

// Wire joins a [Line] to its [StandIn].
type Wire interface {
	// Send may wait, and keeps the message. Messages arrive in order until Done is closed.
	Send(message []byte)
	// SendDatagram must neither wait nor keep the data.
	SendDatagram(data []byte)
	Done() <-chan struct{}
}

type noteKind uint8

const (
	noteClaim noteKind = iota
	noteFrame
	noteUnread
	noteGoodbye
	noteSaid
	noteOutbid
	noteReclaim
	noteCredit
)

var errMisdirected = errors.New("the message is of an unknown kind, or for the other end")

// note is one message on a wire. Its kind says which other fields it has.
type note struct {
	kind    noteKind
	hop     uint32
	version uint64
	since   uint64 // The newest input that the claiming room has.
	lead    byte
	data    []byte
	said    []protocol.Message
	goodbye protocol.Goodbye
}

func (n *note) encode() []byte {
	const usualHead = 16
	b := wire.AppendUint(append(make([]byte, 0, usualHead+len(n.data)), byte(n.kind)), uint64(n.hop))
	switch n.kind {
	case noteClaim:
		b = wire.AppendUint(wire.AppendUint(b, n.version), n.since)
	case noteFrame:
		b = append(append(b, n.lead), n.data...)
	case noteGoodbye:
		b = wire.AppendBool(wire.AppendBytes(b, n.goodbye.Reason), n.goodbye.Retry)
	case noteSaid, noteUnread:
		for _, m := range n.said {
			b = append(b, protocol.Frame(m)...)
		}
	}
	return b
}

func readNote(data []byte) (n note, err error) {
	r := wire.NewReader(data)
	n.kind, n.hop = noteKind(r.Byte()), uint32(r.UintUpTo(math.MaxInt32))
	switch n.kind {
	case noteClaim:
		n.version, n.since = r.Uint(), r.Uint()
	case noteFrame:
		n.lead = r.Byte()
		n.data = r.Take(r.Len())
	case noteGoodbye:
		n.goodbye = protocol.Goodbye{Reason: r.Text(), Retry: r.Bool()}
	case noteSaid, noteUnread:
		for rest := r.Take(r.Len()); len(rest) > 0; {
			var m protocol.Message
			if m, rest, err = protocol.NextMessage(rest, protocol.MaxClientFrame); m == nil || err != nil {
				return n, errors.Join(wire.ErrShort, err)
			}
			n.said = append(n.said, m)
		}
	}
	return n, r.Finish()
}

// outbox holds the notes of those who may not wait, for the goroutine that has the wire.
type outbox chan []byte

func (o outbox) add(s *Session, n note) {
	select {
	case o <- n.encode():
	default:
		s.Close(tooSlow, true)
	}
}
