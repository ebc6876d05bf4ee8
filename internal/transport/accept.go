package transport

import (
	"bufio"
	"context"
	"io"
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
		if taken.drained {
			taken.reader.Reset(taken.throttled) // Or each read would pass through the library's reader of what was buffered.
		}
		conn := newWebSocket(socket, taken.conn)
		conn.reader, conn.writer = taken.reader, taken.conn
		defer conn.Close() //nolint:errcheck // It is over either way.
		defer context.AfterFunc(serving, func() { _ = conn.Close() })()
		if tcp, ok := taken.conn.(plainConn); ok && taken.drained {
			play(&plainSocket{conn, tcp, taken.throttled})
		} else {
			play(conn)
		}
	}
}

// hijacker notes the connection that is taken from it, and throttles its reads.
type hijacker struct {
	http.ResponseWriter
	conn      net.Conn
	throttled *throttledConn
	reader    *bufio.Reader
	drained   bool // The reader had nothing buffered.
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.conn, h.reader = conn, buffers.Reader
	if peeked, ok := conn.(peekedConn); ok && peeked.reader.Buffered() == 0 {
		h.conn = peeked.Conn
	}
	h.throttled, h.drained = newThrottledConn(conn, h.conn), h.reader.Buffered() == 0
	return h.throttled, buffers, nil
}

type throttledConn struct {
	net.Conn
	source  io.Reader
	unpaid  int
	limiter *rate.Limiter
}

// newThrottledConn reads conn's bytes from source.
func newThrottledConn(conn net.Conn, source io.Reader) *throttledConn {
	return &throttledConn{Conn: conn, source: source, limiter: rate.NewLimiter(maxReadRate, maxReadBurst)}
}

func (c *throttledConn) Read(p []byte) (int, error) {
	n, err := c.source.Read(p)
	c.pay(n)
	return n, err
}

// pay waits until n more bytes are within the rate.
func (c *throttledConn) pay(n int) {
	const instalment = 4 << 10
	for c.unpaid += n; c.unpaid >= instalment; c.unpaid -= instalment {
		now := time.Now()
		time.Sleep(c.limiter.ReserveN(now, instalment).DelayFrom(now))
	}
}
