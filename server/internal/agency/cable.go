package agency

import (
	"bytes"
	"net"
	"sync"
)

// cableLength is how many messages wait each way: about two seconds of datagrams.
const cableLength = 64

// cable is a connection in memory. It is a host.Conn, and its plug is the client's end.
type cable struct {
	streamUp, datagramsUp, streamDown, datagramsDown chan []byte

	unread  []byte
	closed  chan struct{}
	closing sync.Once
}

func newCable() *cable {
	queue := func() chan []byte { return make(chan []byte, cableLength) }
	return &cable{streamUp: queue(), datagramsUp: queue(), streamDown: queue(), datagramsDown: queue(), closed: make(chan struct{})}
}

func (c *cable) Read(p []byte) (n int, err error) {
	if len(c.unread) == 0 {
		c.unread, err = c.take(c.streamUp)
	}
	n = copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, err
}

func (c *cable) Write(p []byte) (int, error)      { return len(p), c.put(c.streamDown, p) }
func (c *cable) SendDatagram(data []byte) error   { return c.put(c.datagramsDown, data) }
func (c *cable) ReceiveDatagram() ([]byte, error) { return c.take(c.datagramsUp) }

func (c *cable) Close() error {
	c.hangUp()
	return nil
}

func (c *cable) hangUp() { c.closing.Do(func() { close(c.closed) }) }

func (c *cable) take(from chan []byte) ([]byte, error) {
	select {
	case data := <-from:
		return data, nil
	case <-c.closed:
		return nil, net.ErrClosed
	}
}

func (c *cable) put(to chan []byte, data []byte) error {
	select {
	case to <- bytes.Clone(data):
		return nil
	case <-c.closed:
		return net.ErrClosed
	}
}

// plug is a netcode.Link, which never blocks.
type plug struct{ cable *cable }

func (p plug) SendStream(data []byte) {
	select {
	case p.cable.streamUp <- bytes.Clone(data):
	default:
		p.cable.hangUp() // A stream cannot have a hole.
	}
}

func (p plug) SendDatagram(data []byte) {
	select {
	case p.cable.datagramsUp <- bytes.Clone(data):
	default:
	}
}
