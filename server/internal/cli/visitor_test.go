package cli_test

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/internal/dialer"
	"github.com/wayfare/wayfare/server/internal/lobby"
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
	notices       []string
	lastInput     []byte
	closed        *netcode.Closed
}

// traveler says who visits. The zero value is a new guest, over WebTransport.
type traveler struct {
	name, credential string
	predict          bool
	transport        transport.Kind
}

func visit(t *testing.T, url string) *visitor {
	t.Helper()
	return visitAs(t, url, traveler{})
}

// visitAs continues the traveler's last journey or starts one, and waits to be in a room or refused.
func visitAs(t *testing.T, url string, who traveler) *visitor {
	t.Helper()
	v := &visitor{t: t, url: url, client: netcode.NewClient(netcode.Config{Predict: who.predict}), started: time.Now()}
	region, request := dialer.NewRegion(http.DefaultClient, url), lobby.Request{Name: who.name}
	if overview, err := region.Overview(t.Context(), region.Home(), who.credential); err == nil {
		if i := slices.IndexFunc(overview.Journeys, func(j lobby.Journey) bool { return j.Served }); i >= 0 {
			request.Journey = overview.Journeys[i].ID
		}
	}
	line, err := region.Visitor(who.credential, request).Dial(t.Context(), region.Home(), cmp.Or(who.transport, transport.WebTransport))
	if refusal, ok := errors.AsType[*lobby.RefusalError](err); ok {
		v.closed = &netcode.Closed{Reason: refusal.Message, Retry: refusal.Retry}
		return v
	} else if err != nil {
		t.Fatal(err)
	}
	v.conn, v.link, v.credential = line.Conn, transport.NewLink(line.Conn), line.Credential
	t.Cleanup(v.link.Close)
	v.client.Join(v, line.Ticket, time.Since(v.started))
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
			v.t.Fatalf("never happened: %s; the client was told %q and %+v", what, v.notices, v.closed)
		}
		for _, event := range v.client.Events() {
			switch e := event.(type) {
			case netcode.Entered:
				v.room, v.release = e.Room, e.Release
			case netcode.LevelWanted:
				v.fetch(e.Release)
			case netcode.Cast, netcode.Impact:
				v.effects++
			case netcode.Notice:
				v.notices = append(v.notices, e.Text)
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
