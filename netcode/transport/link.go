package transport

import (
	"bytes"
	"context"
	"sync"
)

// maxQueued is how many datagrams, or pieces of the stream, wait in each direction.
const maxQueued = 32

// Link puts a [Conn] behind channels, for a loop that owns a netcode.Client.
type Link struct {
	conn    *Conn
	stop    context.CancelFunc
	workers sync.WaitGroup

	stream, incoming, outgoing chan []byte
}

// NewLink takes a connection over, until [Link.Close].
func NewLink(conn *Conn) *Link {
	ctx, stop := context.WithCancel(context.Background())
	l := &Link{
		conn: conn, stop: stop,
		stream: make(chan []byte, maxQueued), incoming: make(chan []byte, maxQueued), outgoing: make(chan []byte, maxQueued),
	}
	l.workers.Go(func() { l.readStream(ctx) })
	l.workers.Go(func() { l.readDatagrams(ctx) })
	l.workers.Go(func() { l.writeDatagrams(ctx) })
	return l
}

// Stream gives what arrives on the control stream. It is closed when the connection ends.
func (l *Link) Stream() <-chan []byte { return l.stream }

// Datagrams gives the datagrams that arrive.
func (l *Link) Datagrams() <-chan []byte { return l.incoming }

// SendStream writes to the control stream. A failure shows as the end of [Link.Stream].
func (l *Link) SendStream(data []byte) { _, _ = l.conn.Write(data) }

// SendDatagram sends a copy of data, or drops it if the connection has stalled.
func (l *Link) SendDatagram(data []byte) { offerTo(l.outgoing, bytes.Clone(data)) }

// Close ends the connection.
func (l *Link) Close() {
	l.stop()
	_ = l.conn.Close() // It is over either way.
	l.workers.Wait()
}

func (l *Link) readStream(ctx context.Context) {
	defer close(l.stream)
	for buffer := make([]byte, 16<<10); ; {
		n, err := l.conn.Read(buffer)
		select {
		case l.stream <- bytes.Clone(buffer[:n]):
		case <-ctx.Done():
			return
		}
		if err != nil {
			return
		}
	}
}

func (l *Link) readDatagrams(ctx context.Context) {
	for {
		datagram, err := l.conn.ReceiveDatagram(ctx)
		if err != nil {
			return
		}
		offerTo(l.incoming, datagram)
	}
}

func (l *Link) writeDatagrams(ctx context.Context) {
	for {
		select {
		case datagram := <-l.outgoing:
			_ = l.conn.SendDatagram(datagram) // Datagrams may be lost.
		case <-ctx.Done():
			return
		}
	}
}

func offerTo(queue chan<- []byte, datagram []byte) {
	select {
	case queue <- datagram:
	default:
	}
}
