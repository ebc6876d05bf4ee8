package bots

import (
	"math"
	"time"

	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/netcode"
)

// badLink delays and loses what passes between a client and its real link. With
// perfect conditions, everything is due as soon as it is sent.
type badLink struct {
	link netcode.Link
	now  func() time.Duration

	streamOut, datagramsOut, streamIn, datagramsIn *lossy.Pipe
	sent                                           int // Datagrams, lost or not.
}

func newBadLink(link netcode.Link, kind transport.Kind, conditions lossy.Conditions, seed uint64, now func() time.Duration) *badLink {
	pipe := func(number uint64, reliable bool) *lossy.Pipe {
		p := lossy.NewPipe(conditions, seed<<2|number)
		p.Reliable = reliable
		return p
	}
	overTCP := kind == transport.WebSocket
	return &badLink{
		link: link, now: now,
		streamOut: pipe(0, true), datagramsOut: pipe(1, overTCP), streamIn: pipe(2, true), datagramsIn: pipe(3, overTCP),
	}
}

func (l *badLink) SendStream(data []byte) { l.streamOut.Send(data, l.now()) }

func (l *badLink) SendDatagram(data []byte) {
	l.sent++
	l.datagramsOut.Send(data, l.now())
}

// deliver passes on what is due, both ways, and returns how long it is until more will be.
func (l *badLink) deliver(stream, datagram func([]byte)) time.Duration {
	now, next := l.now(), time.Duration(math.MaxInt64)
	l.streamIn.Deliver(now, stream)
	l.datagramsIn.Deliver(now, datagram)
	l.streamOut.Deliver(l.now(), l.link.SendStream)
	l.datagramsOut.Deliver(l.now(), l.link.SendDatagram)
	for _, pipe := range [...]*lossy.Pipe{l.streamIn, l.datagramsIn, l.streamOut, l.datagramsOut} {
		if due, ok := pipe.Next(); ok {
			next = min(next, due)
		}
	}
	return next - l.now()
}
