package node

import (
	"context"
	"net"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// udpSocket is on the loopback interface, and loses everything while it is cut.
type udpSocket struct {
	net.PacketConn
	cut *atomic.Bool
}

func newUDPSocket(t *testing.T, cut *atomic.Bool) udpSocket {
	t.Helper()
	conn, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return udpSocket{conn, cut}
}

func (s udpSocket) WriteTo(p []byte, to net.Addr) (int, error) {
	if s.cut.Load() {
		return len(p), nil
	}
	return s.PacketConn.WriteTo(p, to)
}

func (s udpSocket) ReadFrom(p []byte) (int, net.Addr, error) {
	for {
		if n, from, err := s.PacketConn.ReadFrom(p); err != nil || !s.cut.Load() {
			return n, from, err
		}
	}
}

// Without these, quic-go prints a warning.
func (udpSocket) SetReadBuffer(int) error  { return nil }
func (udpSocket) SetWriteBuffer(int) error { return nil }

// stallingLink returns a URL that reaches a database, and is silent while it is cut.
func stallingLink(t *testing.T, direct string, cut *atomic.Bool) string {
	t.Helper()
	target, err := pgconn.ParseConfig(direct)
	check(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	network, address := pgconn.NetworkAddress(target.Host, target.Port)
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			if server, err := new(net.Dialer).DialContext(context.Background(), network, address); err == nil {
				go stall(client, server, cut)
				go stall(server, client, cut)
			}
		}
	}()
	return (&url.URL{
		Scheme: "postgres", User: url.UserPassword(target.User, target.Password), Host: listener.Addr().String(),
		Path: target.Database, RawQuery: "sslmode=disable&pool_max_conns=2&synchronous_commit=off",
	}).String()
}

func stall(from, to net.Conn, cut *atomic.Bool) {
	defer func() { _, _ = from.Close(), to.Close() }()
	for buffer := make([]byte, 1<<14); ; {
		n, err := from.Read(buffer)
		for cut.Load() {
			time.Sleep(10 * time.Millisecond)
		}
		if _, failed := to.Write(buffer[:n]); err != nil || failed != nil {
			return
		}
	}
}
