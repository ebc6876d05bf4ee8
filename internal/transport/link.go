package transport

import (
	"bytes"
	"context"
	"sync"
	"sync/atomic"
)

// maxQueued is how many datagrams, or pieces of the stream, wait in each direction.
const maxQueued = 32

// Link puts a [Conn] behind channels, for a loop that owns a netcode.Client.
type Link struct {
	conn    Conn
	stop    context.CancelFunc
	workers sync.WaitGroup
	unsent  atomic.Int64

	stream, incoming, outgoing chan []byte
}

// NewLink takes a connection over, until [Link.Close].
func NewLink(conn Conn) *Link {
	ctx, stop := context.WithCancel(context.Background())
	l := &Link{
		conn: conn, stop: stop,
		stream: make(chan []byte, maxQueued), incoming: make(chan []byte, maxQueued), outgoing: make(chan []byte, maxQueued),
	}
	l.workers.Go(func() { l.readStream(ctx) })
	l.workers.Go(l.readDatagrams)
	l.workers.Go(func() { l.writeDatagrams(ctx) })
	return l
}

// Stream gives what arrives on the control stream. It is closed when the connection ends.
func (l *Link) Stream() <-chan []byte { return l.stream }

// Datagrams gives the datagrams that arrive.
func (l *Link) Datagrams() <-chan []byte { return l.incoming }

// SendStream writes to the control stream. A failure shows as the end of [Link.Stream].
func (l *Link) SendStream(data []byte) { _, _ = l.conn.Write(data) }

// SendDatagram sends a copy of data. If the connection has stalled, it takes the place of the oldest that waits.
func (l *Link) SendDatagram(data []byte) { l.unsent.Add(offerTo(l.outgoing, bytes.Clone(data))) }

// SendErrors counts the datagrams that the connection refused, or had no room for.
func (l *Link) SendErrors() int { return int(l.unsent.Load()) }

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

func (l *Link) readDatagrams() {
	for {
		datagram, err := l.conn.ReceiveDatagram()
		if err != nil {
			return
		}
		offerTo(l.incoming, bytes.Clone(datagram))
	}
}

func (l *Link) writeDatagrams(ctx context.Context) {
	for {
		select {
		case datagram := <-l.outgoing:
			if l.conn.SendDatagram(datagram) != nil && ctx.Err() == nil {
				l.unsent.Add(1)
			}
		case <-ctx.Done():
			return
		}
	}
}

// offerTo queues a datagram, and returns how many older ones it dropped to make room.
func offerTo(queue chan []byte, datagram []byte) (dropped int64) {
	for {
		select {
		case queue <- datagram:
			return dropped
		default:
		}
		select {
		case <-queue:
			dropped++
		default:
		}
	}
}
