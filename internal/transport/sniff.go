package transport

import (
	"bufio"
	"crypto/tls"
	"errors"
	"net"
	"time"
)

const (
	tlsHandshakeRecord = 0x16
	acceptRetry        = 100 * time.Millisecond
)

// sniffer is a listener for both http and https, told apart by the first byte.
// Plain http spares localhost a certificate warning; browsers speak HTTP/2 only over TLS.
type sniffer struct {
	net.Listener
	config   *tls.Config
	places   *places
	patience time.Duration
	accepted chan net.Conn
	closed   chan struct{}
}

func sniff(listener net.Listener, config *tls.Config, places *places, patience time.Duration) net.Listener {
	s := &sniffer{Listener: listener, config: config, places: places, patience: patience, accepted: make(chan net.Conn), closed: make(chan struct{})}
	go s.run()
	return s
}

func (s *sniffer) Accept() (net.Conn, error) {
	select {
	case conn := <-s.accepted:
		return conn, nil
	case <-s.closed:
		return nil, net.ErrClosed
	}
}

func (s *sniffer) run() {
	defer close(s.closed)
	for {
		conn, err := s.Listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(acceptRetry) // Most likely out of file descriptors, for now.
		default:
			s.admit(conn)
		}
	}
}

func (s *sniffer) admit(conn net.Conn) {
	if free := s.places.take(conn.RemoteAddr()); free != nil {
		go s.classify(direct(conn), free)
	} else {
		_ = conn.Close()
	}
}

func (s *sniffer) classify(raw net.Conn, freePlace func()) {
	peeked := peekedConn{raw, bufio.NewReaderSize(raw, 16), freePlace}
	_ = raw.SetReadDeadline(time.Now().Add(s.patience))
	first, err := peeked.reader.Peek(1)
	if err != nil || raw.SetReadDeadline(time.Time{}) != nil {
		_ = peeked.Close()
		return
	}
	var conn net.Conn = peeked
	if first[0] == tlsHandshakeRecord {
		conn = tls.Server(conn, s.config)
	}
	select {
	case s.accepted <- conn:
	case <-s.closed:
		_ = conn.Close()
	}
}

type peekedConn struct {
	net.Conn
	reader    *bufio.Reader
	freePlace func()
}

func (c peekedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

func (c peekedConn) Close() error {
	c.freePlace()
	return c.Conn.Close()
}
