package transport

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
)

// maxPortAttempts bounds the search for a port that is free on every socket.
const maxPortAttempts = 20

// sockets are the TCP and UDP sockets of one port number.
type sockets struct {
	tcp  []net.Listener
	udp  []net.PacketConn
	port int
}

// bind opens the sockets for HOST:PORT. Port 0 asks for any free one.
func bind(address string) (*sockets, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	hosts := []string{host}
	if host == "localhost" {
		// Browsers try either, and for UDP do not fall back to the other.
		hosts = []string{"127.0.0.1"}
		if probe, err := net.ListenPacket("udp", "[::1]:0"); err == nil {
			hosts = append(hosts, "::1")
			_ = probe.Close() // It only showed that IPv6 works.
		}
	}
	for attempt := 1; ; attempt++ {
		s := &sockets{}
		if err = s.open(hosts, port); err == nil {
			return s, nil
		}
		s.close()
		if port != "0" || attempt == maxPortAttempts {
			return nil, err
		}
	}
}

func (s *sockets) open(hosts []string, port string) error {
	for _, host := range hosts {
		tcp, err := net.Listen("tcp", net.JoinHostPort(host, port))
		if err != nil {
			return describe("TCP", host, port, err)
		}
		s.tcp, s.port = append(s.tcp, tcp), tcp.Addr().(*net.TCPAddr).Port
		port = strconv.Itoa(s.port)
		udp, err := net.ListenPacket("udp", net.JoinHostPort(host, port))
		if err != nil {
			return describe("UDP", host, port, err)
		}
		s.udp = append(s.udp, udp)
	}
	return nil
}

func describe(protocol, host, port string, err error) error {
	if inner, ok := errors.AsType[*net.OpError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot listen on %s %s: %w", protocol, net.JoinHostPort(host, port), err)
}

func (s *sockets) close() {
	closeAll(s.tcp)
	closeAll(s.udp)
}

func closeAll[T io.Closer](closers []T) {
	for _, c := range closers {
		_ = c.Close() // Some may be closed already, and nothing is buffered.
	}
}
