package transport

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"strings"
	"time"

	"github.com/coder/websocket"
)

// Kind names a transport.
type Kind string

// The transports.
const (
	// Auto is WebTransport if that connects within 1.5 s, and otherwise WebSocket.
	Auto         Kind = "auto"
	WebTransport Kind = "webtransport"
	WebSocket    Kind = "websocket"
)

// udpPatience leaves half a second for a WebSocket to be open within 2 s.
const udpPatience = 1500 * time.Millisecond

// Dial connects to the server whose page is at pageURL, as a browser would.
// Its requests over TCP are made by client.
func Dial(ctx context.Context, client *http.Client, pageURL string, kind Kind) (Conn, error) {
	switch kind {
	case WebTransport:
		return dialWebTransport(ctx, client, pageURL)
	case WebSocket:
		return dialWebSocket(ctx, client, pageURL)
	case Auto:
		return dialEither(ctx, client, pageURL)
	default:
		return nil, fmt.Errorf("the transport is %q; allowed: %s, %s and %s", kind, Auto, WebTransport, WebSocket)
	}
}

func dialEither(ctx context.Context, client *http.Client, pageURL string) (Conn, error) {
	patience, cancel := context.WithTimeout(ctx, udpPatience)
	defer cancel()
	conn, udpErr := dialWebTransport(patience, client, pageURL)
	if udpErr == nil {
		return conn, nil
	}
	conn, err := dialWebSocket(ctx, client, pageURL)
	if err != nil {
		return nil, fmt.Errorf("%w; then %w", udpErr, err)
	}
	return conn, nil
}

func dialWebSocket(ctx context.Context, client *http.Client, pageURL string) (Conn, error) {
	var under net.Conn
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { under = got.Conn }})
	url := strings.TrimSuffix(pageURL, "/") + playPath
	socket, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // The body is the socket.
	if err != nil {
		return nil, fmt.Errorf("cannot reach %s over WebSocket: %w", url, err)
	}
	return newWebSocket(socket, under), nil
}
