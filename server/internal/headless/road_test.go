package headless

import (
	"fmt"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

const (
	causeway, plateau = "route:test:causeway:1", "route:test:plateau:1"
	roadCart          = "cart@" + causeway
)

var distant = Link{Delay: 75 * time.Millisecond}

// road is a causeway whose arch, 60 m ahead of a cart and its trailer, leads to a
// plateau that is higher and turned. Its players predict, and fetch what they ask for.
type road struct {
	*trial
	levels map[string]*level.Level // By world.
	// withheld is a release that cannot be fetched.
	withheld string
	// frame, if set, is given each player's view on each tick.
	frame func(name string, view *netcode.View)
}

func openRoad(t *testing.T, config Config, changes ...func(near, far *assets.RegionWorld)) *road {
	t.Helper()
	r := &road{levels: map[string]*level.Level{}}
	config.Region = &assets.Region{ID: "test"}
	for _, id := range []string{"causeway", "plateau"} {
		world, err := assets.LoadWorld("testdata/" + id + ".json")
		if err != nil {
			t.Fatal(err)
		}
		r.levels[id] = world
		config.Region.Worlds = append(config.Region.Worlds, assets.RegionWorld{ID: id, Name: id, Level: world, Instances: 2, PlayerCap: 8})
	}
	for _, change := range changes {
		change(&config.Region.Worlds[0], &config.Region.Worlds[1])
	}
	r.trial = play(t, config)
	return r
}

func (r *road) enter(name string, x, y, z float32) *player {
	r.t.Helper()
	p := &player{Client: netcode.NewClient(netcode.Config{Predict: true})}
	r.players[name] = p
	if err := r.Add(r.t.Context(), Traveler{Name: name, At: &level.Spawn{Position: physics.Vec3{X: x, Y: y, Z: z}}, Client: p.Client}); err != nil {
		r.t.Fatal(err)
	}
	r.run(40)
	return p
}

// board seats a driver and some passengers.
func (r *road) board(passengers int) (driver *player) {
	r.t.Helper()
	for i := range passengers + 1 {
		name := fmt.Sprint("rider", i)
		r.enter(name, 1.6, 0, -1.5+0.7*float32(i)).Press(sim.Interact)
		r.await(name+" to sit", func() bool { state, e := r.Find(name); return state.Seats.Has(e) })
	}
	r.run(30)
	return r.players["rider0"]
}

func (r *road) run(ticks int) {
	r.t.Helper()
	for range ticks {
		if err := r.Tick(r.t.Context()); err != nil {
			r.t.Fatal(err)
		}
		for name, p := range r.players {
			r.hear(p)
			if view := p.View(r.Now()); r.frame != nil {
				r.frame(name, view)
			}
		}
	}
}

func (r *road) hear(p *player) {
	for _, event := range p.Events() {
		switch e := event.(type) {
		case netcode.Entered:
			p.entered = append(p.entered, e)
		case netcode.Notice:
			p.notices = append(p.notices, e.Text)
		case netcode.Closed:
			p.closed = &e
		case netcode.Cast, netcode.Impact, netcode.Refused:
			p.effects = append(p.effects, e)
		case netcode.LevelWanted:
			r.fetch(p, e.Release)
		}
	}
}

func (r *road) fetch(p *player, release string) {
	if p.fetched++; release == r.withheld {
		p.LevelFailed(release)
	} else if err := p.LoadLevel(r.Fetch(release)); err != nil {
		r.t.Fatal(err)
	}
}

func (r *road) await(what string, done func() bool) {
	r.t.Helper()
	for range 30 * physics.TickRate {
		if done() {
			return
		}
		r.run(1)
	}
	r.t.Fatalf("never happened: %s", what)
}

// sighted is a thing in a view, in the causeway's coordinates.
type sighted struct {
	netcode.State
	room string
}

// sight finds a thing in a view's room or through its openings, and fails if it is in two rooms.
func (r *road) sight(view *netcode.View, key string) (found *sighted) {
	scenes := []*netcode.Scene{&view.Scene}
	for _, opening := range view.Openings {
		if opening.Live {
			scenes = append(scenes, opening.Beyond)
		}
	}
	for _, scene := range scenes {
		for _, thing := range scene.Things {
			if thing.Key != key {
				continue
			}
			if found != nil && found.room != scene.Room {
				r.t.Fatalf("on tick %d, %s is in %s and in %s", r.tick, key, found.room, scene.Room)
			}
			found = &sighted{thing.State, scene.Room}
			found.Pose = r.toCauseway(scene.Room).Mul(thing.Pose)
		}
	}
	return found
}

func (r *road) toCauseway(room string) physics.Pose {
	if room == plateau {
		return r.levels["plateau"].Doorways[0].Shift(&r.levels["causeway"].Doorways[0])
	}
	return physics.Pose{Rotation: physics.IdentityQuat()}
}
