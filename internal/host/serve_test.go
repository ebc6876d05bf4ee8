package host

import (
	"context"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/wire"
)

// stalledConn's datagrams never leave, like those of a client that has stopped reading.
type stalledConn struct {
	net.Conn
	datagrams chan []byte
	closed    chan struct{}
}

func (c *stalledConn) SendDatagram([]byte) error {
	<-c.closed
	return net.ErrClosed
}

func (c *stalledConn) ReceiveDatagram() ([]byte, error) {
	select {
	case datagram := <-c.datagrams:
		return datagram, nil
	case <-c.closed:
		return nil, net.ErrClosed
	}
}

func (c *stalledConn) Close() error {
	close(c.closed)
	return c.Conn.Close()
}

// goodbyeAfter serves a session to a client that does something, and returns the last thing that it hears.
func goodbyeAfter(t *testing.T, client func(s *Session, stream io.Writer, datagrams chan<- []byte)) (goodbye protocol.Goodbye) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		s, conn := NewSession(Options{}), &stalledConn{near, make(chan []byte), make(chan struct{})}
		go s.Serve(conn, func(context.Context, Hello) {})
		go client(s, far, conn.datagrams)
		heard, _ := io.ReadAll(far)
		for len(heard) > 0 {
			message, rest, err := protocol.NextMessage(heard, protocol.MaxServerFrame)
			if err != nil || message == nil {
				t.Fatalf("the stream is cut or malformed: %v", err)
			}
			goodbye, _ = message.(protocol.Goodbye)
			heard = rest
		}
	})
	return goodbye
}

func TestABadClientIsToldWhy(t *testing.T) {
	hello := protocol.Frame(protocol.Hello{Version: protocol.Version})
	for want, c := range map[string]struct {
		stream, datagram []byte
		retry            bool
	}{
		"did not say hello":  {retry: true},
		"went silent":        {stream: hello, retry: true},
		"reload the page":    {stream: protocol.Frame(protocol.Hello{Version: protocol.Version + 1})},
		"longer than 8192":   {stream: wire.AppendUint(nil, 1<<30)},
		"unknown kind 99":    {stream: []byte{1, 99}},
		"must be a hello":    {stream: protocol.Frame(protocol.Notice{})},
		"unexpected message": {stream: append(hello, hello...)},
		"input datagram":     {stream: hello, datagram: []byte{1, 2, 3}},
	} {
		got := goodbyeAfter(t, func(_ *Session, stream io.Writer, datagrams chan<- []byte) {
			if _, _ = stream.Write(c.stream); c.datagram != nil {
				datagrams <- c.datagram
			}
		})
		if !strings.Contains(got.Reason, want) || got.Retry != c.retry {
			t.Errorf("want %q, got %+v", want, got)
		}
	}
}

func TestAStalledClientNeverBlocksItsRoom(t *testing.T) {
	got := goodbyeAfter(t, func(s *Session, _ io.Writer, _ chan<- []byte) {
		for i := range 100 {
			s.post(append(s.blank(), byte(i)))
			time.Sleep(time.Millisecond)
		}
		if latest := s.blank()[:1]; latest[0] == 99 {
			s.Close("only the latest snapshot waited", false)
		}
	})
	if got.Reason != "only the latest snapshot waited" {
		t.Errorf("got %+v", got)
	}
}

func TestTheLaterHopWinsASession(t *testing.T) {
	s := NewSession(Options{})
	if !s.follow(1, 0, nil) || !s.follow(3, 0, nil) || s.follow(2, 0, nil) || s.follow(3, 0, nil) {
		t.Fatal("a session followed an earlier hop, or not a later one")
	}
	for _, hop := range []uint32{1, 3, 2, 0, 3} {
		s.send(hop, protocol.Notice{Text: string('0' + rune(hop))})
	}
	heard := ""
	s.Flush(func(frame []byte) { heard += string(frame[len(frame)-1]) }, nil)
	if heard != "1303" {
		t.Errorf("the client heard from the hops %q", heard)
	}
}
