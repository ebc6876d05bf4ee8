package headless

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

var romps = flag.Int("romps", 1, "how many seeds of TestEveryFeatureAtOnce to run")

// romp has predicting players use every control and menu at random, in four small rooms
// that are walled by apertures, while commits are aborted under them.
type romp struct {
	*road
	rng   *rand.Rand
	names []string
}

func TestEveryFeatureAtOnceLosesNothingAndReplays(t *testing.T) {
	for seed := range *romps {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := startRomp(t, uint64(seed))
			before := r.residents()
			for range 30 * physics.TickRate {
				r.meddle(r.names[r.rng.IntN(len(r.names))])
				r.run(1)
			}
			entries := 0
			for name, p := range r.players {
				if p.Steer(0, 0); p.closed != nil || p.Stats().Desyncs > 0 {
					t.Errorf("%s had %d desyncs, and their connection was told %+v", name, p.Stats().Desyncs, p.closed)
				}
				entries += len(p.entered)
			}
			if entries < 3*len(r.names) {
				t.Errorf("rooms were entered only %d times", entries)
			}
			r.await("everything to be resident once", func() bool { return maps.Equal(r.residents(), before) })
			r.audit()
			r.expectReplays()
		})
	}
}

func startRomp(t *testing.T, seed uint64) *romp {
	r := &romp{road: &road{levels: map[string]*level.Level{}}, rng: rand.New(rand.NewPCG(seed, 1)), names: []string{"ada", "bo", "cy", "di"}}
	config := Config{
		Region: &assets.Region{ID: "test"}, Record: t.TempDir(), CommitDelay: []float64{0.4, 0, 0.1, 1.5}[seed%4],
		Link: []Link{distant, {}, {Delay: 100 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05, Seed: seed}}[seed%3],
	}
	for i, id := range []string{"crossroads", "twin"} {
		world, err := assets.LoadWorld("testdata/crossroads.json")
		if err != nil {
			t.Fatal(err)
		}
		world.ID, r.levels[id] = id, world
		config.Region.Worlds = append(config.Region.Worlds, assets.RegionWorld{ID: id, Name: id, Level: world, Instances: 2, PlayerCap: 5 - 2*i})
	}
	r.trial = play(t, config)
	for i, name := range r.names {
		r.enter(name, 0, 0, float32(i)-2)
	}
	return r
}

func (r *romp) residents() map[string]int {
	counts := map[string]int{}
	for _, state := range r.Rooms() {
		state.EachResident(func(_ ecs.Entity, id *sim.Identity) { counts[id.Key]++ })
	}
	return counts
}

// meddle does one thing by or to a player, or more often nothing.
func (r *romp) meddle(name string) {
	p, other, h := r.players[name], keyOf(r.names[r.rng.IntN(len(r.names))]), r.rooms[r.rng.IntN(len(r.rooms))]
	roll := r.rng.IntN(260)
	for _, deed := range []struct {
		weight int
		do     func()
	}{
		{12, func() { p.Steer(float32(r.rng.IntN(4)-1), 2*r.rng.Float32()-1) }},
		{4, func() { p.Look(6*r.rng.Float32(), 0) }},
		{14, func() { p.Press(sim.Interact) }},
		{2, func() { p.Press(sim.Jump) }},
		{3, func() { p.Visit(string(h.site.ID)) }},
		{2, func() { p.Drop(r.belonging(name)) }},
		{2, func() { p.HandOver(r.belonging(name), other) }},
		{4, func() {
			p.CallHome([]string{"cart@" + string(h.site.ID), "barrow@" + sim.FleetOf(string(h.site.ID))}[r.rng.IntN(2)])
		}},
		{6, func() { p.Invite(other) }},
		{14, func() { p.Accept(other) }},
		{1, p.LeaveParty},
		{1, p.OpenMap},
		{2, p.CloseMap},
		{2, func() { p.ChooseWorld(h.site.World()) }},
		{1, func() { _ = r.Hold(name, "scene", "Wait.") }}, // They may be between rooms.
		{8, func() { r.Release(name, "scene") }},
		{8, func() { r.abortACommit(h) }},
		{1, func() { r.reconnect(name) }},
	} {
		if roll -= deed.weight; roll < 0 {
			deed.do()
			return
		}
	}
}

func (r *romp) belonging(name string) string {
	if state, e := r.Find(name); state != nil {
		if items := state.AppendBelongings(nil, e); len(items) > 0 {
			return state.KeyOf(items[r.rng.IntN(len(items))])
		}
	}
	return "nothing"
}

func (r *romp) abortACommit(h *hosted) {
	if i := slices.IndexFunc(h.writes, func(w timedWrite) bool { return w.IsCommit() }); i >= 0 {
		op, _ := h.writes[i].Outcome()
		if _, err := r.config.Journal.Abort(r.t.Context(), op.ID, "it was called off"); err != nil {
			r.t.Fatal(err)
		}
	}
}

func (r *romp) reconnect(name string) {
	if state, e := r.Find(name); state != nil && !state.OnHold(e) {
		if err := r.Connect(r.t.Context(), name, r.players[name].Client); err != nil {
			r.t.Fatal(err)
		}
	}
}
