package transport

import (
	"context"
	"sync"

	"github.com/quic-go/quic-go"
)

// A diverted connection's flow control may grow to these, for one stream and for all.
const divertedStreamWindow, divertedConnectionWindow = 4 << 20, 16 << 20

// diversion is another protocol on the players' UDP port.
type diversion struct {
	protocol string
	serve    func(*quic.Conn)
	current  sync.Map // The set of its connections.
}

// Divert gives serve each QUIC connection that chooses a protocol by ALPN, in place of HTTP/3.
// serve has a goroutine of its own, and must find out who is there. Call it before [Server.Serve].
func (s *Server) Divert(protocol string, serve func(*quic.Conn)) {
	hushBufferWarning() // Whoever diverts may also dial, and sooner.
	s.diversion = &diversion{protocol: protocol, serve: serve}
}

// take reports false, having done nothing, if the connection is not for it.
func (d *diversion) take(serving context.Context, conn *quic.Conn) bool {
	if d == nil || conn.ConnectionState().TLS.NegotiatedProtocol != d.protocol {
		return false
	}
	defer context.AfterFunc(serving, func() { _ = conn.CloseWithError(0, "the server has stopped") })()
	select {
	case <-conn.HandshakeComplete():
		d.current.Store(conn, nil)
		defer d.current.Delete(conn)
		d.serve(conn)
	case <-conn.Context().Done():
	}
	return true
}

// mayGrow keeps a player's connection to the window that it started with.
func (d *diversion) mayGrow(conn *quic.Conn, _ uint64) bool {
	_, diverted := d.current.Load(conn)
	return diverted
}
