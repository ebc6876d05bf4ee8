package host

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
)

// fussyConn refuses the datagrams that start with a zero.
type fussyConn struct{ *stalledConn }

func (fussyConn) SendDatagram(data []byte) error {
	if data[0] == 0 {
		return errors.New("no buffer space")
	}
	return nil
}

// whileServing runs a test beside a greeted session on a fussyConn.
func whileServing(t *testing.T, test func(t *testing.T, s *Session, datagrams chan<- []byte)) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		s, conn := NewSession(Options{}), fussyConn{&stalledConn{near, make(chan []byte), make(chan struct{})}}
		go s.Serve(conn, func(context.Context, Hello) {})
		_, _ = far.Write(protocol.Frame(protocol.Hello{Version: protocol.Version}))
		test(t, s, conn.datagrams)
		s.Close("", false)
		_, _ = io.ReadAll(far)
	})
}

func TestSendErrorsAreCountedAndOnlyARunOfThemEndsASession(t *testing.T) {
	whileServing(t, func(t *testing.T, s *Session, _ chan<- []byte) {
		for i := range 600 {
			s.post(append(s.blank(), byte(i%3)))
			time.Sleep(time.Second / 30)
		}
		if got := s.Traffic(); got != (Traffic{Sent: 400, SendErrors: 200}) || s.closed.Load() {
			t.Errorf("got %+v, closed: %v", got, s.closed.Load())
		}
		for range 400 {
			s.post(append(s.blank(), 0))
			time.Sleep(time.Second / 30)
		}
		if !s.closed.Load() {
			t.Error("a connection that refuses every snapshot was kept")
		}
	})
}

func TestAFloodIsIgnoredAndSlowDatagramsKeepASession(t *testing.T) {
	whileServing(t, func(t *testing.T, s *Session, datagrams chan<- []byte) {
		datagram := new(protocol.Inputs).Append(nil)
		for range 1000 {
			datagrams <- datagram
		}
		synctest.Wait()
		for range 5 {
			time.Sleep(time.Minute)
			datagrams <- datagram
		}
		synctest.Wait()
		if got := s.Traffic(); got != (Traffic{Received: 35, Ignored: 970}) || s.closed.Load() {
			t.Errorf("got %+v, closed: %v", got, s.closed.Load())
		}
	})
}

func TestAClientThatStopsReadingIsEvicted(t *testing.T) {
	var lasted time.Duration
	got := goodbyeAfter(t, func(s *Session, stream io.Writer, _ chan<- []byte) {
		began := time.Now()
		_, _ = stream.Write(protocol.Frame(protocol.Hello{Version: protocol.Version}))
		s.post(append(s.blank(), 1))
		<-s.Done()
		lasted = time.Since(began)
	})
	if !strings.Contains(got.Reason, "too slow") || !got.Retry || lasted != 10*time.Second {
		t.Errorf("got %+v after %v", got, lasted)
	}
}

func TestAClientThatKeepsFloodingIsClosed(t *testing.T) {
	for name, flood := range map[string]func(io.Writer, chan<- []byte){
		"datagrams":   func(_ io.Writer, datagrams chan<- []byte) { datagrams <- new(protocol.Inputs).Append(nil) },
		"empty reads": func(stream io.Writer, _ chan<- []byte) { _, _ = stream.Write(nil) },
		"doubts":      func(stream io.Writer, _ chan<- []byte) { _, _ = stream.Write(protocol.Frame(protocol.Doubt{})) },
	} {
		got := goodbyeAfter(t, func(_ *Session, stream io.Writer, datagrams chan<- []byte) {
			_, _ = stream.Write(protocol.Frame(protocol.Hello{Version: protocol.Version}))
			for range 5000 {
				flood(stream, datagrams)
			}
		})
		if !strings.Contains(got.Reason, "sends too much") || got.Retry {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
