package node

import (
	"errors"
	"log/slog"
	"net"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/room"
)

// pair is two nodes on loopback, for tests and benchmarks of moves. Its first room runs on from.
type pair struct {
	testing.TB
	from, to *Node
	id       journal.RoomID
}

func startPair(tb testing.TB, database, name string, world *level.Level, log slog.Handler) *pair {
	tb.Helper()
	p := &pair{TB: tb}
	plan := &assets.Region{ID: name, Worlds: []assets.RegionWorld{{ID: "world", Level: world, Instances: 2, PlayerCap: 64}}}
	p.from = p.start(database, plan, log)
	p.id = p.from.Atlas.Sites[0].ID
	p.visit(func(*room.Room) {})
	p.to = p.start(database, plan, log)
	p.await("the nodes to meet", func() bool {
		return len(p.from.successors(p.from.Atlas.Sites[0]))+len(p.to.successors(p.to.Atlas.Sites[0])) == 2
	})
	return p
}

func (p *pair) start(database string, plan *assets.Region, log slog.Handler) *Node {
	layout, err := atlas.New(plan)
	store, errOpen := journal.Open(p.Context(), journal.Config{URL: database})
	socket, errListen := net.ListenPacket("udp", "127.0.0.1:0")
	p.must(errors.Join(err, errOpen, errListen))
	serve := func(m *mesh.Mesh) error { _, err := m.Listen(socket); return err }
	n, err := Start(p.Context(), Config{
		Atlas: layout, Journal: store, Log: slog.New(log), Peering: &Peering{Address: socket.LocalAddr().String(), Serve: serve, Patience: time.Minute},
	})
	p.must(err)
	p.Cleanup(func() {
		if n.life.Err() == nil {
			p.must(n.Stop())
		}
		p.must(store.Close())
	})
	return n
}

func (p *pair) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *pair) await(what string, isSo func() bool) {
	p.Helper()
	for limit := time.Now().Add(30 * time.Second); !isSo(); time.Sleep(tickLength / 4) {
		if time.Now().After(limit) {
			p.Fatalf("waited in vain for %s", what)
		}
	}
}

func (p *pair) visit(visit func(*room.Room)) {
	p.Helper()
	p.must(p.from.ask(p.Context(), p.id, func(r *room.Room, done func(error)) { visit(r); done(nil) }))
}

// admit seats a player whose connection is on a gateway.
func (p *pair) admit(gateway *Node, name string) *tenant {
	p.Helper()
	t, err := rent(gateway, true)
	p.must(err)
	p.must(t.seat(p.Context(), p.from, p.id, string(p.id)+name))
	p.awaitPlay(1, t)
	return t
}

// awaitPlay returns once players have entered so many times, and had a snapshot since.
func (p *pair) awaitPlay(entries int, players ...*tenant) {
	p.Helper()
	for _, t := range players {
		p.await("a player to play", func() bool {
			t.mu.Lock()
			defer t.mu.Unlock()
			if t.closed != nil || t.entered > entries {
				p.Fatalf("a player entered %d times, and was closed: %+v", t.entered, t.closed)
			}
			return t.entered == entries && t.served
		})
	}
}
