package mesh_test

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/mesh/meshtest"
)

func TestAShortSecretIsRefused(t *testing.T) {
	if _, err := mesh.New(mesh.Config{Secret: strings.Repeat("é", 31)}); err == nil || !strings.Contains(err.Error(), "31 characters; allowed: 32") {
		t.Errorf("got %v", err)
	}
}

func TestAWrongNodeIsRefusedByNameInBothLogs(t *testing.T) {
	for want, config := range map[string]mesh.Config{
		"the secrets differ": {Self: 1, Secret: strings.ToUpper(meshtest.Secret)},
		"the regions differ": {Self: 1, Region: "north"},
	} {
		synctest.Test(t, func(t *testing.T) {
			network := meshtest.NewNetwork(t, narrow)
			a, b := join(network, config), join(network, mesh.Config{Self: 2})
			a.Send(2, mesh.Message{})
			_, err := a.Call(t.Context(), 2, mesh.Message{})
			if synctest.Wait(); !errors.Is(err, mesh.ErrUnreachable) || len(b.inbox) > 0 {
				t.Fatalf("%s: the call gave %v, and %d messages came", want, err, len(b.inbox))
			}
			for _, text := range []string{err.Error(), a.log.String(), b.log.String()} {
				if !strings.Contains(text, want) || strings.Contains(strings.ToLower(text), meshtest.Secret) {
					t.Errorf("want %q and no secret in %q", want, text)
				}
			}
		})
	}
}

func TestANodeWhoseAddressAnotherHasTakenIsLeftAloneQuietly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const dead = 9
		network, dials := meshtest.NewNetwork(t, narrow), make(chan mesh.Node, 1000)
		b := join(network, mesh.Config{Self: 2})
		a := join(network, mesh.Config{Self: 1, Resolve: func(_ context.Context, to mesh.Node) (string, error) {
			dials <- to
			return meshtest.Address(2).String(), nil
		}})
		for range 300 {
			a.Send(dead, mesh.Message{})
			time.Sleep(100 * time.Millisecond)
		}
		if err := a.Reach(dead); !errors.Is(err, mesh.ErrUnreachable) || len(dials) != 1 || len(b.inbox) > 0 {
			t.Errorf("got %v after %d dials, and %d messages came", err, len(dials), len(b.inbox))
		}
		if log := a.log.String() + b.log.String(); strings.Contains(log, "WARN") || strings.Count(log, "another node has its address now") != 1 {
			t.Errorf("the logs have:\n%s", log)
		}
		a.ping(t, 2)
	})
}

// stranger is a QUIC endpoint on node 3's host that knows no secret.
func stranger(t *testing.T, network *meshtest.Network) *quic.Transport {
	transport := &quic.Transport{Conn: network.Socket(3, meshtest.Address(3).Port)}
	t.Cleanup(func() { _, _ = transport.Close(), transport.Conn.Close() })
	return transport
}

// refusalOf says something to a node in place of a greeting, and returns why it hangs up.
func refusalOf(t *testing.T, from *quic.Transport, to net.Addr, say []byte) string {
	t.Helper()
	conn, err := from.Dial(t.Context(), to, &tls.Config{InsecureSkipVerify: true, NextProtos: []string{mesh.Protocol}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	stream, err := conn.OpenStream()
	if err == nil {
		_, err = stream.Write(say)
	}
	if err != nil {
		t.Fatal(err)
	}
	heard, err := io.ReadAll(stream)
	if len(heard) > 0 {
		t.Errorf("a stranger was told %q", heard)
	}
	return err.Error()
}

func TestAStrangerIsToldWhyAndNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, a, _ := pair(t, meshtest.Path{})
		from := stranger(t, network)
		for want, say := range map[string][]byte{
			"no greeting came":                   nil,
			"no greeting came: deadline":         {40, 1},
			"allowed: 2048":                      {0xff, 0xff, 0x7f},
			"the greeting is malformed":          {2, 1, 3},
			"the mesh protocols differ: 2 and 1": {3, 2, 0xff, 0xff},
			"the secrets differ":                 append([]byte{36, 1, 2, 1, 0}, make([]byte, 32)...),
		} {
			if got := refusalOf(t, from, meshtest.Address(1), say); !strings.Contains(got, want) || !strings.Contains(a.log.String(), want) {
				t.Errorf("want %q; the stranger was told %q, and the log has:\n%s", want, got, &a.log)
			}
		}
		for range 20 {
			refusalOf(t, from, meshtest.Address(1), []byte{0})
		}
		if lines := strings.Count(a.log.String(), "\n"); lines > 11 {
			t.Errorf("strangers wrote %d lines of the log", lines)
		}
	})
}

func TestAGreetingIsWorthlessPassedOnOrSentBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := meshtest.NewNetwork(t, meshtest.Path{})
		middle := stranger(t, network)
		config, err := mesh.ListenerTLS()
		if err != nil {
			t.Fatal(err)
		}
		listener, err := middle.Listen(config, nil)
		if err != nil {
			t.Fatal(err)
		}
		misled := func(context.Context, mesh.Node) (string, error) { return meshtest.Address(3).String(), nil }
		a := join(network, mesh.Config{Self: 1, Resolve: misled})
		join(network, mesh.Config{Self: 2})
		a.Send(2, mesh.Message{})

		conn, err := listener.Accept(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		stream, err := conn.AcceptStream(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		greeting := make([]byte, 37)
		if _, err := io.ReadFull(stream, greeting); err != nil {
			t.Fatal(err)
		}
		if got := refusalOf(t, middle, meshtest.Address(2), greeting); !strings.Contains(got, "the secrets differ") {
			t.Errorf("passed on: %s", got)
		}
		if _, err := stream.Write(greeting); err != nil {
			t.Fatal(err)
		}
		if _, err := conn.AcceptStream(t.Context()); err == nil || !strings.Contains(err.Error(), "the secrets differ") {
			t.Errorf("sent back: %v", err)
		}
		time.Sleep(time.Second)
	})
}
