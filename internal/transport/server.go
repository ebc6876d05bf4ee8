package transport

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// requestTimeout is how long a client may take over each step towards a page or a game.
	requestTimeout = 10 * time.Second
	// responseTimeout lets a large world reach a slow link.
	responseTimeout = 15 * time.Minute
	idleTimeout     = 2 * time.Minute
	maxHeaderBytes  = 64 << 10
	// maxConnections, for each of TCP and QUIC, is above a node's players, so that a full one can say so.
	maxConnections = 20000
)

// Server owns one port number, on TCP and UDP.
type Server struct {
	// Public may be set before [Server.Serve].
	Public Public
	// Gate may be set before [Server.Serve]. It wraps the handler of players' connections, which returns when one ends.
	Gate func(http.Handler) http.Handler
	// Share may be set before [Server.Serve]. It counts the connections that never reach the Gate too.
	Share Share
	// Certificate may be set before [Server.Serve]. It returns the pages' certificate, or nil for the
	// self-signed one. The game keeps its own, which browsers accept by its hash whoever signed the page's.
	Certificate func(*tls.ClientHelloInfo) *tls.Certificate

	sockets                            *sockets
	pageCertificates, gameCertificates certificates
	diversion                          *diversion

	now            func() time.Time
	patience       time.Duration
	sendPatience   time.Duration
	maxConnections int
}

// Listen binds HOST:PORT. The host "localhost" is both loopback addresses, and
// port 0 is any free one.
func Listen(address string) (*Server, error) {
	sockets, err := bind(address)
	if err != nil {
		return nil, err
	}
	s := &Server{
		Gate:    func(next http.Handler) http.Handler { return next },
		sockets: sockets, pageCertificates: certificates{period: pagePeriod}, gameCertificates: certificates{period: gamePeriod},
		now: time.Now, patience: requestTimeout, sendPatience: responseTimeout, maxConnections: maxConnections,
	}
	s.UseSeed([]byte(rand.Text()))
	return s, nil
}

// Port returns the port number that was bound.
func (s *Server) Port() int { return s.sockets.port }

// Close frees the port. [Server.Serve] does that too.
func (s *Server) Close() { s.sockets.close() }

// Serve serves pages over HTTP/1.1, 2 and 3, and calls play with each player's
// connection, on a goroutine of its own, until ctx ends.
func (s *Server) Serve(ctx context.Context, pages http.Handler, play func(Conn), log *slog.Logger) error {
	defer s.Close()
	if err := s.Public.Check(); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	mux := http.NewServeMux()
	tcp, udp := s.newHTTP(mux, log), s.newWebTransport(mux)
	mux.Handle("/", pages)
	mux.Handle("GET "+offerPath, s.Public.Guard(http.HandlerFunc(s.serveOffer)))
	mux.Handle("GET "+playPath, s.Public.Guard(s.Gate(acceptWebSockets(ctx, play))))
	mux.Handle("CONNECT "+playPath, s.Public.Guard(s.Gate(s.acceptWebTransport(udp, play))))

	start := func(serve func() error) {
		group.Go(func() error {
			err := serve()
			select {
			case <-ctx.Done():
				return nil
			default:
				return err
			}
		})
	}
	var visits sync.WaitGroup
	defer visits.Wait()
	tcpPlaces, udpPlaces := newPlaces(s.maxConnections, s.Share), newPlaces(s.maxConnections, s.Share)
	for _, socket := range s.sockets.udp {
		transport, listener, err := s.listenQUIC(socket, udpPlaces)
		if err != nil {
			start(func() error { return err })
			break
		}
		defer transport.Close() //nolint:errcheck // Its connections are closed first.
		start(func() error { return s.serveQUIC(ctx, udp, listener, &visits) })
	}
	adviseOnBuffers(s.sockets.udp, log)
	for _, listener := range s.sockets.tcp {
		start(func() error { return tcp.Serve(sniff(listener, s.pageTLS(), tcpPlaces, s.patience)) })
	}
	<-ctx.Done()
	return errors.Join(tcp.Close(), udp.Close(), group.Wait())
}

func (s *Server) newHTTP(handler http.Handler, log *slog.Logger) *http.Server {
	server := &http.Server{
		Handler: s.advertiseHTTP3(handler), MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: s.patience, WriteTimeout: s.sendPatience, IdleTimeout: idleTimeout,
		// Every browser that meets the self-signed certificate fails a handshake.
		ErrorLog:  slog.NewLogLogger(log.Handler(), slog.LevelDebug),
		Protocols: new(http.Protocols),
	}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetHTTP2(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	return server
}

// advertiseHTTP3 says nothing behind a proxy, whose pages must not go round it, nor where UDP has another port or certificate than the page.
func (s *Server) advertiseHTTP3(next http.Handler) http.Handler {
	service := fmt.Sprintf(`h3=":%d"; ma=3600`, s.Port())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.TLS != nil && s.Public.Origin == "" && !s.Public.Forwarded && s.Certificate == nil {
			w.Header().Set("Alt-Svc", service)
		}
		next.ServeHTTP(w, r)
	})
}
