package transport

import "github.com/wayfare/wayfare/internal/protocol"

// plainConn is a TCP connection on Linux, with no TLS above it.
type plainConn interface {
	tryWrite(p []byte) bool
	skim(take func(data []byte) (left []byte))
}

// plainSocket is a server's WebSocket on a plainConn. A session looks for its two methods, which cost less for each datagram.
type plainSocket struct {
	*webSocket
	plain    plainConn
	throttle *throttledConn
}

// TrySendDatagram sends a datagram if it can without waiting.
func (c *plainSocket) TrySendDatagram(data []byte) bool {
	if !c.sending.TryLock() {
		return false
	}
	defer c.sending.Unlock()
	c.outgoing = appendFrame(c.outgoing[:0], protocol.DatagramChannel, data)
	return c.plain.tryWrite(c.outgoing)
}

// ReceiveDatagrams takes the place of a loop around ReceiveDatagram. Close waits for receive to return.
func (c *plainSocket) ReceiveDatagrams(receive func(datagram []byte)) error {
	take := func(data []byte) []byte {
		for {
			datagram, size := cutShortDatagram(data)
			if size == 0 {
				return data
			}
			receive(datagram)
			c.throttle.pay(size)
			data = data[size:]
		}
	}
	for {
		if c.reader.Buffered() == 0 {
			c.plain.skim(take)
		}
		if datagram, ok, err := c.next(); err != nil {
			return err
		} else if ok {
			receive(datagram)
		}
	}
}
