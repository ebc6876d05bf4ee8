package transport

import (
	"context"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
)

// sharing serves with a share of 4, and counts each new connection against whoever was last named. Nobody is "".
func sharing(t *testing.T) (server *Server, comeFrom func(address string)) {
	var holder atomic.Value
	server = listen(t, "127.0.0.1:0")
	server.Share = Share{Connections: 4, Holder: func(from netip.Addr) netip.Addr {
		if !from.Unmap().IsLoopback() {
			t.Errorf("a connection came from %v", from)
		}
		return holder.Load().(netip.Addr)
	}}
	run(t, server, echo, nil)
	return server, func(address string) {
		parsed, _ := netip.ParseAddr(address)
		holder.Store(parsed)
	}
}

func TestOneAddressHoldsOnlyItsShareOfTCP(t *testing.T) {
	server, comeFrom := sharing(t)
	comeFrom("203.0.113.7")
	var silent []net.Conn
	for range server.Share.Connections {
		conn, err := net.Dial("tcp", addressOf(server))
		check(t, err)
		defer conn.Close() //nolint:errcheck // Never written to.
		silent = append(silent, conn)
	}
	if openWebSocket(t, server, nil) == nil {
		t.Error("a connection past the share was served")
	}
	comeFrom("198.51.100.1")
	check(t, openWebSocket(t, server, nil))
	comeFrom("")
	for range server.Share.Connections + 1 {
		mustDial(t, oneShot, pageOf(server), WebSocket)
	}
	comeFrom("203.0.113.7")
	check(t, silent[0].Close())
	eventually(t, "a free place", func() bool { return openWebSocket(t, server, nil) == nil })
}

func TestOneAddressHoldsOnlyItsShareOfQUIC(t *testing.T) {
	server, comeFrom := sharing(t)
	comeFrom("203.0.113.7")
	first, _, _, _ := dialQUIC(t, server), dialQUIC(t, server), dialQUIC(t, server), dialQUIC(t, server)
	if _, err := tryQUIC(t, server); err == nil || !strings.Contains(err.Error(), "CONNECTION_REFUSED") {
		t.Errorf("a connection past the share: %v", err)
	}
	comeFrom("198.51.100.1")
	dialQUIC(t, server)
	comeFrom("203.0.113.7")
	check(t, first.CloseWithError(0, ""))
	eventually(t, "a free place", func() bool { _, err := tryQUIC(t, server); return err == nil })
}

// deafSocket drops what comes, as a sender would miss it whose address is not their own.
type deafSocket struct {
	net.PacketConn
	answered func()
}

func (s deafSocket) ReadFrom(p []byte) (int, net.Addr, error) {
	for {
		if _, _, err := s.PacketConn.ReadFrom(p); err != nil {
			return 0, nil, err
		}
		s.answered()
	}
}

func TestUnprovenHandshakesTakeHalfOfAShare(t *testing.T) {
	server, comeFrom := sharing(t)
	comeFrom("203.0.113.7")
	trust := trusting(t, server)
	trust.NextProtos = []string{http3.NextProtoH3}
	for range server.Share.Connections + 1 {
		socket, err := net.ListenPacket("udp", "127.0.0.1:0")
		check(t, err)
		ctx, answered := context.WithCancel(t.Context())
		if _, err := quic.Dial(ctx, deafSocket{socket, answered}, server.sockets.udp[0].LocalAddr(), trust, quicConfig()); err == nil {
			t.Fatal("a handshake was completed without its answers")
		}
		check(t, socket.Close())
	}
	dialQUIC(t, server)
	dialQUIC(t, server)
	if _, err := tryQUIC(t, server); err == nil {
		t.Error("the handshakes were not counted")
	}
}
