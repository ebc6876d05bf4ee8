package mesh

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"sync"

	"github.com/quic-go/quic-go"
)

// Protocol is the ALPN name of connections between nodes. It has no version: the
// greeting has, so that a mismatch can be named.
const Protocol = "wayfare-mesh"

// Anyone can be refused, so only so many refusals a second are logged.
const loggedRefusalRate, loggedRefusalBurst = 0.2, 10

// Serve takes a connection that chose [Protocol], and returns when it has ended.
func (m *Mesh) Serve(conn *quic.Conn) {
	if !m.enter() {
		hangUp(conn, errClosed)
		return
	}
	defer m.workers.Done()
	ctx, cancel := context.WithTimeout(m.life, m.config.Patience)
	peer, err := m.beGreeted(ctx, conn)
	if cancel(); err != nil {
		if m.life.Err() == nil && !errors.Is(err, errReplaced) && m.refusals.Allow() {
			m.config.Log.Warn("refused a connection as a node", "from", conn.RemoteAddr().String(), "cause", err)
		}
		hangUp(conn, err)
		return
	}
	m.newLink(peer).run(conn)
}

// Listen serves peers on a socket that has no players, which is closed with the mesh. It returns its address.
func (m *Mesh) Listen(socket net.PacketConn) (string, error) {
	config, err := listenerTLS()
	if err != nil {
		return "", err
	}
	transport := &quic.Transport{Conn: socket}
	listener, err := transport.Listen(config, m.quicConfig())
	if err != nil {
		return "", err
	}
	release := func() { _, _ = transport.Close(), socket.Close() } // Every connection has ended.
	if !m.work(func() { m.serveEach(listener); release() }) {
		release()
		return "", errClosed
	}
	return socket.LocalAddr().String(), nil
}

func (m *Mesh) serveEach(listener *quic.Listener) {
	var served sync.WaitGroup
	defer served.Wait()
	for {
		conn, err := listener.Accept(m.life)
		if err != nil {
			return
		}
		served.Go(func() { m.Serve(conn) })
	}
}

// listenerTLS has a certificate only because TLS wants one.
func listenerTLS() (*tls.Config, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, fmt.Errorf("making a key: %w", err)
	}
	certificate, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, public, private)
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}}, NextProtos: []string{Protocol}}, nil
}
