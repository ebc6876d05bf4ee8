package cli_test

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/bots"
)

func TestBotsAndAgentsNeedThePassphraseAndFollowAnInvitation(t *testing.T) {
	url, _ := serve(t, "--data", t.TempDir(), "--config", region(t, "", 4), "--passphrase", "open sesame")
	invitation := url + "/?region=west&room=court:2"
	for address, want := range map[string]string{invitation: "needs a passphrase", url + "/?region=east": `"east"`} {
		if r := run(t, "bots", address, "--count", "1", "--duration", "1m"); r.status != 1 || !strings.Contains(r.stderr, want) {
			t.Errorf("got %+v", r)
		}
	}
	if _, err := agent.Join(t.Context(), invitation, agent.Options{}); err == nil || !strings.Contains(err.Error(), "needs a passphrase") {
		t.Errorf("got %v", err)
	}
	a, err := agent.Join(t.Context(), invitation, agent.Options{Passphrase: "open sesame"})
	check(t, err)
	a, err = agent.Join(t.Context(), url, agent.Options{Credential: a.Credential()})
	check(t, err)
	if w, err := a.World(t.Context()); err != nil || w.Room != "court:2" {
		t.Errorf("got %+v, %v", w, err)
	}
}

func TestBadAdmissionFlagsAreMisuse(t *testing.T) {
	for flag, value := range map[string]string{
		"--allow-origin": "game.example", "--trusted-proxy": "proxy.example", "--max-per-address": "0", "--passphrase": strings.Repeat("x", 257),
	} {
		if r := run(t, "serve", flag, value); r.status != 2 || !strings.Contains(r.stderr, flag) || !strings.Contains(r.stderr, "allowed") {
			t.Errorf("%s: got %+v", flag, r)
		}
	}
}

// step is a point in a join: so many reads into the answer to a request.
type step struct {
	request string
	reads   int
}

// front is a TCP proxy before a node, whose connections go silent at a step.
type front struct {
	url      string
	freezeAt atomic.Pointer[step]
	playing  chan struct{} // Is sent to when a game's connection has carried some snapshots.
}

func serveFront(t *testing.T, args ...string) *front {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	f := &front{url: "http://" + listener.Addr().String(), playing: make(chan struct{}, 1)}
	f.freezeAt.Store(&step{request: "never"})
	url, _ := serve(t, append(args, "--public-origin", f.url)...)
	var workers sync.WaitGroup
	t.Cleanup(func() { _ = listener.Close(); workers.Wait() })
	workers.Go(func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", strings.TrimPrefix(url, "http://")); err == nil {
				workers.Go(func() { f.carry(near, far) })
			}
		}
	})
	return f
}

func (f *front) carry(near, far net.Conn) {
	var mu sync.Mutex
	var at step
	pump := func(from, to net.Conn, pass func(data []byte) bool) {
		defer func() { _, _ = near.Close(), far.Close() }()
		buffer := make([]byte, 32<<10)
		for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
			mu.Lock()
			passes := pass(buffer[:n])
			if mu.Unlock(); passes {
				_, _ = to.Write(buffer[:n])
			}
		}
	}
	go pump(near, far, func(data []byte) bool {
		if line, _, ok := bytes.Cut(data, []byte(" HTTP/1.1\r\n")); ok {
			at = step{request: string(line)}
		}
		return true
	})
	pump(far, near, func([]byte) bool {
		if freeze := f.freezeAt.Load(); at.request == freeze.request && at.reads == freeze.reads {
			return false
		}
		if at.reads++; at == (step{"GET /play", 12}) && len(f.playing) == 0 {
			f.playing <- struct{}{}
		}
		return true
	})
}

func TestABotTurnsToAnotherNodeWhenOneFreezesAtAnyStepOfAJoin(t *testing.T) {
	t.Parallel()
	database := []string{"--database", testdb.URL(t)}
	flags := append([]string{"--config", region(t, "", 16), "--passphrase", "open sesame"}, database...)
	first, second := serveFront(t, flags...), serveFront(t, flags...)
	// The ticket is lost, the connection does not open, the traveler is stored unbeknown, and the game stops.
	steps := []step{{"POST /lobby/enter", 0}, {"GET /play", 0}, {"GET /play", 1}, {"GET /play", 6}}
	for _, at := range steps {
		first.freezeAt.Store(&at)
		ctx, cancel := context.WithCancel(t.Context())
		reports := make(chan bots.Report)
		go func() {
			reports <- bots.Run(ctx, bots.Config{URL: first.url, Passphrase: "open sesame", Count: 1, Duration: time.Minute, Transport: transport.WebSocket})
		}()
		select {
		case <-second.playing:
		case r := <-reports:
			t.Fatalf("%+v: got %+v", at, r)
		}
		if cancel(); (<-reports).Joined != 1 {
			t.Errorf("%+v: the bot did not join", at)
		}
	}
	if r := run(t, append([]string{"audit"}, database...)...); r.status != 0 || !strings.Contains(r.stdout, fmt.Sprintf("travelers: %d,", len(steps))) {
		t.Errorf("got %+v", r)
	}
}
