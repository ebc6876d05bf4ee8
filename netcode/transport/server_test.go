package transport

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// start serves pages that name their protocol, and a game that echoes.
func start(t *testing.T) *Server {
	t.Helper()
	server, err := Listen("localhost:0")
	if err != nil {
		t.Fatal(err)
	}
	pages := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Proto) })
	ended := make(chan error)
	go func() { ended <- server.Serve(t.Context(), pages, echo, slog.New(slog.DiscardHandler)) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return server
}

func echo(conn Conn) {
	go io.Copy(conn, conn) //nolint:errcheck // It ends with the connection.
	for {
		datagram, err := conn.ReceiveDatagram()
		if err != nil || conn.SendDatagram(datagram) != nil {
			return
		}
	}
}

func trusting(t *testing.T, server *Server) *tls.Config {
	t.Helper()
	current, _, err := server.certificates.at(time.Now())
	if err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AddCert(parse(t, current))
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
	server := start(t)
	hosts := []string{"localhost"}
	for _, socket := range server.sockets.udp {
		hosts = append(hosts, socket.LocalAddr().(*net.UDPAddr).IP.String())
	}
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for _, host := range hosts {
		conn, err := Dial(t.Context(), client, "http://"+net.JoinHostPort(host, fmt.Sprint(server.Port())), WebTransport)
		if err != nil {
			t.Fatalf("%s: %v", host, err)
		}
		link := NewLink(conn)
		link.SendStream([]byte("hello"))
		if got := <-link.Stream(); string(got) != "hello" {
			t.Errorf("%s: the stream gave %q", host, got)
		}
		// The largest snapshot must fit before the path has been probed.
		link.SendDatagram(make([]byte, 1100))
		select {
		case got := <-link.Datagrams():
			if len(got) != 1100 {
				t.Errorf("%s: a datagram of %d bytes", host, len(got))
			}
		case <-time.After(10 * time.Second):
			t.Errorf("%s: no datagram", host)
		}
		link.Close()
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

func TestSettingsAreThoseThatSafariNeeds(t *testing.T) {
	server := start(t)
	config := trusting(t, server)
	config.NextProtos = []string{http3.NextProtoH3}
	conn, err := quic.DialAddr(t.Context(), fmt.Sprint("127.0.0.1:", server.Port()), config, quicConfig())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseWithError(0, "") //nolint:errcheck // Only read from.
	client := (&http3.Transport{EnableDatagrams: true}).NewClientConn(conn)
	<-client.ReceivedSettings()
	for name, id := range map[string]uint64{"MAX_SESSIONS": 0x14e9cd29, "INITIAL_MAX_DATA": 0x2b61, "INITIAL_MAX_STREAMS_UNI": 0x2b64, "INITIAL_MAX_STREAMS_BIDI": 0x2b65} {
		if _, sent := client.Settings().Other[id]; !sent {
			t.Errorf("WT_%s is not sent", name)
		}
	}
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

func TestOrigins(t *testing.T) {
	for _, c := range []struct {
		origin, host string
		want         bool
	}{
		{"", "127.0.0.1:7420", true},
		{"http://localhost:7420", "127.0.0.1:7420", true},
		{"http://localhost:7420", "[::1]:7420", true},
		{"https://Game.example", "game.example:443", true},
		{"http://localhost:3000", "127.0.0.1:7420", false},
		{"http://other.example:7420", "127.0.0.1:7420", false},
		{"null", "game.example", false},
	} {
		if got := sameServer(&http.Request{Host: c.host, Header: http.Header{"Origin": {c.origin}}}); got != c.want {
			t.Errorf("%q at %s: got %v", c.origin, c.host, got)
		}
	}
}

func TestCertificatesRotateWithOverlap(t *testing.T) {
	var c certificates
	var announced []*tls.Certificate
	now := time.Now()
	for hour := 0; hour < 40*24; hour += 7 {
		at := now.Add(time.Duration(hour) * time.Hour)
		current, next, err := c.at(at)
		if err != nil {
			t.Fatal(err)
		}
		parsed := parse(t, current)
		if at.Add(-time.Hour).Before(parsed.NotBefore) || at.Add(time.Hour).After(parsed.NotAfter) || parsed.NotAfter.Sub(parsed.NotBefore) > 14*24*time.Hour {
			t.Fatalf("hour %d: valid from %v to %v", hour, parsed.NotBefore, parsed.NotAfter)
		}
		if announced != nil && current != announced[0] && current != announced[1] {
			t.Fatalf("hour %d: the certificate in use had not been announced", hour)
		}
		announced = []*tls.Certificate{current, next}
	}
	late := now.Add(400 * 24 * time.Hour)
	if current, _, _ := c.at(late); parse(t, current).NotAfter.Before(late) {
		t.Error("after a long sleep the certificate has expired")
	}
}
