package headless

import (
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

const (
	homeCart    = "cart@route:test:court:1"
	homeLantern = "lantern@route:test:court:1"
)

// court returns two rooms of the example court, with the doorway 8 m from the cart.
func court(t *testing.T, changes ...func(*assets.RegionWorld)) *assets.Region {
	t.Helper()
	world, err := assets.LoadWorld("../../../examples/court.json")
	if err != nil {
		t.Fatal(err)
	}
	world.Doorways[0].Position.Z, world.Doorways[0].WalkThrough = -8, false
	region := &assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "court", Level: world, Instances: 2, PlayerCap: 8}}}
	for _, change := range changes {
		change(&region.Worlds[0])
	}
	return region
}

func walkThrough(w *assets.RegionWorld) { w.Level.Doorways[0].WalkThrough = true }

func inMemory(t *testing.T) *journal.Store {
	t.Helper()
	store, err := journal.OpenMemory(t.Context())
	return closing(t, store, err)
}

func closing(t *testing.T, store *journal.Store, err error) *journal.Store {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := store.Close(); err != nil {
			t.Error(err)
		}
	})
	return store
}

func onBothJournals(t *testing.T, test func(*testing.T, *journal.Store)) {
	t.Run("sqlite", func(t *testing.T) {
		store, err := journal.Open(t.Context(), journal.Config{Dir: t.TempDir()})
		test(t, closing(t, store, err))
	})
	t.Run("postgres", func(t *testing.T) {
		store, err := journal.Open(t.Context(), journal.Config{URL: testdb.URL(t)})
		test(t, closing(t, store, err))
	})
}

// trial is a Region whose travelers are played by real clients.
type trial struct {
	*Region
	t       *testing.T
	players map[string]*player
}

type player struct {
	*netcode.Client
	entered []netcode.Entered
	notices []string
	effects []netcode.Event
	fetched int
	closed  *netcode.Closed
}

func play(t *testing.T, config Config) *trial {
	t.Helper()
	if config.Journal == nil {
		config.Journal = inMemory(t)
	}
	region, err := Start(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return &trial{region, t, map[string]*player{}}
}

func (g *trial) newPlayer(name string) *player {
	p := &player{Client: netcode.NewClient(netcode.Config{})}
	g.players[name] = p
	return p
}

func (g *trial) join(name string, x, z float32) *player {
	g.t.Helper()
	p := g.newPlayer(name)
	if err := g.Add(g.t.Context(), Traveler{Name: name, At: &level.Spawn{Position: physics.Vec3{X: x, Z: z}}, Client: p.Client}); err != nil {
		g.t.Fatal(err)
	}
	g.run(4)
	return p
}

func (g *trial) rejoin(name string) *player {
	g.t.Helper()
	p := g.newPlayer(name)
	if err := g.Connect(g.t.Context(), name, p.Client); err != nil {
		g.t.Fatal(err)
	}
	return p
}

func (g *trial) run(ticks int) {
	g.t.Helper()
	for range ticks {
		if err := g.Tick(g.t.Context()); err != nil {
			g.t.Fatal(err)
		}
		for _, p := range g.players {
			p.listen()
			p.View(g.Now())
		}
	}
}

func (p *player) listen() {
	for _, event := range p.Events() {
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

func (p *player) wasTold(text string) bool {
	return slices.ContainsFunc(p.notices, func(notice string) bool { return strings.Contains(notice, text) })
}

func (g *trial) until(what string, done func() bool) {
	g.t.Helper()
	for range 30 * physics.TickRate {
		if done() {
			return
		}
		g.run(1)
	}
	g.t.Fatalf("never happened: %s", what)
}

func (g *trial) interact(p *player) {
	p.Press(sim.Interact)
	g.run(8)
}

// party seats a driver, and a rider who has taken the lantern.
func (g *trial) party() (driver, rider *player) {
	g.t.Helper()
	driver, rider = g.join("driver", 1.5, 0), g.join("rider", -1.5, 0)
	g.interact(driver)
	g.interact(rider)
	g.until("the pickup", func() bool { state, e := g.thing(homeLantern); return state.Holdings.Has(e) })
	g.interact(rider)
	g.expectParty("court:1")
	return driver, rider
}

func (g *trial) driveToTheArch(driver *player) {
	g.t.Helper()
	driver.Steer(1, 0)
	g.until("the prompt to travel", func() bool { return driver.View(g.Now()).Prompt.Action == sim.ActionTravel })
}

// expectParty checks that the cart, both riders and the lantern are in one room only, as they were.
func (g *trial) expectParty(room string) {
	g.t.Helper()
	for _, key := range []string{homeCart, homeLantern, keyOf("driver"), keyOf("rider")} {
		if got := g.roomsWith(key); !slices.Equal(got, []string{room}) {
			g.t.Fatalf("%s is in %v, want %s", key, got, room)
		}
	}
	state, cart := g.thing(homeCart)
	for seat, name := range []string{"driver", "rider"} {
		if got := state.Seats.Get(state.ByKey(keyOf(name))); got == nil || *got != (sim.Seated{Vehicle: cart, Seat: uint8(seat)}) {
			g.t.Fatalf("the %s's seat is %v", name, got)
		}
	}
	if held := state.Holdings.Get(state.ByKey(homeLantern)); held == nil || state.KeyOf(held.By) != keyOf("rider") {
		g.t.Fatal("the rider does not have the lantern")
	}
}

func (g *trial) roomsWith(key string) (rooms []string) {
	for name, state := range g.Rooms() {
		if !state.ByKey(key).IsZero() {
			rooms = append(rooms, name)
		}
	}
	return rooms
}

func (g *trial) thing(key string) (*sim.State, ecs.Entity) {
	g.t.Helper()
	for _, state := range g.Rooms() {
		if e := state.ByKey(key); !e.IsZero() {
			return state, e
		}
	}
	g.t.Fatalf("%s is nowhere", key)
	return nil, ecs.Entity{}
}

func (g *trial) motion(key string) sim.Motion {
	state, e := g.thing(key)
	return *state.Motions.Get(e)
}

// crash replaces a room's owner with no warning. Its unperformed writes are lost.
func (g *trial) crash(room int) {
	g.t.Helper()
	g.rooms[room].Dismiss("The room has crashed.")
	g.rooms[room].Close()
	if err := g.start(g.t.Context(), g.rooms[room]); err != nil {
		g.t.Fatal(err)
	}
}

func (g *trial) audit() journal.Report {
	g.t.Helper()
	report, err := g.config.Journal.Audit(g.t.Context())
	if err != nil || len(report.Problems) > 0 {
		g.t.Fatalf("the audit found %v, error %v", report.Problems, err)
	}
	return report
}
