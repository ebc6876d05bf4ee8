package headless

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// workshops returns a world whose generator makes posts of a height, and a court that has none.
func workshops(t *testing.T, height string) *assets.Region {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"post.lua": fmt.Sprintf(`return function(p) return {{box = {p.width, %s, 1}, position = {0, %[1]s / 2, 0}}} end`, height),
		"shop.json": `{"format": 1, "id": "shop", "generators": {"post": "post.lua"}, "objects": [
			{"id": "floor", "box": [60, 1, 60], "position": [0, -0.5, 0]},
			{"id": "post", "generator": "post", "parameters": {"width": 2}, "position": [9, 0, 0], "mass": 50, "velocity": [3, 0, 0]},
			{"id": "staff", "generator": "post", "parameters": {"width": 0.1}, "position": [0, 0.2, 3], "item": {}}],
			"doorways": [{"id": "out", "position": [0, 0, 4], "size": [4, 3], "to": {"world": "court", "instance": 1, "doorway": "arch"}}]}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	shop, err := assets.LoadWorld(filepath.Join(dir, "shop.json"))
	if err != nil {
		t.Fatal(err)
	}
	region := court(t)
	region.Worlds = append([]assets.RegionWorld{{ID: "shop", Level: shop, Instances: 1, PlayerCap: 8}}, region.Worlds...)
	return region
}

// measure returns a thing's size, and where its origin is.
func (g *trial) measure(key string) (size, origin physics.Vec3) {
	state, e := g.thing(key)
	o := state.Objects.Get(e).Definition
	if m := state.Motions.Get(e); m != nil {
		origin = m.Pose().Apply(o.Generated.Centre.Scale(-1))
	}
	return o.Box, origin
}

func (g *trial) reopen(store *journal.Store, height string) *trial {
	if err := g.Save(g.t.Context()); err != nil {
		g.t.Fatal(err)
	}
	return play(g.t, Config{Region: workshops(g.t, height), Journal: store})
}

func (g *trial) spawn(object string) string {
	g.t.Helper()
	o, err := assets.CompileObject(g.rooms[0].Level(), []byte(object))
	if err != nil {
		g.t.Fatal(err)
	}
	e, err := g.rooms[0].State().Spawn(o)
	if err != nil {
		g.t.Fatal(err)
	}
	return g.rooms[0].State().KeyOf(e)
}

func TestANewGeneratorRebuildsWhatTheOldOneMade(t *testing.T) {
	t.Parallel()
	const post, staff = "post@route:test:shop:1", "staff@route:test:shop:1"
	store := inMemory(t)
	g := play(t, Config{Region: workshops(t, "1"), Journal: store})
	parent := g.spawn(`{"id": "p", "generator": "post", "parameters": {"width": 3}, "position": [-9, 1, 0], "rotation": [0.5, 1, 0]}`)
	child := g.spawn(`{"id": "c", "generator": "post", "parameters": {"width": 4}, "position": [-9, 6, 0], "rotation": [0, 0, 1]}`)
	if state := g.rooms[0].State(); state.SetParent(state.ByKey(child), state.ByKey(parent)) != nil {
		t.Fatal("the child was not attached")
	}
	ada := g.join("ada", 0, 3.5)
	g.interact(ada)
	g.until("the staff is in the court", func() bool { g.interact(ada); return g.roomsWith(staff)[0] == "court:1" })
	g.run(60)
	origins := map[string]physics.Vec3{}
	for _, key := range []string{post, staff, parent, child} {
		_, origins[key] = g.measure(key)
	}
	if origins[post].X < 9.3 {
		t.Fatalf("the post has not slid: it is at %v", origins[post])
	}
	// The last version fails on the parameters of what was spawned, which keeps its parts.
	for _, version := range []struct {
		height            string
		authored, spawned float32
	}{{"2", 2, 2}, {"(p.width < 3 and 3 or p.no.such)", 3, 2}} {
		g = g.reopen(store, version.height)
		g.run(1)
		for key, want := range map[string]physics.Vec3{
			post: {X: 2, Y: version.authored, Z: 1}, staff: {X: 0.1, Y: version.authored, Z: 1},
			parent: {X: 3, Y: version.spawned, Z: 1}, child: {X: 4, Y: version.spawned, Z: 1},
		} {
			if size, origin := g.measure(key); size != want || origin.Sub(origins[key]).Length() > 0.01 {
				t.Errorf("%s measures %v at %v, want %v at %v", key, size, origin, want, origins[key])
			}
		}
	}
	g.audit()
}
