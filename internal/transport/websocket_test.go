package transport

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/protocol"
)

var oneShot = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// startPlaying serves play until the test ends or stop is called, and returns the page's address.
func startPlaying(t *testing.T, play func(Conn)) (url string, stop func()) {
	t.Helper()
	server, err := Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx, http.NotFoundHandler(), play, slog.New(slog.DiscardHandler)) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return fmt.Sprint("http://127.0.0.1:", server.Port()), stop
}

func mustDial(t *testing.T, client *http.Client, url string, kind Kind) Conn {
	t.Helper()
	conn, err := Dial(t.Context(), client, url, kind)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// expectEcho sends a datagram, and a stream too long for one WebSocket message.
func expectEcho(t *testing.T, conn Conn) {
	t.Helper()
	link := NewLink(conn)
	defer link.Close()
	datagram, stream := bytes.Repeat([]byte{7}, protocol.MaxSnapshot), bytes.Repeat([]byte("stream"), 12000)
	link.SendDatagram(datagram)
	go link.SendStream(stream)
	var heard []byte
	for piece := range link.Stream() {
		if heard = append(heard, piece...); len(heard) >= len(stream) {
			break
		}
	}
	if !bytes.Equal(heard, stream) {
		t.Fatalf("the stream gave %d bytes for %d, or other ones", len(heard), len(stream))
	}
	select {
	case got := <-link.Datagrams():
		if !bytes.Equal(got, datagram) {
			t.Errorf("a datagram of %d bytes came back", len(got))
		}
	case <-time.After(10 * time.Second):
		t.Error("no datagram came back")
	}
}

func TestAWebSocketCarriesTheStreamAndDatagrams(t *testing.T) {
	server := start(t)
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: trusting(t, server), ForceAttemptHTTP2: true}}
	for _, scheme := range []string{"http", "https"} {
		expectEcho(t, mustDial(t, client, fmt.Sprintf("%s://localhost:%d/", scheme, server.Port()), WebSocket))
	}
}

func TestAutoFallsBackOnlyWhenUDPIsBlocked(t *testing.T) {
	url, _ := startPlaying(t, echo)
	if got := mustDial(t, oneShot, url, Auto).Kind(); got != WebTransport {
		t.Errorf("with UDP open, got %s", got)
	}

	hole, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer hole.Close() //nolint:errcheck // Never written to.
	mux := http.NewServeMux()
	mux.Handle(playPath, acceptWebSockets(t.Context(), echo))
	mux.HandleFunc(offerPath, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"url": "https://%s/play"}`, hole.LocalAddr())
	})
	page := httptest.NewServer(mux)
	defer page.Close()
	// QUIC by itself gives up after 5 s.
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
	defer cancel()
	conn, err := Dial(ctx, oneShot, page.URL, Auto)
	if err != nil || conn.Kind() != WebSocket {
		t.Fatalf("with UDP blocked, got %v, %v", conn, err)
	}
	expectEcho(t, conn)
}

func TestAFailedDialNamesItsCauses(t *testing.T) {
	page := httptest.NewServer(http.NotFoundHandler())
	defer page.Close()
	for kind, want := range map[Kind]string{Auto: "is it a Wayfare server?; then cannot reach", WebSocket: "404", "pigeon": "allowed: auto"} {
		if _, err := Dial(t.Context(), oneShot, page.URL, kind); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", kind, err)
		}
	}
}

func TestOnlyTheServersOwnPagesOpenAWebSocket(t *testing.T) {
	url, _ := startPlaying(t, func(Conn) {})
	for _, c := range []struct {
		origin, host string
		want         int
	}{
		{url, "", http.StatusSwitchingProtocols},
		{"http://game.example", "game.example", http.StatusSwitchingProtocols},
		{"https://game.example", "game.example", http.StatusSwitchingProtocols},
		{"http://other.example", "game.example", http.StatusForbidden},
		{"http://127.0.0.1:1", "", http.StatusForbidden},
	} {
		options := &websocket.DialOptions{HTTPClient: oneShot, Host: c.host, HTTPHeader: http.Header{"Origin": {c.origin}}}
		socket, response, err := websocket.Dial(t.Context(), url+playPath, options) //nolint:bodyclose // The library does.
		if err == nil {
			_ = socket.CloseNow()
		}
		if response == nil || response.StatusCode != c.want {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestABadMessageClosesOnlyItsWebSocketWithAReason(t *testing.T) {
	var sessions sync.WaitGroup
	t.Cleanup(sessions.Wait)
	url, _ := startPlaying(t, func(conn Conn) {
		defer sessions.Done()
		session := host.NewSession(host.Options{})
		session.Serve(conn, func(context.Context, host.Hello) { session.Close("Heard.", true) })
	})
	for want, c := range map[string]struct {
		kind    websocket.MessageType
		message []byte
	}{
		"is text":           {websocket.MessageText, []byte("hello")},
		"is empty":          {websocket.MessageBinary, nil},
		"unknown channel 2": {websocket.MessageBinary, []byte{2, 0}},
		"more than 16384":   {websocket.MessageBinary, make([]byte, 40000)},
		"input datagram":    {websocket.MessageBinary, []byte{1, 2, 3}},
	} {
		sessions.Add(2)
		bystander, offender := NewLink(mustDial(t, oneShot, url, WebSocket)), mustDial(t, oneShot, url, WebSocket)
		if err := offender.(*webSocket).socket.Write(t.Context(), c.kind, c.message); err != nil {
			t.Fatal(err)
		}
		link := NewLink(offender)
		heard, _, _ := protocol.NextMessage(<-link.Stream(), protocol.MaxServerFrame)
		if goodbye, _ := heard.(protocol.Goodbye); !strings.Contains(goodbye.Reason, want) || goodbye.Retry {
			t.Errorf("want %q, got %+v", want, heard)
		}
		bystander.SendStream(protocol.Frame(protocol.Hello{Version: protocol.Version}))
		if got := <-bystander.Stream(); !bytes.Equal(got, protocol.Frame(protocol.Goodbye{Reason: "Heard.", Retry: true})) {
			t.Errorf("%s: the bystander heard %q", want, got)
		}
		link.Close()
		bystander.Close()
	}
}

func TestLittleWaitsForAStalledWebSocketAndStoppingFreesItsSender(t *testing.T) {
	var sent atomic.Int64
	ended := make(chan struct{})
	url, stop := startPlaying(t, func(conn Conn) {
		defer close(ended)
		for conn.SendDatagram(make([]byte, 1000)) == nil {
			sent.Add(1000)
		}
	})
	mustDial(t, oneShot, url, WebSocket)
	for before := int64(0); before == 0 || sent.Load() > before; time.Sleep(100 * time.Millisecond) {
		before = sent.Load()
	}
	// Most of this is the peer's receive buffer. Left alone, the kernel takes megabytes.
	if sent.Load() > 400<<10 {
		t.Errorf("%d bytes were taken for a peer that reads nothing", sent.Load())
	}
	stop()
	<-ended
}

func TestClosingUnblocksBothReaders(t *testing.T) {
	url, _ := startPlaying(t, echo)
	for _, kind := range []Kind{WebTransport, WebSocket} {
		conn, failures := mustDial(t, oneShot, url, kind), make(chan error)
		go func() { _, err := conn.ReceiveDatagram(); failures <- err }()
		go func() { _, err := conn.Read(make([]byte, 1)); failures <- err }()
		_ = conn.Close()
		for range 2 {
			if err := <-failures; err == nil {
				t.Errorf("%s: got %v", kind, err)
			}
		}
	}
}
