package transport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

func addressOf(server *Server) string { return fmt.Sprint("127.0.0.1:", server.Port()) }

func gameOf(server *Server) string { return "https://" + addressOf(server) + playPath }

func tryQUIC(t *testing.T, server *Server) (*quic.Conn, error) {
	t.Helper()
	trust, config := trusting(t, server), quicConfig()
	trust.NextProtos, config.RequireStreamCreditRelease = []string{http3.NextProtoH3}, true
	conn, err := quic.DialAddr(t.Context(), addressOf(server), trust, config)
	if err == nil {
		t.Cleanup(func() { _ = conn.CloseWithError(0, "") })
	}
	return conn, err
}

func dialQUIC(t *testing.T, server *Server) *quic.Conn {
	t.Helper()
	conn, err := tryQUIC(t, server)
	check(t, err)
	return conn
}

// sessionsOn returns a function that opens sessions on one connection. With flow control, the protocol allows several.
func sessionsOn(t *testing.T, conn *quic.Conn, url string) func(http.Header) (*webtransport.Session, error) {
	t.Helper()
	client, err := (&webtransport.Transport{Config: &webtransport.Config{MaxIncomingData: 1 << 20}}).NewClientConn(conn)
	check(t, err)
	return func(header http.Header) (*webtransport.Session, error) {
		_, session, err := client.Dial(t.Context(), url, header) //nolint:bodyclose // The body is the session.
		return session, err
	}
}

// ask sends a request's head, and no more.
func ask(t *testing.T, conn *quic.Conn, request *http.Request) *http3.RequestStream {
	t.Helper()
	stream, err := new(http3.Transport).NewRawClientConn(conn).OpenRequestStream(t.Context())
	check(t, err)
	check(t, stream.SendRequestHeader(request))
	return stream
}

func openWebSocket(t *testing.T, server *Server, header http.Header) error {
	t.Helper()
	socket, _, err := websocket.Dial(t.Context(), pageOf(server)+playPath, &websocket.DialOptions{HTTPClient: oneShot, HTTPHeader: header}) //nolint:bodyclose // The library does.
	if err == nil {
		err = socket.CloseNow()
	}
	return err
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

func TestAConnectionHasOneSessionAndFewStreams(t *testing.T) {
	var plays atomic.Int32
	server := listen(t, "127.0.0.1:0")
	run(t, server, func(conn Conn) { plays.Add(1); echo(conn) }, nil)
	conn := dialQUIC(t, server)
	open := sessionsOn(t, conn, gameOf(server))
	session, err := open(nil)
	check(t, err)
	control, err := session.OpenStream()
	check(t, err)
	if _, err := session.OpenStream(); err == nil {
		t.Error("the session has a second stream")
	}
	if _, err := open(nil); err == nil || !strings.Contains(err.Error(), "429") {
		t.Errorf("a second session: %v", err)
	}

	var both, oneWay int
	for range 200 {
		if _, err := conn.OpenStream(); err == nil {
			both++
		}
		if _, err := conn.OpenUniStream(); err == nil {
			oneWay++
		}
	}
	if both > maxStreams || oneWay > maxUniStreams {
		t.Errorf("%d more streams, and %d one-way", both, oneWay)
	}
	expectEcho(t, &webTransport{conn, session, control})
	if plays.Load() != 1 {
		t.Errorf("it played %d times", plays.Load())
	}
}

func TestLittleIsHeldForAStreamThatIsNotRead(t *testing.T) {
	server := listen(t, "127.0.0.1:0")
	run(t, server, func(conn Conn) { _, _ = conn.ReceiveDatagram() }, nil)
	control := mustDial(t, oneShot, pageOf(server), WebTransport).(*webTransport).control
	check(t, control.SetWriteDeadline(time.Now().Add(200*time.Millisecond)))
	if n, err := control.Write(make([]byte, 1<<20)); n > 2*streamWindow || !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("%d bytes were taken: %v", n, err)
	}
}

func TestAClientThatGetsNoFurtherIsHungUpOn(t *testing.T) {
	const patience = 500 * time.Millisecond
	server := listen(t, "127.0.0.1:0")
	server.patience, server.sendPatience = patience, patience
	run(t, server, echo, nil)
	players := []Conn{mustDial(t, oneShot, pageOf(server), WebTransport), mustDial(t, oneShot, pageOf(server), WebSocket)}
	_, err := players[0].Write([]byte{0})
	check(t, err)
	_, err = players[0].Read([]byte{0})
	check(t, err)

	ends := map[string]context.Context{}
	for name, stall := range map[string]func(*quic.Conn){
		"no request": func(*quic.Conn) {},
		"half a request": func(conn *quic.Conn) {
			stream, err := conn.OpenStream()
			check(t, err)
			_, err = stream.Write([]byte{1, 60})
			check(t, err)
		},
		"half a body": func(conn *quic.Conn) {
			post, err := http.NewRequest(http.MethodPost, "https://"+addressOf(server), nil)
			check(t, err)
			ask(t, conn, post)
		},
		"an answer left unread": func(conn *quic.Conn) {
			get, err := http.NewRequest(http.MethodGet, "https://"+addressOf(server)+endlessPath, nil)
			check(t, err)
			check(t, ask(t, conn, get).Close())
		},
		"no control stream": func(conn *quic.Conn) {
			_, err := sessionsOn(t, conn, gameOf(server))(nil)
			check(t, err)
		},
	} {
		conn := dialQUIC(t, server)
		stall(conn)
		ends["QUIC with "+name] = conn.Context()
	}
	for _, sent := range []string{"", "GET / HT", "\x16\x03\x01", "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"} {
		conn, err := net.Dial("tcp", addressOf(server))
		check(t, err)
		ended, end := context.WithCancel(t.Context())
		ends[fmt.Sprintf("TCP with %q", sent)] = ended
		go func() {
			defer end()
			_, _ = io.WriteString(conn, sent)
			_, _ = io.Copy(io.Discard, conn)
			_ = conn.Close()
		}()
	}
	for name, ended := range ends {
		eventually(t, "the end of "+name, func() bool { return ended.Err() != nil })
	}
	for _, conn := range players {
		expectEcho(t, conn)
	}
}

func TestConnectionsAreBoundedAndTheirPlacesFreed(t *testing.T) {
	server := listen(t, "127.0.0.1:0")
	server.maxConnections = 2
	run(t, server, echo, nil)

	first, _ := dialQUIC(t, server), dialQUIC(t, server)
	if _, err := tryQUIC(t, server); err == nil || !strings.Contains(err.Error(), "CONNECTION_REFUSED") {
		t.Errorf("a third QUIC connection: %v", err)
	}
	check(t, first.CloseWithError(0, ""))
	eventually(t, "a free place for QUIC", func() bool { _, err := tryQUIC(t, server); return err == nil })

	player, _ := mustDial(t, oneShot, pageOf(server), WebSocket), mustDial(t, oneShot, pageOf(server), WebSocket)
	if openWebSocket(t, server, nil) == nil {
		t.Error("a third TCP connection was served")
	}
	check(t, player.Close())
	for range 3 {
		eventually(t, "a free place for TCP", func() bool { return openWebSocket(t, server, nil) == nil })
	}
}
