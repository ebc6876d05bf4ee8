package node

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	firstCourt, secondCourt = journal.RoomID("route:test:court:1"), journal.RoomID("route:test:court:2")
	cartKey                 = "cart@" + string(firstCourt)
)

// cable is a connection in memory. Its methods are the server's end.
type cable struct {
	streamUp, datagramsUp, streamDown, datagramsDown chan []byte

	unread  []byte
	closed  chan struct{}
	closing sync.Once
	// timedOut, if set, is what Close waits for, as if for a peer that no longer answers.
	timedOut chan struct{}
}

func newCable() *cable {
	return &cable{
		streamUp: make(chan []byte, 64), datagramsUp: make(chan []byte, 64),
		streamDown: make(chan []byte, 8), datagramsDown: make(chan []byte, 8), closed: make(chan struct{}),
	}
}

func (c *cable) Read(p []byte) (n int, err error) {
	if len(c.unread) == 0 {
		c.unread, err = c.take(c.streamUp)
	}
	n = copy(p, c.unread)
	c.unread = c.unread[n:]
	return n, err
}

func (c *cable) Write(p []byte) (int, error)      { return len(p), c.put(c.streamDown, p) }
func (c *cable) SendDatagram(data []byte) error   { return c.put(c.datagramsDown, data) }
func (c *cable) ReceiveDatagram() ([]byte, error) { return c.take(c.datagramsUp) }

func (c *cable) Close() error {
	if c.timedOut != nil {
		<-c.timedOut
	}
	c.closing.Do(func() { close(c.closed) })
	return nil
}

func (c *cable) take(from chan []byte) ([]byte, error) {
	select {
	case data := <-from:
		return data, nil
	case <-c.closed:
		return nil, net.ErrClosed
	}
}

func (c *cable) put(to chan []byte, data []byte) error {
	select {
	case to <- bytes.Clone(data):
		return nil
	case <-c.closed:
		return net.ErrClosed
	}
}

// player is a real client at the other end of a cable.
type player struct {
	*netcode.Client
	cable  *cable
	served chan struct{} // Closed once the node has let the cable go.
	// A deaf player reads nothing, and a frozen one does nothing at all.
	deaf, frozen bool
	// heard, if set, is given every event.
	heard func(netcode.Event)

	lastDatagram []byte
	credential   string
	ticket       string
	entered      []netcode.Entered
	notices      []string
	closed       *netcode.Closed
}

func (p *player) SendStream(data []byte) { _ = p.cable.put(p.cable.streamUp, data) }

func (p *player) SendDatagram(data []byte) {
	p.lastDatagram = bytes.Clone(data)
	_ = p.cable.put(p.cable.datagramsUp, data)
}

func (p *player) update(now time.Duration) {
	for !p.deaf && len(p.cable.streamDown) > 0 {
		p.ReceiveStream(<-p.cable.streamDown)
	}
	for !p.deaf && len(p.cable.datagramsDown) > 0 {
		p.ReceiveDatagram(<-p.cable.datagramsDown, now)
	}
	p.Update(now)
	for _, event := range p.Events() {
		if p.heard != nil {
			p.heard(event)
		}
		switch e := event.(type) {
		case netcode.Entered:
			p.entered = append(p.entered, e)
		case netcode.Notice:
			p.notices = append(p.notices, e.Text)
		case netcode.Closed:
			p.closed = &e
		}
	}
}

// Door is a node's lobby, which this package cannot import: door_test.go sets OpenDoor.
type Door interface {
	// Ticket continues the credential's journey, or without one starts a guest in a room, or in any.
	Ticket(ctx context.Context, credential string, in journal.RoomID) (ticket, sameOrNewCredential string, err error)
	Play(conn host.Conn)
	Agents(most int) http.Handler
}

var OpenDoor func(context.Context, *Node) Door

// game is a node and its players, on synctest's clock.
type game struct {
	*Node
	t       *testing.T
	door    Door
	plan    *assets.Region
	players []*player
	logged  strings.Builder
}

// onTheCourt serves two rooms of the example court. Travelers start between its
// cart and its lantern, and the cart faces a walk-through doorway 20 m away.
func onTheCourt(t *testing.T, test func(*testing.T, *game), changes ...func(*level.Level)) {
	t.Helper()
	world, err := assets.LoadWorld("../../../examples/court.json")
	check(t, err)
	world.Spawn.Position = physics.Vec3{X: -1.6, Z: 0.5}
	for _, change := range changes {
		change(world)
	}
	plan := &assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "court", Level: world, Instances: 2, PlayerCap: 16}}}
	layout, err := atlas.New(plan)
	check(t, err)
	synctest.Test(t, func(t *testing.T) {
		store, err := journal.OpenMemory(t.Context())
		check(t, err)
		g := &game{t: t, plan: plan}
		g.Node, err = Start(t.Context(), Config{Atlas: layout, Journal: store, Log: slog.New(slog.NewTextHandler(&g.logged, nil))})
		check(t, err)
		g.door = OpenDoor(t.Context(), g.Node)
		defer func() { check(t, errors.Join(g.Stop(), store.Close())) }()
		test(t, g)
		if report, err := store.Audit(t.Context()); err != nil || len(report.Problems) > 0 {
			t.Errorf("the audit found %v, error %v", report.Problems, err)
		}
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (g *game) now() time.Duration { return time.Since(g.started) }

// dial connects a player who has no ticket.
func (g *game) dial() *player {
	p := &player{Client: netcode.NewClient(netcode.Config{}), cable: newCable(), served: make(chan struct{})}
	g.players = append(g.players, p)
	go func() {
		defer close(p.served)
		g.door.Play(p.cable)
	}()
	synctest.Wait()
	return p
}

// open connects a player who has a ticket, and has not said hello yet.
func (g *game) open(credential string) *player {
	g.t.Helper()
	ticket, credential, err := g.door.Ticket(g.t.Context(), credential, "")
	check(g.t, err)
	p := g.dial()
	p.ticket, p.credential = ticket, credential
	return p
}

// Connect says hello with the player's ticket.
func (p *player) Connect(link netcode.Link, now time.Duration) { p.Join(link, p.ticket, now) }

func (g *game) Agents(most int) http.Handler { return g.door.Agents(most) }

func (g *game) join(credential string) *player {
	g.t.Helper()
	p := g.open(credential)
	p.Connect(p, g.now())
	if g.run(200 * time.Millisecond); g.self(p) == nil {
		g.t.Fatalf("the player did not get in: %+v", p.closed)
	}
	return p
}

func (g *game) self(p *player) *netcode.Thing { return p.View(g.now()).Self }

func (g *game) run(d time.Duration) {
	for end := g.now() + d; g.now() < end; {
		time.Sleep(2 * tickLength)
		synctest.Wait()
		for _, p := range g.players {
			if !p.frozen {
				p.update(g.now())
			}
		}
	}
	synctest.Wait()
}

func (g *game) interact(p *player) {
	p.Press(sim.Interact)
	g.run(300 * time.Millisecond)
}

// seated joins a player who takes the lantern, if it is still there, and the first free seat.
func (g *game) seated() *player {
	g.t.Helper()
	p := g.join("")
	for range 2 {
		if g.self(p).Vehicle == 0 {
			g.interact(p)
			g.run(300 * time.Millisecond)
		}
	}
	if g.self(p).Vehicle == 0 {
		g.t.Fatal("the player got no seat")
	}
	return p
}

// ask is runner.ask for a room that runs here, or may start here.
func (n *Node) ask(ctx context.Context, id journal.RoomID, request func(r *room.Room, done func(error))) error {
	r, _, err := n.route(id, 0, true)
	switch {
	case err != nil:
		return err
	case r == nil:
		return errElsewhere
	}
	return r.ask(ctx, request)
}

// look reads a room's simulation between two ticks.
func look[T any](g *game, id journal.RoomID, read func(*sim.State) T) (value T) {
	g.t.Helper()
	check(g.t, g.ask(g.t.Context(), id, func(r *room.Room, done func(error)) { value = read(r.State()); done(nil) }))
	return value
}

// standing is what the server has of a traveler.
type standing struct {
	present    bool
	seat       int // -1 on foot.
	belongings int
}

func (g *game) expect(id journal.RoomID, key string, want standing) {
	g.t.Helper()
	got := look(g, id, func(s *sim.State) standing {
		e := s.ByKey(key)
		if e.IsZero() {
			return standing{}
		}
		got := standing{present: true, seat: -1, belongings: len(s.AppendBelongings(nil, e))}
		if seat := s.Seats.Get(e); seat != nil {
			got.seat = int(seat.Seat)
		}
		return got
	})
	if got != want {
		g.t.Fatalf("at %v in %s the traveler has %+v, want %+v", g.now(), id, got, want)
	}
}

func (g *game) motion(key string) sim.Motion {
	return look(g, firstCourt, func(s *sim.State) sim.Motion { return *s.Motions.Get(s.ByKey(key)) })
}

func (p *player) expectClosed(t *testing.T, reason string, retry bool) {
	t.Helper()
	if p.closed == nil || !strings.Contains(p.closed.Reason, reason) || p.closed.Retry != retry {
		t.Errorf("want %q, got %+v", reason, p.closed)
	}
}

func (p *player) isServed() bool {
	select {
	case <-p.served:
		return false
	default:
		return true
	}
}
