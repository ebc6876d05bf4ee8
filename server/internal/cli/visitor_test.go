package cli_test

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/transport"
)

// visitor is a client on a real connection.
type visitor struct {
	t             *testing.T
	client        *netcode.Client
	conn          transport.Conn
	link          *transport.Link
	started       time.Time
	credential    string
	room, release string
	url           string
	fetched       []string
	effects       int
	lastInput     []byte
	closed        *netcode.Closed
}

// visit connects, and waits to be in a room or refused.
func visit(t *testing.T, url string, config netcode.Config) *visitor {
	t.Helper()
	return visitBy(t, transport.WebTransport, url, config)
}

func visitBy(t *testing.T, kind transport.Kind, url string, config netcode.Config) *visitor {
	t.Helper()
	conn, err := transport.Dial(t.Context(), http.DefaultClient, url, kind)
	if err != nil {
		t.Fatal(err)
	}
	v := &visitor{t: t, url: url, client: netcode.NewClient(config), conn: conn, link: transport.NewLink(conn), started: time.Now(), credential: config.Credential}
	t.Cleanup(v.link.Close)
	v.client.Connect(v, 0)
	v.until("a room or a refusal", func() bool { return v.closed != nil || v.self() != nil })
	return v
}

func (v *visitor) SendStream(data []byte) { v.link.SendStream(data) }

func (v *visitor) SendDatagram(data []byte) {
	v.lastInput = bytes.Clone(data)
	v.link.SendDatagram(data)
}

func (v *visitor) view() *netcode.View { return v.client.View(time.Since(v.started)) }

func (v *visitor) self() *netcode.Thing { return v.view().Self }

func (v *visitor) until(what string, done func() bool) {
	v.t.Helper()
	for deadline := time.After(30 * time.Second); !done(); v.client.Update(time.Since(v.started)) {
		select {
		case data := <-v.link.Stream():
			v.client.ReceiveStream(data)
		case datagram := <-v.link.Datagrams():
			v.client.ReceiveDatagram(datagram, time.Since(v.started))
		case <-time.After(time.Second / 60):
		case <-deadline:
			v.t.Fatalf("never happened: %s; the client was told %+v", what, v.closed)
		}
		for _, event := range v.client.Events() {
			switch e := event.(type) {
			case netcode.Welcomed:
				v.credential = e.Credential
			case netcode.Entered:
				v.room, v.release = e.Room, e.Release
			case netcode.LevelWanted:
				v.fetch(e.Release)
			case netcode.Cast, netcode.Impact:
				v.effects++
			case netcode.Closed:
				v.closed = &e
			}
		}
	}
}

// fetch leaves a failure to the client, which asks again.
func (v *visitor) fetch(name string) {
	request, _ := http.NewRequestWithContext(v.t.Context(), http.MethodGet, strings.TrimSuffix(v.url, "/")+"/releases/"+name, nil)
	if response, err := http.DefaultClient.Do(request); err == nil {
		defer func() { _ = response.Body.Close() }()
		if body, _ := io.ReadAll(response.Body); v.client.LoadLevel(body) == nil {
			v.fetched = append(v.fetched, name)
		}
	}
}

func (v *visitor) expectClosed(reason string, retry bool) {
	v.t.Helper()
	if v.until("the end", func() bool { return v.closed != nil }); !strings.Contains(v.closed.Reason, reason) || v.closed.Retry != retry {
		v.t.Errorf("want %q, got %+v", reason, v.closed)
	}
}
