// Package transport carries Wayfare's connections over WebTransport, and serves
// HTTP/1.1, HTTP/2 and HTTP/3 beside them on one port number.
package transport

import (
	"context"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

// Conn is a WebTransport session with its one control stream.
type Conn struct {
	quic    *quic.Conn
	session *webtransport.Session
	control *webtransport.Stream
}

// Read reads from the control stream.
func (c *Conn) Read(p []byte) (int, error) { return c.control.Read(p) }

// Write writes to the control stream.
func (c *Conn) Write(p []byte) (int, error) { return c.control.Write(p) }

// SendDatagram sends a datagram. It blocks while 32 others are queued.
func (c *Conn) SendDatagram(data []byte) error { return c.session.SendDatagram(data) }

// ReceiveDatagram waits for a datagram.
func (c *Conn) ReceiveDatagram(ctx context.Context) ([]byte, error) {
	return c.session.ReceiveDatagram(ctx)
}

// Close ends the whole QUIC connection: nothing less unblocks SendDatagram.
func (c *Conn) Close() error {
	return c.quic.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "")
}

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:                  true,
		EnableStreamResetPartialDelivery: true,
		// The least that QUIC allows, which passes through tunnels and VPNs.
		InitialPacketSize: 1200,
		MaxIdleTimeout:    10 * time.Second,
		KeepAlivePeriod:   3 * time.Second,
	}
}

// offer is the answer to GET /connect.
type offer struct {
	URL string `json:"url"`
	// CertificateHashes are SHA-256, in hex.
	CertificateHashes []string `json:"certificateHashes"`
}

const (
	offerPath = "/connect"
	playPath  = "/play"
)
