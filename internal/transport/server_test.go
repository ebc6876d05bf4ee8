package transport

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/quic-go/http3"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listen(t *testing.T, address string) *Server {
	t.Helper()
	server, err := Listen(address)
	check(t, err)
	return server
}

const endlessPath = "/endless"

// run serves a game, and pages that read their request and name its protocol, until the test ends.
func run(t *testing.T, server *Server, play func(Conn), log *slog.Logger) {
	pages := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == endlessPath {
			_, _ = io.Copy(w, rand.Reader)
		}
		_, _ = io.Copy(io.Discard, r.Body)
		fmt.Fprint(w, r.Proto)
	})
	ended := make(chan error)
	go func() { ended <- server.Serve(t.Context(), pages, play, cmp.Or(log, slog.New(slog.DiscardHandler))) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
}

// start serves a game that echoes.
func start(t *testing.T) *Server {
	t.Helper()
	server := listen(t, "localhost:0")
	run(t, server, echo, nil)
	return server
}

func pageOf(server *Server) string { return "http://" + addressOf(server) }

func echo(conn Conn) {
	go io.Copy(conn, conn) //nolint:errcheck // It ends with the connection.
	for {
		datagram, err := conn.ReceiveDatagram()
		if err != nil || conn.SendDatagram(datagram) != nil {
			return
		}
	}
}

// trusting trusts the server's certificates of this moment.
func trusting(t *testing.T, server *Server) *tls.Config {
	t.Helper()
	roots := x509.NewCertPool()
	for _, c := range []*certificates{&server.pageCertificates, &server.gameCertificates} {
		current, _, err := c.at(server.now())
		check(t, err)
		roots.AddCert(parse(t, current))
	}
	return &tls.Config{RootCAs: roots}
}

func parse(t *testing.T, c *tls.Certificate) *x509.Certificate {
	t.Helper()
	parsed, err := x509.ParseCertificate(c.Certificate[0])
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestOnePortServesEveryVersionOfHTTP(t *testing.T) {
	server := start(t)
	var h2c http.Protocols
	h2c.SetUnencryptedHTTP2(true)
	h3 := &http3.Transport{TLSClientConfig: trusting(t, server)}
	defer h3.Close() //nolint:errcheck // Only read from.
	for _, c := range []struct {
		scheme, want string
		via          http.RoundTripper
	}{
		{"http", "HTTP/1.1", &http.Transport{}},
		{"http", "HTTP/2.0", &http.Transport{Protocols: &h2c}},
		{"https", "HTTP/1.1", &http.Transport{TLSClientConfig: trusting(t, server)}},
		{"https", "HTTP/2.0", &http.Transport{TLSClientConfig: trusting(t, server), ForceAttemptHTTP2: true}},
		{"https", "HTTP/3.0", h3},
	} {
		client := &http.Client{Transport: c.via}
		response, err := client.Get(fmt.Sprintf("%s://127.0.0.1:%d/", c.scheme, server.Port()))
		if err != nil {
			t.Fatalf("%s over %s: %v", c.want, c.scheme, err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		client.CloseIdleConnections()
		advertised := strings.Contains(response.Header.Get("Alt-Svc"), "h3=")
		if string(body) != c.want || advertised != (c.scheme == "https" && c.via != h3) {
			t.Errorf("%s over %s: got %q, HTTP/3 advertised: %v", c.want, c.scheme, body, advertised)
		}
	}
}

func TestEveryLoopbackNameCanPlay(t *testing.T) {
	for _, address := range []string{"localhost:0", "127.0.0.1:0"} {
		server := listen(t, address)
		run(t, server, echo, nil)
		hosts := []string{"localhost", "127.0.0.1"}
		if probe, err := net.Listen("tcp", "[::1]:0"); err == nil && probe.Close() == nil && address == "localhost:0" {
			hosts = append(hosts, "::1")
		}
		for _, host := range hosts {
			page := "http://" + net.JoinHostPort(host, fmt.Sprint(server.Port()))
			expectEcho(t, mustDial(t, oneShot, page, WebTransport))
			expectEcho(t, mustDial(t, oneShot, page, WebSocket))

			// A browser also names its page, and may take localhost for either address.
			o, err := fetchOffer(t.Context(), oneShot, page+offerPath)
			check(t, err)
			if _, err := sessionsOn(t, dialQUIC(t, server), o.URL)(http.Header{"Origin": {page}}); err != nil || strings.Contains(o.URL, "localhost") {
				t.Errorf("%s is sent to %s: %v", page, o.URL, err)
			}
		}
	}
}

func TestDialTrustsOnlyTheOfferedHashes(t *testing.T) {
	server := start(t)
	page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"url": "https://127.0.0.1:%d/play", "certificateHashes": ["00"]}`, server.Port())
	}))
	defer page.Close()
	if _, err := Dial(t.Context(), page.Client(), page.URL, WebTransport); err == nil || !strings.Contains(err.Error(), "not one that the server offered") {
		t.Errorf("got %v", err)
	}
}

func TestADialEndsWithItsContextThoughTheServerNeverAnswers(t *testing.T) {
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	server := listen(t, "127.0.0.1:0")
	server.Gate = func(http.Handler) http.Handler {
		return http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			giveUp()
			select {
			case <-r.Context().Done():
			case <-time.After(5 * time.Second):
				t.Error("the dial is still waiting")
			}
		})
	}
	run(t, server, echo, nil)
	if _, err := Dial(ctx, oneShot, pageOf(server), WebTransport); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSettingsAreThoseThatSafariNeeds(t *testing.T) {
	conn := dialQUIC(t, start(t))
	client := (&http3.Transport{EnableDatagrams: true}).NewClientConn(conn)
	<-client.ReceivedSettings()
	settings, state := client.Settings(), conn.ConnectionState()
	for name, id := range map[string]uint64{"MAX_SESSIONS": 0x14e9cd29, "INITIAL_MAX_DATA": 0x2b61, "INITIAL_MAX_STREAMS_UNI": 0x2b64, "INITIAL_MAX_STREAMS_BIDI": 0x2b65} {
		if settings.Other[id] == 0 {
			t.Errorf("WT_%s is not sent, or is 0", name)
		}
	}
	if !settings.EnableDatagrams || !settings.EnableExtendedConnect || !state.SupportsDatagrams.Remote || !state.SupportsStreamResetPartialDelivery.Remote {
		t.Errorf("HTTP/3 has %+v, and QUIC %+v and %+v", settings, state.SupportsDatagrams, state.SupportsStreamResetPartialDelivery)
	}
}

// Safari keeps to the session's flow control, and so falls silent unless its credit is renewed.
func TestASessionWithFlowControlOutlastsItsFirstCredit(t *testing.T) {
	server := start(t)
	session, err := sessionsOn(t, dialQUIC(t, server), gameOf(server))(nil)
	check(t, err)
	control, err := session.OpenStream()
	check(t, err)
	check(t, control.SetDeadline(time.Now().Add(20*time.Second)))
	go control.Write(make([]byte, 3<<19)) //nolint:errcheck // The read fails too.
	_, err = io.CopyN(io.Discard, control, 3<<19)
	check(t, err)
}

func TestATakenPortIsNamed(t *testing.T) {
	taken, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close() //nolint:errcheck // Never written to.
	if _, err := Listen(taken.LocalAddr().String()); err == nil || !strings.Contains(err.Error(), taken.LocalAddr().String()) {
		t.Errorf("got %v", err)
	}
}
