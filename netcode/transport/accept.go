package transport

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"
)

// Pings and empty fragments never reach a session, which limits all else. These bound what they can cost.
const (
	maxPongRate, maxPongBurst = 1, 8
	maxReadRate, maxReadBurst = 128 << 10, 256 << 10 // In bytes.
)

// acceptWebSockets calls play with each player's WebSocket. An http.Server
// forgets a connection once it is upgraded, so the end of serving closes it.
func acceptWebSockets(serving context.Context, play func(Conn)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		taken := &hijacker{ResponseWriter: w}
		pongs := rate.NewLimiter(maxPongRate, maxPongBurst)
		socket, err := websocket.Accept(taken, r, &websocket.AcceptOptions{
			InsecureSkipVerify: true, // Skips the library's origin check, for [Public.admits].
			OnPingReceived:     func(context.Context, []byte) bool { return pongs.Allow() },
		})
		if err != nil {
			return // Accept has answered with the cause.
		}
		conn := newWebSocket(socket, taken.conn)
		defer conn.Close() //nolint:errcheck // It is over either way.
		defer context.AfterFunc(serving, func() { _ = conn.Close() })()
		play(conn)
	}
}

// hijacker notes the connection that is taken from it, and throttles its reads.
type hijacker struct {
	http.ResponseWriter
	conn net.Conn
}

func (h *hijacker) Hijack() (_ net.Conn, buffers *bufio.ReadWriter, err error) {
	h.conn, buffers, err = http.NewResponseController(h.ResponseWriter).Hijack()
	return throttledConn{h.conn, rate.NewLimiter(maxReadRate, maxReadBurst)}, buffers, err
}

type throttledConn struct {
	net.Conn
	limiter *rate.Limiter
}

func (c throttledConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), maxReadBurst)])
	now := time.Now()
	time.Sleep(c.limiter.ReserveN(now, n).DelayFrom(now))
	return n, err
}
