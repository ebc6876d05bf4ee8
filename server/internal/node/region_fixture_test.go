package node

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/plug"
	"github.com/wayfare/wayfare/server/internal/room"
)

// region is several nodes in real time, over PostgreSQL and QUIC.
type region struct {
	*testing.T
	// plan, game and config are for the nodes that start from now on.
	plan     assets.Region
	game     plug.Game
	config   Config
	patience time.Duration

	database string
	began    time.Time
	servers  []*server
	players  []*roamer
}

// server is a node, with its lobby and the means to cut it off.
type server struct {
	*Node
	door                Door
	noPeers, noDatabase atomic.Bool
	logged              sharedLog
	stopping            sync.Once
}

// roamer is a player who also fetches levels, through their node, and follows their party.
type roamer struct {
	*player
	gateway       *server
	party         netcode.Party
	hold, fetched string
}

func (p *roamer) note(event netcode.Event) {
	switch e := event.(type) {
	case netcode.Party:
		p.party = e
	case netcode.Held:
		p.hold = e.Text
	case netcode.LevelWanted:
		if p.LoadLevel(p.gateway.Release(context.Background(), e.Release)) == nil {
			p.fetched = e.Release
		}
	}
}

type sharedLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *sharedLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *sharedLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// inRegions runs each story in a region of its own, named after it, which starts as two rooms of the
// example court. All share one database, and so many run at once.
func inRegions(t *testing.T, atOnce int, stories map[string]func(*region)) {
	t.Parallel()
	database := testdb.URL(t)
	store, err := journal.Open(t.Context(), journal.Config{URL: database})
	check(t, err)
	var running errgroup.Group
	running.SetLimit(atOnce)
	for name, story := range stories {
		running.Go(func() error {
			t.Run(name, func(t *testing.T) {
				world, err := assets.LoadWorld("../../../examples/court.json")
				check(t, err)
				world.Spawn.Position = physics.Vec3{X: -1.6, Z: 0.5}
				plan := assets.Region{ID: name, Worlds: []assets.RegionWorld{{ID: "court", Level: world, Instances: 2, PlayerCap: 16}}}
				r := &region{T: t, plan: plan, patience: time.Minute, database: database, began: time.Now()}
				defer r.end()
				story(r)
			})
			return nil
		})
	}
	check(t, running.Wait())
	report, err := store.Audit(t.Context())
	if check(t, err); len(report.Problems) > 0 {
		t.Errorf("the audit found %v", report.Problems)
	}
	check(t, store.Close())
}

func (r *region) end() {
	var stopping sync.WaitGroup
	for _, p := range r.players {
		_ = p.cable.Close()
	}
	for _, s := range r.servers {
		s.noPeers.Store(false)
		s.noDatabase.Store(false)
		stopping.Go(func() { r.stop(s) })
	}
	stopping.Wait()
	for _, s := range r.servers {
		if r.Failed() {
			r.Logf("%s:\n%s", s.Name, s.logged.String())
		}
		check(r.T, s.Journal.Close())
	}
}

func (r *region) stop(s *server) {
	s.stopping.Do(func() {
		if err := s.Stop(); err != nil {
			r.Errorf("stopping %s: %v", s.Name, err)
		}
	})
}

func (r *region) court() *level.Level { return r.plan.Worlds[0].Level }

func (r *region) room(name string) journal.RoomID {
	return journal.RoomID("route:" + r.plan.ID + ":" + name)
}

func (r *region) tryToStart(name string) (*server, error) {
	s, config := &server{}, r.config
	var err error
	config.Atlas, err = r.game.LayOut(&r.plan)
	check(r.T, err)
	config.Games = r.game.Makers()
	config.Journal, err = journal.Open(r.Context(), journal.Config{URL: stallingLink(r.T, r.database, &s.noDatabase)})
	check(r.T, err)
	socket := newUDPSocket(r.T, &s.noPeers)
	config.Name, config.Page, config.Log = name, "http://"+name+".test", slog.New(slog.NewTextHandler(&s.logged, nil))
	config.Peering = &Peering{
		Address: socket.LocalAddr().String(), Socket: newUDPSocket(r.T, &s.noPeers), Patience: r.patience,
		Serve: func(m *mesh.Mesh) error { _, err := m.Listen(socket); return err },
	}
	if s.Node, err = Start(r.Context(), config); err != nil {
		check(r.T, config.Journal.Close())
		return nil, err
	}
	s.door, r.servers = OpenDoor(r.Context(), s.Node), append(r.servers, s)
	return s, nil
}

// start returns once the new node and those before it know each other.
func (r *region) start(name string) *server {
	r.Helper()
	s, err := r.tryToStart(name)
	check(r.T, err)
	for _, other := range r.servers {
		r.await(other.Name+" to list "+name, func() bool { return other.Ready() != nil || other.roster.Load().byID[s.id] != nil })
	}
	return s
}

func (r *region) now() time.Duration { return time.Since(r.began) }

// await lets the players play until something is so.
func (r *region) await(what string, isSo func() bool) {
	r.Helper()
	for limit := r.now() + 30*time.Second; !isSo(); time.Sleep(2 * tickLength) {
		if r.now() > limit {
			r.Fatalf("waited in vain for %s", what)
		}
		for _, p := range r.players {
			p.update(r.now())
		}
	}
}

// join brings a player in through a node: with a credential to their traveler, and without one into a room.
func (r *region) join(s *server, credential string, in journal.RoomID) *roamer {
	r.Helper()
	p := &roamer{player: &player{Client: netcode.NewClient(netcode.Config{Rules: r.game.Rules}), cable: newCable()}, gateway: s}
	p.heard = p.note
	r.await("a ticket from "+s.Name, func() bool {
		var err error
		if p.ticket, p.credential, err = s.door.Ticket(r.Context(), credential, in); err != nil {
			r.Log(err)
		}
		return err == nil
	})
	r.players = append(r.players, p)
	go s.door.Play(p.cable)
	p.Connect(p, r.now())
	r.await("the player to get in", func() bool { return r.self(p) != nil || p.closed != nil })
	if p.closed != nil {
		r.Fatalf("the player did not get in: %+v", p.closed)
	}
	return p
}

func (r *region) self(p *roamer) *netcode.Thing { return p.View(r.now()).Self }

// open starts a room by asking it nothing, through a node.
func (r *region) open(s *server, id journal.RoomID) error {
	ctx, cancel := context.WithTimeout(r.Context(), 30*time.Second)
	defer cancel()
	_, err := s.Ask(ctx, id, nil)
	return err
}

// answer is open, but sits out a stall of the machine.
func (r *region) answer(s *server, id journal.RoomID) (err error) {
	for range 100 {
		if err = r.open(s, id); !errors.Is(err, ErrNoJournal) {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

// runs reports whether the node has the room running.
func (s *server) runs(id journal.RoomID) bool {
	r := s.running[id].Load()
	return r != nil && r.room.Load() != nil
}

// owners returns the node that runs a room, and the other of two.
func (r *region) owners(id journal.RoomID) (owner, other *server) {
	r.Helper()
	if owner, other = r.servers[0], r.servers[1]; other.runs(id) {
		owner, other = other, owner
	}
	if !owner.runs(id) || other.runs(id) {
		r.Fatalf("%s does not run on exactly one node", id)
	}
	return owner, other
}

// peek reads a room between two ticks, on the node that runs it.
func peek[T any](r *region, s *server, id journal.RoomID, read func(*room.Room) T) (value T) {
	r.Helper()
	check(r.T, s.ask(r.Context(), id, func(running *room.Room, done func(error)) { value = read(running); done(nil) }))
	return value
}

func (r *region) expectLogged(s *server, message string, id journal.RoomID, epoch int) {
	r.Helper()
	line := fmt.Sprintf("msg=%q room=%s node=%s epoch=%d", message, id, s.Name, epoch)
	r.await(line, func() bool { return strings.Contains(s.logged.String(), line) })
}
