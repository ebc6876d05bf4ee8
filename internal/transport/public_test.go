package transport

import (
	"crypto/tls"
	"net/http"
	"strings"
	"testing"
)

func TestOrigins(t *testing.T) {
	proxied := Public{Origin: "https://Game.example:8443/", UDP: "udp.example:4433"}
	for _, c := range []struct {
		public         Public
		origin, target string
		want           bool
	}{
		{Public{}, "", "https://127.0.0.1:7420", true},
		{Public{}, "http://localhost:7420", "https://127.0.0.1:7420", true},
		{Public{}, "http://localhost:7420", "https://[::1]:7420", true},
		{Public{}, "https://Game.example", "https://game.example:443", true},
		{Public{}, "http://game.example", "http://game.example", true},
		{Public{}, "https://game.example", "http://game.example", true},
		{Public{}, "http://game.example", "https://game.example", false},
		{Public{}, "http://localhost:3000", "https://127.0.0.1:7420", false},
		{Public{}, "http://other.example:7420", "https://127.0.0.1:7420", false},
		{Public{}, "null", "https://game.example", false},
		{Public{}, "https://game.example:8443", "https://udp.example:4433", false},
		{proxied, "https://game.example:8443", "https://udp.example:4433", true},
		{proxied, "https://game.example:8443", "http://127.0.0.1:7420", true},
		{proxied, "http://localhost:7420", "http://localhost:7420", true},
		{proxied, "http://game.example:8443", "https://udp.example:4433", false},
		{proxied, "https://game.example", "https://udp.example:4433", false},
		{proxied, "https://game.example.org:8443", "https://udp.example:4433", false},
		{proxied, "https://other.example@game.example:8443", "https://udp.example:4433", false},
		{Public{Origin: "https://game.example:443"}, "https://game.example", "https://game.example:7420", true},
	} {
		scheme, host, _ := strings.Cut(c.target, "://")
		r := &http.Request{Host: host, Header: http.Header{"Origin": {c.origin}}}
		if scheme == "https" {
			r.TLS = new(tls.ConnectionState)
		}
		if got := c.public.admits(r); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestTheGameAddressFallsBackOnTheOriginAndThenTheRequest(t *testing.T) {
	for public, want := range map[Public]string{
		{}:                                    "asked.example:7420",
		{Origin: "https://game.example:8443"}: "game.example:7420",
		{Origin: "http://[2001:db8::1]", UDP: ":4433"}:              "[2001:db8::1]:4433",
		{Origin: "https://game.example", UDP: "udp.example:443"}:    "udp.example:443",
		{Origin: "https://game.example", UDP: "[2001:db8::2]:4433"}: "[2001:db8::2]:4433",
	} {
		if got := public.gameAddress("asked.example", "7420"); got != want || public.Check() != nil {
			t.Errorf("%+v: got %s, %v", public, got, public.Check())
		}
	}
}

func TestBadPublicAddressesAreNamed(t *testing.T) {
	for _, origin := range []string{
		"game.example", "ws://game.example", "https://", "https://game.example/play", "https://game.example?x", "https://a@game.example",
		"https://game.example:0", "https://game.example:65536", "https://0.0.0.0", "https://*.example", "https://bücher.example",
	} {
		if err := (Public{Origin: origin}).Check(); err == nil || !strings.Contains(err.Error(), origin) {
			t.Errorf("%s: got %v", origin, err)
		}
	}
	for _, udp := range []string{"4433", "game.example", "game.example:", ":0", ":https", ":65536", "https://game.example:4433", "0.0.0.0:4433", "a/b:1"} {
		if err := (Public{Origin: "https://game.example", UDP: udp}).Check(); err == nil || !strings.Contains(err.Error(), udp) {
			t.Errorf("%s: got %v", udp, err)
		}
	}
	if err := (Public{UDP: ":4433"}).Check(); err == nil || !strings.Contains(err.Error(), "needs a public origin") {
		t.Errorf("got %v", err)
	}
}

func TestBothTransportsAdmitThePublicOriginAndNoOther(t *testing.T) {
	server := listen(t, "127.0.0.1:0")
	server.Public = Public{Origin: "https://game.example:8443"}
	run(t, server, echo, nil)
	for origin, admitted := range map[string]bool{"https://game.example:8443": true, pageOf(server): true, "https://game.example": false} {
		header := http.Header{"Origin": {origin}}
		if _, err := sessionsOn(t, dialQUIC(t, server), gameOf(server))(header); (err == nil) != admitted {
			t.Errorf("WebTransport from %s: %v", origin, err)
		}
		if err := openWebSocket(t, server, header); (err == nil) != admitted {
			t.Errorf("WebSocket from %s: %v", origin, err)
		}
	}
}
