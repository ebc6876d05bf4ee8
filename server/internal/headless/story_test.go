package headless

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

const (
	keepersLantern = "keepers-lantern@route:local:lantern-house:1"
	keepersDoor    = "door#route:local:lantern-house:1"
)

// lanternHouse returns the built-in worlds, with travelers starting in the Lantern House.
func lanternHouse(t *testing.T) *assets.Region {
	t.Helper()
	region, err := assets.DefaultRegion()
	if err != nil {
		t.Fatal(err)
	}
	slices.Reverse(region.Worlds)
	return region
}

func (g *trial) accept(p *player, action sim.Action, label string) {
	g.t.Helper()
	g.until("the prompt for "+label, func() bool { return p.View(g.Now()).Prompt == netcode.Prompt{Action: action, Label: label} })
	g.interact(p)
}

func (g *trial) holderOf(item string) string {
	state, e := g.thing(item)
	if held := state.Holdings.Get(e); held != nil {
		return state.Travelers.Get(held.By).Name
	}
	return ""
}

// watching gives a player the level, as a page would.
func (g *trial) watching(p *player) *player {
	g.t.Helper()
	if err := p.LoadLevel(g.rooms[0].site.EncodedLevel()); err != nil {
		g.t.Fatal(err)
	}
	return p
}

func TestTheLanternHousesStoryIsPredictedAndOutlastsACrash(t *testing.T) {
	g := play(t, Config{Region: lanternHouse(t), CommitDelay: 0.4, Link: Link{Delay: 75 * time.Millisecond}})
	guest, keeper := g.join("guest", 0, -8), g.join("keeper", 2.6, -5.5)
	g.run(10)
	g.accept(g.watching(guest), sim.ActionOpen, "keeper's door")
	g.until("the refusal", func() bool { return guest.wasTold("guest must first lift the keeper's lantern") })
	g.accept(keeper, sim.ActionTake, "keeper's lantern")
	g.until("the latch", func() bool { return keeper.wasTold("a latch lifts") })

	guest.Steer(1, 0) // Against the door, and on through as it gives way.
	g.run(60)
	before := guest.Stats().Corrections
	g.accept(guest, sim.ActionOpen, "keeper's door")
	g.accept(guest, sim.ActionUse, "Sign the keeper's book")
	if got := guest.Stats().Corrections - before; got != 0 {
		t.Errorf("the door cost %d corrections", got)
	}
	g.until("the keepsake", func() bool { return guest.Purse().Keepsakes.Has("Keeper's Seal") })
	if keeper.Purse() != (netcode.Purse{}) {
		t.Errorf("another player was sent %q", keeper.Purse())
	}

	open := g.motion(keepersDoor).Position
	g.crash(0)
	guest = g.rejoin("guest")
	g.run(20)
	if state, _ := g.Find("guest"); state.Flags() != "unlatched\n" || g.motion(keepersDoor).Position != open || guest.Purse().Keepsakes.Len() != 1 {
		t.Errorf("after a crash: flags %q, the door at %v, the purse %q", state.Flags(), g.motion(keepersDoor).Position, guest.Purse())
	}
	g.audit()
}

func TestTwoPressesAtOnceOpenADoor(t *testing.T) {
	region := lanternHouse(t)
	for i := range region.Worlds[0].Level.Objects {
		region.Worlds[0].Level.Objects[i].Requires = level.Condition{}
	}
	g := play(t, Config{Region: region, CommitDelay: 0.4})
	a, b := g.join("a", 0, -8), g.join("b", 0.6, -8)
	a.Press(sim.Interact)
	g.interact(b)
	g.run(200)
	if state, _ := g.Find("a"); state.Story().Open != "door\n" {
		t.Fatalf("the open doors are %q", state.Story().Open)
	}
	g.accept(a, sim.ActionClose, "keeper's door")
	g.run(140)
	if err := g.Save(t.Context()); err != nil {
		t.Fatal(err)
	}
	if g.crash(0); g.motion(keepersDoor).Position.X != 0 {
		t.Errorf("the shut door is at %v", g.motion(keepersDoor).Position)
	}
	g.audit()
}

func TestNothingIsFarmedByDroppingOrCrashing(t *testing.T) {
	onBothJournals(t, func(t *testing.T, store *journal.Store) {
		region := lanternHouse(t)
		objects := region.Worlds[0].Level.Objects
		grants := &objects[slices.IndexFunc(objects, func(o level.Object) bool { return o.Item != nil })].Grants
		grants.Resources, grants.Claim = []level.Resource{{Name: "oil", Count: 2}}, "lantern"
		g := play(t, Config{Region: region, Journal: store, CommitDelay: 0.25})
		p := g.join("a", 2.6, -5)
		// The first crash comes before the commit, and the others after it.
		for round, ticks := range []int{0, 20, 20} {
			g.accept(p, sim.ActionTake, "keeper's lantern")
			g.run(ticks)
			g.crash(0)
			p = g.rejoin("a")
			g.run(8)
			state, _ := g.Find("a")
			if taken := round > 0; (g.holderOf(keepersLantern) == "a") != taken || state.Flags().Has("unlatched") != taken || (p.Purse().Resources == "2 oil\n") != taken {
				t.Fatalf("round %d: holder %q, flags %q, purse %q", round, g.holderOf(keepersLantern), state.Flags(), p.Purse())
			}
			p.Drop(keepersLantern)
			g.run(24)
			g.crash(0)
			p = g.rejoin("a")
			g.audit()
		}
	})
}

func TestADropShowsOnlyOnceCommitted(t *testing.T) {
	for ticks, want := range map[int]string{6: "a", 40: ""} {
		g := play(t, Config{Region: lanternHouse(t), CommitDelay: 0.4})
		p := g.join("a", 2.6, -5)
		g.accept(p, sim.ActionTake, "keeper's lantern")
		g.run(30)
		p.Drop(keepersLantern)
		g.run(ticks)
		shown := g.holderOf(keepersLantern)
		if g.crash(0); shown != want || g.holderOf(keepersLantern) != want {
			t.Errorf("after %d ticks the holder is %q, and after a crash %q", ticks, shown, g.holderOf(keepersLantern))
		}
		g.audit()
	}
}

func TestHandingOverNeedsReachAndAnEmptySlot(t *testing.T) {
	g := play(t, Config{Region: court(t, func(w *assets.RegionWorld) {
		spare := w.Level.Objects[slices.IndexFunc(w.Level.Objects, func(o level.Object) bool { return o.Item != nil })]
		spare.ID, spare.Pose.Position.X = "spare", -2.5
		w.Level.Objects = append(w.Level.Objects, spare)
	}), CommitDelay: 0.4})
	at := g.motion(homeLantern).Position
	const spare = "spare@route:test:court:1"
	a, b, far := g.join("a", at.X+0.1, at.Z), g.join("b", -2.6, at.Z), g.join("far", 9, 9)
	a.Press(sim.Interact)
	g.interact(b)
	far.Drop(homeLantern)
	// These wait for the pickups.
	for _, name := range []string{"far", "nobody", "b"} {
		a.HandOver(homeLantern, keyOf(name))
	}
	g.run(40)
	if !far.wasTold("not carrying") || !a.wasTold("far is out of reach") || !a.wasTold("no such traveler") || !a.wasTold("b has no free slot") {
		t.Fatalf("they were told %q and %q", a.notices, far.notices)
	}
	b.Drop(spare)
	g.run(4)
	a.HandOver(homeLantern, keyOf("b"))
	g.until("the gift", func() bool { return b.wasTold("a gave you the") })
	if g.crash(0); g.holderOf(homeLantern) != "b" || g.holderOf(spare) != "" {
		t.Errorf("the holders are %q and %q", g.holderOf(homeLantern), g.holderOf(spare))
	}
	g.audit()
}

func TestBelongingsCrossAndAGuestsDropWaits(t *testing.T) {
	g := play(t, Config{Region: lanternHouse(t), CommitDelay: 0.4})
	p := g.join("a", 1.2, -6)
	g.accept(p, sim.ActionTake, "keeper's lantern")
	g.run(30)
	home, e := g.Find("a")
	home.Endow(e, sim.Gift{Keepsakes: []string{"Seal"}})
	p.Steer(-1, 0)
	g.until("the crossing", func() bool { return len(p.entered) == 2 })
	p.Drop(keepersLantern)
	away, e := g.Find("a")
	if g.run(30); away.IsGuest(e) || g.holderOf(keepersLantern) != "a" {
		t.Fatal("the drop's commit did not start after the crossing's")
	}
	g.until("the drop", func() bool { return g.holderOf(keepersLantern) == "" })
	if rooms := g.roomsWith(keepersLantern); rooms[0] != "alder-court:1" || away.Flags() != "" || !home.Flags().Has("unlatched") || p.Purse().Keepsakes != "Seal\n" {
		t.Errorf("the lantern is in %v, with flags %q, and the purse is %q", rooms, away.Flags(), p.Purse())
	}
	g.audit()
}

func TestTheCartDrivesIntoTheLanternHouseAndTurns(t *testing.T) {
	const cart = "cart@route:local:alder-court:1"
	region := lanternHouse(t)
	slices.Reverse(region.Worlds)
	objects := region.Worlds[0].Level.Objects
	pose := &objects[slices.IndexFunc(objects, func(o level.Object) bool { return o.Vehicle != nil })].Pose
	pose.Position.X, pose.Position.Z, pose.Rotation = -8, -17.6, physics.QuatFromYaw(math.Pi/2)
	g := play(t, Config{Region: region, CommitDelay: 0.4})
	p := g.join("a", -8, -16)
	g.accept(p, sim.ActionDrive, "cedar cart")
	keepPace := func(what string, done func() bool) {
		g.until(what, func() bool {
			if m := g.motion(cart); m.Velocity.Length() < 3 {
				t.Fatalf("before %s the cart was held up at %v", what, m.Position)
			}
			return done()
		})
	}
	p.Steer(1, 0)
	g.run(80)
	keepPace("the middle of the yard", func() bool { return len(p.entered) == 2 && g.motion(cart).Position.Z < 4 })
	p.Steer(1, 1)
	keepPace("half a turn", func() bool { return g.motion(cart).Velocity.Z > 4 })
	if rooms := g.roomsWith(cart); !slices.Equal(rooms, []string{"lantern-house:1"}) {
		t.Errorf("the cart is in %v", rooms)
	}
}
