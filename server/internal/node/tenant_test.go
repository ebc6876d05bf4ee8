package node

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
)

const firstYard, secondYard = journal.RoomID("route:test:yard:1"), journal.RoomID("route:test:yard:2")

// yard is a node with some empty rooms, on synctest's clock.
type yard struct {
	*Node
	t       *testing.T
	written transcript
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *transcript) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *transcript) has(text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(l.text.String(), text)
}

func inTheYard(t *testing.T, rooms int, test func(*testing.T, *yard)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		flat := &level.Level{ID: "yard", Terrain: &level.Terrain{SamplesX: 2, SamplesZ: 2, Cell: 50}}
		layout, err := atlas.New(&assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "yard", Level: flat, Instances: rooms, PlayerCap: 4}}})
		store, errOpen := journal.OpenMemory(t.Context())
		y := &yard{t: t}
		y.must(errors.Join(err, errOpen))
		y.Node, err = Start(t.Context(), Config{Atlas: layout, Journal: store, Log: slog.New(slog.NewTextHandler(&y.written, nil))})
		y.must(err)
		defer func() { _, _ = y.Stop(), store.Close() }() // The tests that care stop it themselves.
		test(t, y)
	})
}

func (y *yard) must(err error) {
	y.t.Helper()
	if err != nil {
		y.t.Fatal(err)
	}
}

// tenant is a real client, served straight from its session.
type tenant struct {
	id      room.SessionID
	session *host.Session

	mu      sync.Mutex
	client  *netcode.Client
	entered int
	served  bool // They have had a snapshot since.
	closed  *netcode.Closed
}

func (p *tenant) SendStream(data []byte)   { p.session.ReceiveStream(data) }
func (p *tenant) SendDatagram(data []byte) { p.session.Receive(data) }

// rent registers a session. Its client hears nothing but the goodbye, unless it is to play.
func rent(n *Node, plays bool) (*tenant, error) {
	p := &tenant{session: host.NewSession(host.Options{}), client: netcode.NewClient(netcode.Config{})}
	id, leave, err := n.Register(p.session)
	if err != nil {
		return nil, err
	}
	p.id = id
	p.client.Connect(p, 0)
	go func() {
		defer leave()
		var frames <-chan time.Time
		if plays {
			frames = time.Tick(tickLength)
		}
		for start, open := time.Now(), true; open; p.update(time.Since(start)) {
			select {
			case <-frames:
			case <-p.session.Done():
				open = false
			}
		}
	}()
	return p, nil
}

func (p *tenant) update(now time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	fresh := false
	p.session.Flush(p.client.ReceiveStream, func(data []byte) { fresh = p.client.ReceiveDatagram(data, now) || fresh })
	p.client.Update(now)
	for _, event := range p.client.Events() {
		switch e := event.(type) {
		case netcode.Entered:
			p.entered, p.served = p.entered+1, false
		case netcode.Closed:
			p.closed = &e
		}
	}
	p.served = p.served || fresh
}

// told returns why the tenant was asked to reconnect, or "" while they are connected.
func (p *tenant) told() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.closed == nil:
		return ""
	case !p.closed.Retry:
		return "not to come back"
	default:
		return p.closed.Reason
	}
}

func newcomer(name string) room.Newcomer {
	return room.Newcomer{Key: journal.Key("traveler:" + name), Name: "Wren", Credential: sha256.Sum256([]byte(name))}
}

// seat makes a traveler in a room of a node, or returns to the one that has the name.
func (p *tenant) seat(ctx context.Context, n *Node, id journal.RoomID, name string) error {
	found, err := n.Journal.Locate(ctx, newcomer(name).Credential)
	return n.ask(ctx, id, func(r *room.Room, done func(error)) {
		if err != nil {
			r.Enrol(newcomer(name), p.id, done)
		} else {
			r.Resume(found, p.id, done)
		}
	})
}

func (y *yard) admit(id journal.RoomID, name string, plays bool) *tenant {
	y.t.Helper()
	p, err := rent(y.Node, plays)
	y.must(err)
	y.must(p.seat(y.t.Context(), y.Node, id, name))
	return p
}

func (y *yard) visit(id journal.RoomID, visit func(*room.Room)) error {
	return y.ask(y.t.Context(), id, func(r *room.Room, done func(error)) { visit(r); done(nil) })
}

func (y *yard) tickOf(id journal.RoomID) (tick uint64) {
	y.t.Helper()
	y.must(y.visit(id, func(r *room.Room) { tick = r.State().Tick }))
	return tick
}

func (y *yard) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func runnerIn(n *Node, id journal.RoomID) *runner {
	for _, r := range *n.audience.Load() {
		if r.site.ID == id {
			return r
		}
	}
	return nil
}
