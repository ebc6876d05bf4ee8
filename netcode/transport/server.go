package transport

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
	"golang.org/x/sync/errgroup"
)

const (
	requestTimeout = 10 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 64 << 10
)

// Server owns one port number, on TCP and UDP.
type Server struct {
	sockets      *sockets
	certificates certificates
}

// Listen binds HOST:PORT. The host "localhost" is both loopback addresses, and
// port 0 is any free one.
func Listen(address string) (*Server, error) {
	sockets, err := bind(address)
	if err != nil {
		return nil, err
	}
	return &Server{sockets: sockets}, nil
}

// Port returns the port number that was bound.
func (s *Server) Port() int { return s.sockets.port }

// Close frees the port. [Server.Serve] does that too.
func (s *Server) Close() { s.sockets.close() }

type quicConnKey struct{}

// Serve serves pages over HTTP/1.1, 2 and 3, and calls play with each player's
// connection, on a goroutine of its own, until ctx ends.
func (s *Server) Serve(ctx context.Context, pages http.Handler, play func(Conn), log *slog.Logger) error {
	defer s.Close()
	mux := http.NewServeMux()
	udp := s.newWebTransport(mux)
	tcp := &http.Server{
		Handler: s.advertiseHTTP3(mux), ReadHeaderTimeout: requestTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		// Every browser that meets the self-signed certificate fails a handshake.
		ErrorLog:  slog.NewLogLogger(log.Handler(), slog.LevelDebug),
		Protocols: new(http.Protocols),
	}
	tcp.Protocols.SetHTTP1(true)
	tcp.Protocols.SetHTTP2(true)
	tcp.Protocols.SetUnencryptedHTTP2(true)
	mux.Handle("/", pages)
	mux.HandleFunc("GET "+offerPath, s.serveOffer)
	mux.HandleFunc("CONNECT "+playPath, func(w http.ResponseWriter, r *http.Request) { upgrade(udp, w, r, play) })

	group, ctx := errgroup.WithContext(ctx)
	mux.HandleFunc("GET "+playPath, acceptWebSockets(ctx, play))
	unlessStopping := func(err error) error {
		select {
		case <-ctx.Done():
			return nil
		default:
			return err
		}
	}
	for _, listener := range s.sockets.tcp {
		config := &tls.Config{GetCertificate: s.certificates.get, NextProtos: []string{"h2", "http/1.1"}}
		group.Go(func() error { return unlessStopping(tcp.Serve(sniff(listener, config))) })
	}
	for _, socket := range s.sockets.udp {
		group.Go(func() error { return unlessStopping(udp.Serve(socket)) })
	}
	<-ctx.Done()
	return errors.Join(tcp.Close(), udp.Close(), group.Wait())
}

func (s *Server) newWebTransport(handler http.Handler) *webtransport.Server {
	return &webtransport.Server{
		H3: &http3.Server{
			Handler:        handler,
			TLSConfig:      &tls.Config{GetCertificate: s.certificates.get, NextProtos: []string{http3.NextProtoH3}},
			QUICConfig:     quicConfig(),
			MaxHeaderBytes: maxHeaderBytes,
			ConnContext: func(ctx context.Context, conn *quic.Conn) context.Context {
				return context.WithValue(ctx, quicConnKey{}, conn)
			},
		},
		// Safari refuses a server that leaves any of these settings out.
		Config:      &webtransport.Config{MaxIncomingStreams: 1, MaxIncomingUniStreams: -1, MaxIncomingData: 1 << 20},
		CheckOrigin: sameServer,
	}
}

func (s *Server) advertiseHTTP3(next http.Handler) http.Handler {
	service := fmt.Sprintf(`h3=":%d"; ma=3600`, s.Port())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.TLS != nil {
			w.Header().Set("Alt-Svc", service)
		}
		next.ServeHTTP(w, r)
	})
}

func (s *Server) serveOffer(w http.ResponseWriter, r *http.Request) {
	current, next, err := s.certificates.at(time.Now())
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	host := (&url.URL{Host: r.Host}).Hostname()
	// The name localhost may lead to a loopback address that is not bound.
	if local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok && host == "localhost" && local.IP.IsLoopback() {
		host = local.IP.String()
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(offer{ // A failure means that the client has gone.
		URL:               "https://" + net.JoinHostPort(host, strconv.Itoa(s.Port())) + playPath,
		CertificateHashes: []string{hashOf(current.Certificate[0]), hashOf(next.Certificate[0])},
	})
}

func upgrade(server *webtransport.Server, w http.ResponseWriter, r *http.Request, play func(Conn)) {
	connection, overQUIC := r.Context().Value(quicConnKey{}).(*quic.Conn)
	if !overQUIC {
		http.Error(w, "playing needs WebTransport over HTTP/3", http.StatusBadRequest)
		return
	}
	session, err := server.Upgrade(w, r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	conn := &webTransport{quic: connection, session: session}
	defer conn.Close() //nolint:errcheck // It is over either way.
	ctx, cancel := context.WithTimeout(session.Context(), requestTimeout)
	defer cancel()
	if conn.control, err = session.AcceptStream(ctx); err == nil {
		play(conn)
	}
}
