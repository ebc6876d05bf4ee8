package transport

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
)

const day = 24 * time.Hour

// expectPinnable checks what browsers ask of a certificate that they trust by its hash.
func expectPinnable(t *testing.T, c *x509.Certificate, serverTime time.Time) {
	t.Helper()
	for _, skew := range []time.Duration{-23 * time.Hour, -time.Hour, 0, time.Hour, 23 * time.Hour} {
		if clientTime := serverTime.Add(skew); clientTime.Before(c.NotBefore) || clientTime.After(c.NotAfter) {
			t.Fatalf("at %v, it is valid from %v to %v", clientTime, c.NotBefore, c.NotAfter)
		}
	}
	key, _ := c.PublicKey.(*ecdsa.PublicKey)
	if lasts := c.NotAfter.Sub(c.NotBefore); lasts > 14*day || c.Version != 3 || len(c.Extensions) == 0 || key == nil || key.Curve != elliptic.P256() {
		t.Fatalf("it lasts %v, and has version %d, %d extensions and a %T", lasts, c.Version, len(c.Extensions), c.PublicKey)
	}
}

func TestCertificatesRotateWithOverlap(t *testing.T) {
	for _, step := range []time.Duration{7 * time.Hour, gamePeriod - time.Second, gamePeriod} {
		c, start := certificates{period: gamePeriod, seed: []byte("seed")}, time.Now()
		var announced []string
		for now := start; now.Before(start.Add(40 * day)); now = now.Add(step) {
			current, next, err := c.at(now)
			check(t, err)
			if expectPinnable(t, parse(t, current), now); announced != nil && !slices.Contains(announced, hashOf(current.Certificate[0])) {
				t.Fatalf("after %v, the certificate in use had not been announced", now.Sub(start))
			}
			announced = []string{hashOf(current.Certificate[0]), hashOf(next.Certificate[0])}
		}
	}
}

func TestCertificatesFollowAClockThatJumps(t *testing.T) {
	c, now := certificates{period: gamePeriod, seed: []byte("seed")}, time.Now()
	for _, jump := range []time.Duration{0, 15 * day, -2 * time.Hour, 9 * day, -3 * day, 400 * day, -800 * day} {
		now = now.Add(jump)
		current, _, err := c.at(now)
		check(t, err)
		expectPinnable(t, parse(t, current), now)
	}
}

func TestCertificatesFollowFromTheSeedAlone(t *testing.T) {
	now := time.Now()
	hash := func(seed string, period time.Duration) string {
		current, _, err := (&certificates{period: period, seed: []byte(seed)}).at(now)
		check(t, err)
		return hashOf(current.Certificate[0])
	}
	if first := hash("a", gamePeriod); first != hash("a", gamePeriod) || first == hash("b", gamePeriod) || first == hash("a", pagePeriod) {
		t.Error("a seed must give the same certificate each time, and one that no other seed or use has")
	}
}

func TestAPageOfTheFirstDayReconnectsOnTheSixteenth(t *testing.T) {
	var passed atomic.Int64
	server := listen(t, "localhost:0")
	firstDay := time.Unix(26*int64(pagePeriod.Seconds()), 0) // So the page's certificate lasts throughout.
	server.now = func() time.Time { return firstDay.Add(time.Duration(passed.Load())) }
	run(t, server, echo, nil)
	// The player has accepted the page's certificate once, and their clock is slow.
	accepted := trusting(t, server)
	accepted.Time = func() time.Time { return server.now().Add(-time.Hour) }
	page, address := &http.Client{Transport: &http.Transport{TLSClientConfig: accepted, DisableKeepAlives: true}}, fmt.Sprint("127.0.0.1:", server.Port())

	first := mustDial(t, page, "https://"+address, WebTransport)
	seen := map[string]bool{}
	for _, age := range []time.Duration{0, 15 * day} {
		passed.Store(int64(age))
		expectEcho(t, mustDial(t, page, "https://"+address, WebTransport))

		conn, err := quic.DialAddr(t.Context(), address, &tls.Config{InsecureSkipVerify: true, NextProtos: []string{http3.NextProtoH3}}, nil)
		check(t, err)
		shown := conn.ConnectionState().TLS.PeerCertificates[0]
		check(t, conn.CloseWithError(0, ""))
		expectPinnable(t, shown, server.now())
		seen[hashOf(shown.Raw)] = true
	}
	if expectEcho(t, first); len(seen) != 2 {
		t.Error("the certificate did not change")
	}
}
