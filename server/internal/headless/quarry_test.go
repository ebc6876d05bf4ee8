package headless

import (
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/earthworks"
)

const firstQuarry = "route:test:quarry:1"

// openQuarry starts two rooms of flat ground, with skills to dig it.
func openQuarry(t *testing.T, config Config) *road {
	t.Helper()
	world, err := assets.LoadWorld("testdata/quarry.json")
	if err != nil {
		t.Fatal(err)
	}
	config.Region = &assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "quarry", Level: world, Instances: 2, PlayerCap: 8}}}
	return &road{trial: play(t, config)}
}

// gunner joins with 3 powder and 3 vigour.
func (r *road) gunner() *player {
	r.t.Helper()
	p := r.enter("gunner", 0, 0, 10)
	p.Press(sim.Interact)
	r.await("the powder", func() bool { return r.count("powder") == 3 })
	return p
}

// count returns how much the gunner has of a resource.
func (r *road) count(resource string) uint32 {
	state, e := r.Find("gunner")
	return state.Resources(e).Of(resource)
}

func (r *road) ground(room int) *ground.Ground { return r.rooms[room].State().Ground() }

func heightOf(g *ground.Ground, x, z float32) float32 {
	height, _ := g.Terrain().Height(x, z)
	return height
}

func crater(x, z float32) level.Brush { return level.Brush{X: x, Z: z, Radius: 3, Amount: 1} }

func (r *road) reshape(b level.Brush) {
	r.t.Helper()
	if err := r.Reshape(b); err != nil {
		r.t.Fatal(err)
	}
}

// expectSameGround compares every sample of a client's ground with a room's.
func (r *road) expectSameGround(seen *ground.Ground, room int) {
	r.t.Helper()
	want := r.ground(room)
	if seen == nil || seen.Fingerprint() != want.Fingerprint() {
		r.t.Fatalf("the client does not have version %d of the ground", want.Version())
	}
	for i := range 129 * 129 {
		if x, z := float32(i%129-64), float32(i/129-64); heightOf(seen, x, z) != heightOf(want, x, z) {
			r.t.Fatalf("at %v, %v the client has %v, want %v", x, z, heightOf(seen, x, z), heightOf(want, x, z))
		}
	}
}

// statement restarts the first room, and returns what the journal gives it to tell a late joiner.
func (r *road) statement() host.Ground {
	r.t.Helper()
	h := r.rooms[0]
	claim, err := r.config.Journal.Acquire(r.t.Context(), h.site.ID, nodeID)
	if err != nil {
		r.t.Fatal(err)
	}
	works, err := earthworks.Restore(h.site.ID, h.site.Blueprint.Level.Terrain, h.site.Blueprint.Ground(), claim.Records)
	if err != nil {
		r.t.Fatal(err)
	}
	r.crash(0)
	return works.Statement()
}

func heard[T netcode.Event](p *player) (events []T) {
	for _, event := range p.effects {
		if e, ok := event.(T); ok {
			events = append(events, e)
		}
	}
	return events
}

// performNext does the first room's oldest commit without telling the room.
func (r *road) performNext() {
	r.t.Helper()
	h := r.rooms[0]
	for _, w := range h.writes {
		if w.IsCommit() {
			w.Perform(r.t.Context(), r.config.Journal, h.fence)
			return
		}
	}
	r.t.Fatal("no commit waits")
}

const second = physics.TickRate
