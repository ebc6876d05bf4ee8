package host

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/wayfare/wayfare/internal/protocol"
)

const (
	helloTimeout = 10 * time.Second
	// goodbyeGrace is how long the client has to read the reason and hang up.
	goodbyeGrace = time.Second
	// Clients send 30 datagrams a second. Those beyond this rate are ignored.
	maxDatagramRate, maxDatagramBurst = 120, 30
	// Reading costs too, so a client that has more than this ignored is closed. The
	// burst is what a WebSocket delivers at once after it has stalled for a minute.
	maxIgnoredRate, maxIgnoredBurst = 1000, 2000
	// The same goes for the control stream, in bytes. Each read counts as leastRead or more.
	maxStreamRate, maxStreamBurst, leastRead = 16 << 10, 64 << 10, 16
)

const flooding = "the client sends too much"

// Conn is a client's connection: the control stream, and datagrams.
type Conn interface {
	io.ReadWriter
	SendDatagram(data []byte) error
	// ReceiveDatagram waits for a datagram, which is valid until the next call.
	ReceiveDatagram() ([]byte, error)
	// Close unblocks every other method, and may be called more than once.
	Close() error
}

// Serve moves data between the session and conn until either closes, then
// closes both. It calls join with the client's Hello, and a context that ends
// with the session.
func (s *Session) Serve(conn Conn, join func(context.Context, Hello)) {
	if eager, ok := conn.(eagerConn); ok {
		s.eager.Store(&eager)
	}
	ctx, cancel := context.WithCancel(context.Background())
	hungUp, writerStopped := make(chan struct{}), make(chan struct{})
	var group sync.WaitGroup
	group.Go(func() {
		err := s.readStream(conn, func(hello Hello) { group.Go(func() { join(ctx, hello) }) })
		// A client that cannot be read is still there, to be told why.
		if s.readFailed(err); !errors.As(err, new(protocol.FramingError)) {
			close(hungUp)
		}
	})
	group.Go(func() { s.readDatagrams(conn) })
	group.Go(func() { s.writeStream(conn) })
	go func() {
		defer close(writerStopped)
		s.writeDatagrams(conn)
	}()

	s.watch()
	cancel()
	select {
	case <-hungUp:
	case <-time.After(goodbyeGrace):
	}
	_ = conn.Close() // The session is over either way.
	s.stopWriter(writerStopped)
	group.Wait()
}

func (s *Session) readStream(conn Conn, join func(Hello)) error {
	timeout := time.AfterFunc(helloTimeout, func() { s.Close("The client did not say hello.", true) })
	defer timeout.Stop()
	limiter := rate.NewLimiter(maxStreamRate, maxStreamBurst)
	// Reading on to the end is how a hang-up is noticed.
	for buffer := make([]byte, 256); ; {
		n, err := conn.Read(buffer)
		if !limiter.AllowN(time.Now(), max(n, leastRead)) {
			s.fault(flooding)
		}
		if hello := s.ReceiveStream(buffer[:n]); hello != nil && timeout.Stop() {
			join(*hello)
		}
		if err != nil {
			return err
		}
	}
}

// readDatagrams outlasts the session, since a WebSocket's hang-up comes this way.
func (s *Session) readDatagrams(conn Conn) {
	limiter, patience := rate.NewLimiter(maxDatagramRate, maxDatagramBurst), rate.NewLimiter(maxIgnoredRate, maxIgnoredBurst)
	s.readFailed(receiveEach(conn, func(datagram []byte) {
		switch {
		case limiter.Allow():
			s.meter.received.Add(1)
			s.Receive(datagram)
		case patience.Allow():
			s.meter.ignored.Add(1)
		default:
			s.fault(flooding)
		}
	}))
}

// receiveEach leaves the loop to a connection that can run it for less.
func receiveEach(conn Conn, receive func([]byte)) error {
	if looping, ok := conn.(interface{ ReceiveDatagrams(func([]byte)) error }); ok {
		return looping.ReceiveDatagrams(receive)
	}
	for {
		datagram, err := conn.ReceiveDatagram()
		if err != nil {
			return err
		}
		receive(datagram)
	}
}

func (s *Session) readFailed(err error) {
	if cause, ok := errors.AsType[protocol.FramingError](err); ok {
		s.fault(cause.Error())
	}
	s.Close("The connection ended.", true)
}

// A failed write means that the connection is ending, which the readers report.
func (s *Session) writeStream(conn Conn) {
	for {
		select {
		case f := <-s.frames:
			s.deliver(f, func(data []byte) { _, _ = conn.Write(data) }, func(data []byte) { _ = conn.SendDatagram(data) })
		case <-s.done:
			_, _ = conn.Write(protocol.Frame(s.goodbye))
			return
		}
	}
}

// writeDatagrams has a goroutine to itself because SendDatagram can block. It ends
// at a nil snapshot: to select on the session's end too would cost more than all else here.
func (s *Session) writeDatagrams(conn Conn) {
	for snapshot := <-s.mailbox; snapshot != nil; snapshot = <-s.mailbox {
		if !s.closed.Load() {
			s.sendSnapshot(conn, snapshot)
		}
		s.spare <- snapshot
	}
}

// stopWriter keeps offering nil, since a room that has not seen the end yet may take one back.
func (s *Session) stopWriter(stopped <-chan struct{}) {
	for {
		select {
		case s.mailbox <- nil:
		case <-stopped:
			return
		}
	}
}
