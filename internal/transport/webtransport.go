package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
	"golang.org/x/time/rate"
)

const (
	// A player needs two streams, and HTTP/3 three one-way ones. The rest are for loading the page.
	maxStreams, maxUniStreams = 16, 8
	// What a client may send ahead of its reader, on one stream and on all.
	streamWindow, connectionWindow = 64 << 10, 256 << 10
	// Beyond this many handshakes a second, a client must first show that its address is its own.
	maxUnprovenRate = 200
)

// visit is the state of one QUIC connection.
type visit struct {
	conn    *quic.Conn
	playing atomic.Bool
}

type visitKey struct{}

func (s *Server) newWebTransport(handler http.Handler) *webtransport.Server {
	return &webtransport.Server{
		H3: &http3.Server{
			Handler: s.withDeadlines(handler), ReadHeaderTimeout: s.patience, IdleTimeout: s.patience, MaxHeaderBytes: maxHeaderBytes,
			ConnContext: func(ctx context.Context, conn *quic.Conn) context.Context {
				return context.WithValue(ctx, visitKey{}, &visit{conn: conn})
			},
		},
		// Safari refuses a server that leaves any of these settings out.
		Config:      &webtransport.Config{MaxIncomingStreams: 1, MaxIncomingUniStreams: 1, MaxIncomingData: 1 << 20},
		CheckOrigin: s.Public.admits,
	}
}

// withDeadlines does what http3.Server has no settings for. Without them, a body
// that stalls in either direction would keep its connection for good.
func (s *Server) withDeadlines(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.URL.Path != playPath { // A session is its request's body.
			stream, now := http.NewResponseController(w), time.Now()
			_, _ = stream.SetReadDeadline(now.Add(s.patience)), stream.SetWriteDeadline(now.Add(s.sendPatience)) // They fail only once it is closed.
		}
		next.ServeHTTP(w, r)
	})
}

// listenQUIC listens on a socket, for as many connections as there are places.
func (s *Server) listenQUIC(socket net.PacketConn, places *places) (*quic.Transport, *quic.EarlyListener, error) {
	config := quicConfig()
	config.RequireStreamCreditRelease = true
	config.MaxIncomingStreams, config.MaxIncomingUniStreams = maxStreams, maxUniStreams
	config.InitialStreamReceiveWindow, config.MaxStreamReceiveWindow = streamWindow, streamWindow
	config.InitialConnectionReceiveWindow, config.MaxConnectionReceiveWindow = connectionWindow, connectionWindow
	protocols := []string{http3.NextProtoH3}
	if d := s.diversion; d != nil {
		protocols, config.AllowConnectionWindowIncrease = append(protocols, d.protocol), d.mayGrow
		config.MaxStreamReceiveWindow, config.MaxConnectionReceiveWindow = divertedStreamWindow, divertedConnectionWindow
	}

	unproven := rate.NewLimiter(maxUnprovenRate, maxUnprovenRate)
	transport := &quic.Transport{
		Conn: socket,
		// A first packet's address can be forged, so half of each share is kept for those who prove theirs.
		VerifySourceAddress: func(from net.Addr) bool { return places.halfTaken(from) || !unproven.Allow() },
		ConnContext: func(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
			free := places.take(client.RemoteAddr)
			if free == nil {
				return nil, errors.New("too many connections")
			}
			context.AfterFunc(ctx, free) // It also ends with a handshake that fails, or takes 10 s.
			return ctx, nil
		},
	}
	hushBufferWarning()
	listener, err := transport.ListenEarly(&tls.Config{GetCertificate: s.gameCertificates.getter(s.now), NextProtos: protocols}, config)
	return transport, listener, err
}

// serveQUIC serves each connection on a goroutine of the group, until ctx ends.
// Its loop must never wait: quic-go refuses connections once 32 are ready and not accepted.
func (s *Server) serveQUIC(ctx context.Context, server *webtransport.Server, listener *quic.EarlyListener, connections *sync.WaitGroup) error {
	for {
		conn, err := listener.Accept(ctx)
		if err != nil {
			return err
		}
		connections.Go(func() {
			if s.diversion.take(ctx, conn) {
				return
			}
			if server.ServeQUICConn(conn) != nil {
				_ = conn.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeInternalError), "") // It has most likely gone already.
			}
		})
	}
}

func (s *Server) acceptWebTransport(server *webtransport.Server, play func(Conn)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v, overQUIC := r.Context().Value(visitKey{}).(*visit)
		if !overQUIC {
			http.Error(w, "playing needs WebTransport over HTTP/3", http.StatusBadRequest)
			return
		}
		if v.playing.Swap(true) {
			http.Error(w, "a connection can have only one session", http.StatusTooManyRequests)
			return
		}
		session, err := server.Upgrade(w, r)
		if err != nil {
			v.playing.Store(false)
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		conn := &webTransport{quic: v.conn, session: session}
		defer conn.Close() //nolint:errcheck // It is over either way.
		ctx, cancel := context.WithTimeout(session.Context(), s.patience)
		defer cancel()
		if conn.control, err = session.AcceptStream(ctx); err == nil {
			play(conn)
		}
	}
}
