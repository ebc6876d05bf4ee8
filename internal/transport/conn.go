// Package transport carries Wayfare's connections over WebTransport, or WebSocket
// where UDP is blocked, and serves HTTP/1.1, HTTP/2 and HTTP/3 beside them on one port number.
package transport

import (
	"context"
	"io"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

// maxIdle is how long a QUIC connection lasts without a packet.
const maxIdle = 10 * time.Second

// Conn is a player's connection: a control stream to read and write, and datagrams.
type Conn interface {
	io.ReadWriter
	// SendDatagram does not keep data. It blocks while the peer is far behind.
	SendDatagram(data []byte) error
	// ReceiveDatagram waits for a datagram, which is valid until the next call. Keep
	// calling it and Read, each from one goroutine: on a WebSocket, either holds the other up.
	ReceiveDatagram() ([]byte, error)
	// Close unblocks every other method, and may be called more than once.
	Close() error
	// Kind is WebTransport or WebSocket.
	Kind() Kind
}

// webTransport is a WebTransport session with its one control stream.
type webTransport struct {
	quic    *quic.Conn
	session *webtransport.Session
	control *webtransport.Stream
}

func (c *webTransport) Kind() Kind { return WebTransport }

// ConnectionStats counts the packets and bytes of the QUIC connection, for benchmarks.
func (c *webTransport) ConnectionStats() quic.ConnectionStats { return c.quic.ConnectionStats() }

// Read reads from the control stream.
func (c *webTransport) Read(p []byte) (int, error) { return c.control.Read(p) }

// Write writes to the control stream.
func (c *webTransport) Write(p []byte) (int, error) { return c.control.Write(p) }

// SendDatagram sends a datagram. It blocks while 32 others are queued.
func (c *webTransport) SendDatagram(data []byte) error { return c.session.SendDatagram(data) }

// ReceiveDatagram waits for a datagram.
func (c *webTransport) ReceiveDatagram() ([]byte, error) {
	return c.session.ReceiveDatagram(context.Background())
}

// Close ends the whole QUIC connection: nothing less unblocks SendDatagram. What is written and not yet delivered is lost.
func (c *webTransport) Close() error {
	return c.quic.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "")
}

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:                  true,
		EnableStreamResetPartialDelivery: true,
		// The least that QUIC allows, which passes through tunnels and VPNs.
		InitialPacketSize: 1200,
		MaxIdleTimeout:    maxIdle,
		KeepAlivePeriod:   3 * time.Second,
	}
}

const (
	offerPath = "/connect"
	playPath  = "/play"
)
