// Package gametest runs a game in a test: headless, in lockstep and as fast as it can. The rooms,
// the journal's rules and the predicting clients are those of a server; only the clock and the
// network are not. Time passes in [Server.Tick] alone, and every method fails the test rather than return an error.
package gametest

import (
	"cmp"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/internal/headless"
	"github.com/wayfare/wayfare/server/internal/plug"
)

// Second is a second, in ticks.
const Second = physics.TickRate

// patience is how many ticks [Server.Until] waits.
const patience = 120 * Second

// Config says what to run, and how badly the players are connected. The zero value has the built-in worlds.
type Config struct {
	Game *game.Game
	// Worlds are files to serve in place of the game's, as `serve --world` does. Region is a
	// region file, as for `serve --config`. Give at most one of the two.
	Worlds []string
	Region string

	// RoundTrip is each player's. A packet may take up to Jitter more or less.
	RoundTrip, Jitter time.Duration
	// Loss is the share of packets that are lost, from 0 to 1. Seed decides which.
	Loss float64
	Seed uint64
	// CommitDelay is how long a durable change takes.
	CommitDelay time.Duration
	// Record, if set, is a folder in which each run of a room is recorded, for `wayfare replay`.
	Record string
}

// Server is a running game, with a journal in memory. All its rooms run from the start.
type Server struct {
	t       testing.TB
	config  headless.Config
	region  *headless.Region
	routes  *http.ServeMux
	rooms   map[string]*game.Room
	players []*Player
	log     strings.Builder
	watch   stopwatch
}

// Start starts a game, which ends with the test.
func Start(t testing.TB, config Config) *Server {
	t.Helper()
	s := &Server{t: t}
	opened, err := plug.Open(config.Game)
	s.must(err)
	store, err := journal.OpenMemory(t.Context())
	s.must(err)
	s.config = headless.Config{
		Region: s.load(opened, config), Journal: store, Game: s.watched(config.Game), Record: config.Record,
		Link:        headless.Link{Delay: config.RoundTrip / 2, Jitter: config.Jitter, Loss: config.Loss, Seed: config.Seed},
		CommitDelay: config.CommitDelay.Seconds(), Observe: s.watch.observe,
		Log: slog.New(slog.NewTextHandler(io.MultiWriter(&s.log, t.Output()), nil)),
	}
	t.Cleanup(func() {
		if s.region != nil {
			s.must(s.region.Close())
		}
		s.must(store.Close())
	})
	s.routes = opened.Mux(store, s.config.Region.ID)
	s.start()
	return s
}

func (s *Server) load(opened plug.Game, config Config) (region *assets.Region) {
	s.t.Helper()
	var err error
	switch {
	case config.Region != "" && len(config.Worlds) > 0:
		s.t.Fatal("gametest: give Worlds or Region, not both")
	case config.Region != "":
		region, err = opened.Catalog(nil).LoadRegion(config.Region)
	case len(config.Worlds) > 0:
		region, err = assets.RegionOfWorlds(config.Worlds)
	default:
		region, err = opened.Catalog(nil).DefaultRegion()
	}
	s.must(err)
	return region
}

// watched returns a copy of a game that notes each of its rooms.
func (s *Server) watched(g *game.Game) *game.Game {
	watched := *cmp.Or(g, new(game.Game))
	onStart := watched.OnStart
	watched.OnStart = func(r *game.Room) {
		if s.rooms[r.Name()] = r; onStart != nil {
			onStart(r)
		}
	}
	return &watched
}

func (s *Server) start() {
	s.t.Helper()
	s.rooms = map[string]*game.Room{}
	region, err := headless.Start(s.t.Context(), s.config)
	s.region = region
	s.must(err)
}

func (s *Server) must(err error) {
	if err != nil {
		s.t.Helper()
		s.t.Fatal(err)
	}
}

// Tick lets some ticks pass.
func (s *Server) Tick(ticks int) {
	s.t.Helper()
	for range ticks {
		s.must(s.region.Tick(s.t.Context()))
		for _, p := range s.players {
			p.listen()
		}
	}
}

// Until ticks until a condition holds. It fails the test, with what was awaited, after two minutes of the game's time.
func (s *Server) Until(what string, holds func() bool) {
	s.t.Helper()
	for waited := 0; !holds(); waited++ {
		if waited == patience {
			s.t.Fatalf("gametest: waited %d s for %s", patience/Second, what)
		}
		s.Tick(1)
	}
}

// Room returns a room by its name, like "court:1", to read or change as a hook would.
// Ask again after a restart, a crash or a move.
func (s *Server) Room(name string) *game.Room {
	s.t.Helper()
	if s.rooms[name] == nil {
		s.t.Fatalf("gametest: there is no room %q; allowed: %s", name, strings.Join(slices.Sorted(maps.Keys(s.rooms)), ", "))
	}
	return s.rooms[name]
}

// Log returns all that the rooms, the game and the scripts have logged.
func (s *Server) Log() string { return s.log.String() }
