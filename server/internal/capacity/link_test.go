//go:build linux

package capacity

import (
	"bytes"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/physics"
)

// snapshotPeriod is how often a room captures a snapshot: every other tick.
const snapshotPeriod = 2 * time.Second / physics.TickRate

// link is a connection in memory. It is the server's host.Conn, and notes when each snapshot left.
type link struct {
	net.Conn // The control stream.
	inputs   chan []byte
	closed   chan struct{}
	hangUp   func()

	mu        sync.Mutex
	snapshots [][]byte
	stream    []byte
	bytes     int
	// offsets are the times of sending, less the times that the captures' numbers stand for.
	offsets []time.Duration
	timed   bool
}

// plug is the client's end, a netcode.Link.
type plug struct {
	*link
	up net.Conn
}

func newLink() plug {
	server, client := net.Pipe()
	l := &link{Conn: server, inputs: make(chan []byte, 8), closed: make(chan struct{})}
	l.hangUp = sync.OnceFunc(func() { close(l.closed) })
	return plug{l, client}
}

var began = time.Now()

func (l *link) SendDatagram(data []byte) error {
	header := wire.NewReader(data[1:])
	offset := time.Since(began) - time.Duration(header.Uint())*snapshotPeriod
	l.mu.Lock()
	defer l.mu.Unlock()
	l.snapshots, l.bytes = append(l.snapshots, bytes.Clone(data)), l.bytes+len(data)
	if l.timed {
		l.offsets = append(l.offsets, offset)
	}
	return nil
}

func (l *link) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stream, l.bytes = append(l.stream, data...), l.bytes+len(data)
	return len(data), nil
}

func (l *link) ReceiveDatagram() ([]byte, error) {
	select {
	case data := <-l.inputs:
		return data, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *link) Close() error {
	l.hangUp()
	return l.Conn.Close()
}

// take returns what has arrived for the client.
func (l *link) take() (stream []byte, snapshots [][]byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	stream, snapshots, l.stream, l.snapshots = l.stream, l.snapshots, nil, nil
	return stream, snapshots
}

// watch starts counting afresh.
func (l *link) watch() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bytes, l.offsets, l.timed = 0, nil, true
}

// watched returns the bytes sent since, and how much later than its promptest each snapshot was.
func (l *link) watched() (sent int, lateness []time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if lateness, l.offsets, l.timed = l.offsets, nil, false; len(lateness) > 0 {
		least := slices.Min(lateness)
		for i := range lateness {
			lateness[i] -= least
		}
	}
	return l.bytes, lateness
}

func (p plug) SendStream(data []byte) { _, _ = p.up.Write(data) } // The client is told of a close.

func (p plug) SendDatagram(data []byte) {
	select {
	case p.inputs <- bytes.Clone(data):
	default:
	}
}
