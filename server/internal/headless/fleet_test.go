package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
)

const (
	fleetCart    = "cart@route:test:depot:fleet"
	fleetTrailer = "trailer@route:test:depot:fleet"
	fleetLantern = "lantern@route:test:depot:fleet"
	depotCrate   = "crate@route:test:depot:1"
)

// depot returns three rooms that share a lantern, and a cart with a trailer. Each has a crate where that stands.
func depot(t *testing.T, changes ...func(*level.Level)) *assets.Region {
	t.Helper()
	world, err := assets.LoadWorld("testdata/depot.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range changes {
		change(world)
	}
	return &assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "depot", Level: world, Instances: 3, PlayerCap: 8}}}
}

func (g *trial) expectOnlyIn(room string, keys ...string) {
	g.t.Helper()
	for _, key := range keys {
		if got := g.roomsWith(key); !slices.Equal(got, []string{room}) {
			g.t.Fatalf("%s is in %v, want %s", key, got, room)
		}
	}
}

// seatDriver puts a player in the depot's cart, once the crate has settled on its trailer.
func (g *trial) seatDriver() *player {
	driver := g.join("driver", 1.5, 0)
	g.run(30)
	g.interact(driver)
	return driver
}

func TestAFleetExistsOnceWhereverItsRoomsCrash(t *testing.T) {
	for ticks := 0; ticks < 16; ticks += 3 {
		for _, victims := range [][]int{{0}, {1}, {1, 2, 0}} {
			g := play(t, Config{Region: depot(t), CommitDelay: 0.1})
			g.expectOnlyIn("depot:1", fleetCart, fleetTrailer, fleetLantern)
			g.seatDriver().Visit("route:test:depot:2")
			g.run(ticks)
			for _, room := range victims {
				g.crash(room)
			}
			g.run(60)
			rooms := g.roomsWith(keyOf("driver"))
			if len(rooms) != 1 || ticks == 15 && rooms[0] != "depot:2" {
				t.Fatalf("with %v crashed after %d ticks, the driver is in %v", victims, ticks, rooms)
			}
			g.expectOnlyIn(rooms[0], fleetCart, fleetTrailer)
			g.expectOnlyIn("depot:1", fleetLantern)
			g.audit()
		}
	}
}

func TestAFleetFollowsItsWorldFileUntilItHasLeft(t *testing.T) {
	onBothJournals(t, func(t *testing.T, store *journal.Store) {
		var g *trial
		restart := func(changes ...func(*level.Level)) {
			t.Helper()
			if g != nil {
				if err := g.Save(t.Context()); err != nil {
					t.Fatal(err)
				}
				g.audit()
			}
			g = play(t, Config{Region: depot(t, changes...), Journal: store})
		}
		edit := func(l *level.Level) { l.Objects[1].Label, l.Objects[4].Pose.Position.X = "A new cart", -9 }
		restart()
		restart(func(l *level.Level) { l.Objects = l.Objects[:1] })
		if rooms := g.roomsWith(fleetCart); rooms != nil {
			t.Fatalf("a cart that was removed is in %v", rooms)
		}
		restart()
		g.seatDriver().Visit("route:test:depot:3")
		g.run(10)
		restart(edit)
		g.expectOnlyIn("depot:3", fleetCart, fleetTrailer)
		g.expectOnlyIn("depot:1", fleetLantern)
		if state, cart := g.thing(fleetCart); state.Objects.Get(cart).Definition.Label != "The cart" || g.motion(fleetLantern).Position.X != -9 {
			t.Error("only the lantern should have followed the edit")
		}
		g.interact(g.join("finder", -10, 0))
		restart(edit)
		if state, lantern := g.thing(fleetLantern); !state.Holdings.Has(lantern) || len(g.roomsWith(fleetLantern)) != 1 {
			t.Error("the edited lantern did not stay picked up")
		}
	})
}

func TestFleetsOfOtherWorldsAndRegionsDoNotCollide(t *testing.T) {
	store := inMemory(t)
	for _, id := range []string{"test", "east"} {
		region := depot(t)
		twin := region.Worlds[0]
		twin.ID = "twin"
		region.ID, region.Worlds = id, append(region.Worlds, twin)
		g := play(t, Config{Region: region, Journal: store})
		g.expectOnlyIn("depot:1", "cart@route:"+id+":depot:fleet")
		g.expectOnlyIn("twin:1", "cart@route:"+id+":twin:fleet")
	}
}
