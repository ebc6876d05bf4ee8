package host

import (
	"context"
	"io"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/wayfare/wayfare/netcode/internal/protocol"
)

const (
	helloTimeout = 10 * time.Second
	// maxSilence is how long a client may send no datagram. A hidden browser
	// tab's timers can be a minute apart.
	maxSilence = 90 * time.Second
	// goodbyeGrace is how long the client has to read the reason and hang up.
	goodbyeGrace = time.Second
	// Clients send 30 datagrams a second. Those beyond this rate are ignored.
	maxDatagramRate, maxDatagramBurst = 120, 30
)

// Conn is a client's connection: the control stream, and datagrams.
type Conn interface {
	io.ReadWriter
	SendDatagram(data []byte) error
	ReceiveDatagram(ctx context.Context) ([]byte, error)
	// Close unblocks every other method, and may be called more than once.
	Close() error
}

// Serve moves data between the session and conn until either closes, then
// closes both. It calls join with the client's Hello, and a context that ends
// with the session.
func (s *Session) Serve(conn Conn, join func(context.Context, Hello)) {
	ctx, cancel := context.WithCancel(context.Background())
	hungUp := make(chan struct{})
	var group sync.WaitGroup
	group.Go(func() {
		defer close(hungUp)
		s.readStream(conn, func(hello Hello) { group.Go(func() { join(ctx, hello) }) })
	})
	group.Go(func() { s.readDatagrams(ctx, conn) })
	group.Go(func() { s.writeStream(conn) })
	group.Go(func() { s.writeDatagrams(conn) })

	<-s.done
	cancel()
	select {
	case <-hungUp:
	case <-time.After(goodbyeGrace):
	}
	_ = conn.Close() // The session is over either way.
	group.Wait()
}

func (s *Session) readStream(conn Conn, join func(Hello)) {
	timeout := time.AfterFunc(helloTimeout, func() { s.Close("The client did not say hello.", true) })
	defer timeout.Stop()
	// Reading on to the end is how a hang-up is noticed.
	for buffer := make([]byte, 256); ; {
		n, err := conn.Read(buffer)
		if hello := s.ReceiveStream(buffer[:n]); hello != nil && timeout.Stop() {
			join(*hello)
		}
		if err != nil {
			s.Close("The connection ended.", true)
			return
		}
	}
}

func (s *Session) readDatagrams(ctx context.Context, conn Conn) {
	timeout := time.AfterFunc(maxSilence, func() { s.Close("The client went silent.", true) })
	defer timeout.Stop()
	limiter := rate.NewLimiter(maxDatagramRate, maxDatagramBurst)
	for {
		datagram, err := conn.ReceiveDatagram(ctx)
		if err != nil {
			s.Close("The connection ended.", true)
			return
		}
		if limiter.Allow() {
			timeout.Reset(maxSilence)
			s.Receive(datagram)
		}
	}
}

// A failed write means that the connection is ending, which the readers report.
func (s *Session) writeStream(conn Conn) {
	for {
		select {
		case f := <-s.frames:
			s.deliver(f, func(data []byte) { _, _ = conn.Write(data) })
		case <-s.done:
			_, _ = conn.Write(protocol.Frame(s.goodbye))
			return
		}
	}
}

// writeDatagrams has a goroutine to itself because SendDatagram can block.
func (s *Session) writeDatagrams(conn Conn) {
	for {
		select {
		case snapshot := <-s.mailbox:
			if err := conn.SendDatagram(snapshot); err != nil {
				s.Close("A snapshot could not be sent: "+err.Error(), true)
			}
			s.spare <- snapshot
		case <-s.done:
			return
		}
	}
}
