package headless

import (
	"time"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/netcode"
)

type pipes struct {
	streamUp, streamDown, up, down *lossy.Pipe
}

func pipesOf(l Link, connection uint64) *pipes {
	seed := l.Seed<<32 | connection<<2
	pipe := func(reliable bool) *lossy.Pipe {
		p := lossy.NewPipe(lossy.Conditions{Delay: l.Delay, Jitter: l.Jitter, Loss: l.Loss}, seed)
		p.Reliable, seed = reliable, seed+1
		return p
	}
	return &pipes{streamUp: pipe(true), streamDown: pipe(true), up: pipe(false), down: pipe(false)}
}

// connection is a client's netcode.Link. Its hello goes unanswered: the traveler is named by whoever connects the client.
type connection struct {
	session *host.Session
	client  *netcode.Client
	pipes   *pipes // Nil on a perfect link.
	now     time.Duration
}

func (c *connection) SendStream(data []byte) {
	if c.pipes == nil {
		c.session.ReceiveStream(data)
	} else {
		c.pipes.streamUp.Send(data, c.now)
	}
}

func (c *connection) SendDatagram(data []byte) {
	if c.pipes == nil {
		c.session.Receive(data)
	} else {
		c.pipes.up.Send(data, c.now)
	}
}

// serve runs the client after a tick, and gives the session what will have arrived by the next.
func (c *connection) serve(now time.Duration) {
	c.now = now
	receive := func(snapshot []byte) { c.client.ReceiveDatagram(snapshot, now) }
	p := c.pipes
	if p == nil {
		c.session.Flush(c.client.ReceiveStream, receive)
		c.client.Update(now)
		return
	}
	c.session.Flush(func(data []byte) { p.streamDown.Send(data, now) }, func(data []byte) { p.down.Send(data, now) })
	p.streamDown.Deliver(now, c.client.ReceiveStream)
	p.down.Deliver(now, receive)
	c.client.Update(now)
	p.streamUp.Deliver(now+tickLength, func(data []byte) { c.session.ReceiveStream(data) })
	p.up.Deliver(now+tickLength, c.session.Receive)
}
