package headless

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

const homeFlasks = "flasks@route:test:court:1"

func stock(c *room.Change, ada, bo ecs.Entity) {
	c.Create(ada, potion, 4)
	c.Create(ada, potion, 2)
	c.Create(ada, sword, 1)
	c.Create(bo, axe, 1)
	c.Earn(bo, "coin", 10)
}

const adaStocked, boStocked = "potion=6 sword=1", "axe=1 coin=10"

func TestATradeIsOneCommitAndShowsOnlyAfterIt(t *testing.T) {
	t.Parallel()
	g := market(t, Config{CommitDelay: 0.1})
	g.change(stock)
	receipts := g.audit().Receipts
	trade := g.begin(func(c *room.Change, ada, bo ecs.Entity) {
		c.Transfer(ada, bo, "potion", 2)
		c.Transfer(ada, bo, "sword", 1)
		c.Transfer(bo, ada, "axe", 1)
		c.Spend(bo, "coin", 7)
		c.Earn(ada, "coin", 7)
		c.Award(ada, "trader")
		c.SetFlag("traded", true)
	})
	g.run(4)
	g.expectWealth(adaStocked, boStocked)
	if err := g.outcome(trade); err != nil || g.audit().Receipts != receipts+1 {
		t.Fatalf("the trade ended with %v, after %d commits", err, g.audit().Receipts-receipts)
	}
	for range 2 {
		g.expectWealth("axe=1 coin=7 potion=4 trader", "coin=3 potion=2 sword=1")
		if !g.rooms[0].State().Flags().Has("traded") {
			t.Fatal("the flag is not set")
		}
		g.crash(0)
	}
	g.change(func(c *room.Change, _, _ ecs.Entity) { c.SetFlag("traded", false) })
	if g.crash(0); g.rooms[0].State().Flags() != "" {
		t.Fatal("the flag is set again")
	}
}

func TestARefusedChangeSaysWhyAndChangesNothing(t *testing.T) {
	t.Parallel()
	g := market(t, Config{})
	g.change(stock)
	floor := g.rooms[0].State().ByKey("floor#route:test:court:1")
	for want, step := range map[string]func(c *room.Change, ada, bo ecs.Entity){
		"too few: ada has 6 potion, and needs 7": func(c *room.Change, ada, _ ecs.Entity) { c.Consume(ada, "potion", 7) },
		"too few: bo has 11 coin, and needs 12":  func(c *room.Change, _, bo ecs.Entity) { c.Spend(bo, "coin", 12) },
		"a stack of potion holds at most 10":     func(c *room.Change, ada, _ ecs.Entity) { c.Create(ada, potion, 5) },
		"bo has no free slot for sword":          func(c *room.Change, ada, bo ecs.Entity) { c.Transfer(ada, bo, "sword", 1) },
		"keeps at most 1000000000 coin":          func(c *room.Change, _, bo ecs.Entity) { c.Earn(bo, "coin", level.MaxCount) },
		"a count of -1 is not from 1":            func(c *room.Change, ada, bo ecs.Entity) { c.Transfer(ada, bo, "potion", -1) },
		"only an item can be created":            func(c *room.Change, ada, _ ecs.Entity) { c.Create(ada, &level.Object{}, 1) },
		"cannot be a flag":                       func(c *room.Change, _, _ ecs.Entity) { c.SetFlag("a\nb", true) },
		"belongs to their player":                func(c *room.Change, ada, _ ecs.Entity) { c.Destroy(ada) },
		"is scenery":                             func(c *room.Change, _, _ ecs.Entity) { c.Destroy(floor) },
		"no longer here":                         func(c *room.Change, _, _ ecs.Entity) { c.Award(ecs.Entity{}, "seal") },
		`"stock" has 0, and 1 are needed`: func(c *room.Change, _, _ ecs.Entity) {
			c.Writes = []journal.Write{{Verb: journal.Spend, Key: "stock", Number: 1}}
		},
	} {
		err := g.outcome(g.begin(func(c *room.Change, ada, bo ecs.Entity) {
			c.Earn(bo, "coin", 1)
			step(c, ada, bo)
		}))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		g.expectWealth(adaStocked, boStocked)
	}
}

func TestChangesKeepTheirOrderAndReadingsSeeThem(t *testing.T) {
	t.Parallel()
	g := market(t, Config{CommitDelay: 0.05})
	g.begin(func(c *room.Change, ada, _ ecs.Entity) { c.Earn(ada, "coin", 1) })
	pay := g.begin(func(c *room.Change, ada, bo ecs.Entity) {
		c.Spend(ada, "coin", 1)
		c.Earn(bo, "coin", 1)
		c.Writes = []journal.Write{{Verb: journal.Add, Key: "paid", Number: 1}}
	})
	// Bo is free at once, but must not overtake the payment.
	first := g.begin(func(c *room.Change, _, bo ecs.Entity) { c.Spend(bo, "coin", 1) })
	second := g.begin(func(c *room.Change, _, bo ecs.Entity) { c.Spend(bo, "coin", 1) })
	var paid journal.Entry
	g.rooms[0].Get("paid", func(e journal.Entry, _ error) { paid = e })
	if err := errors.Join(g.outcome(pay), g.outcome(first)); err != nil || !errors.Is(g.outcome(second), sim.ErrLacking) || paid.Number != 1 {
		t.Fatalf("got %v, then %v, and read %+v", err, *second, paid)
	}
}

func TestPickupsStackAndClientsSeeTheCount(t *testing.T) {
	t.Parallel()
	g := market(t, Config{})
	cy := g.join("cy", 15, 11)
	g.change(func(c *room.Change, _, _ ecs.Entity) { c.Create(g.who("cy"), potion, 6) })
	g.interact(cy)
	for _, restart := range []bool{false, true} {
		if restart {
			g.crash(0)
			cy = g.rejoin("cy")
			g.run(8)
		}
		if state, flasks := g.thing(homeFlasks); g.wealth("cy") != "potion=10" || state.Count(flasks) != 3 {
			t.Fatalf("Cy has %s, and %d are left", g.wealth("cy"), state.Count(flasks))
		}
		if seen := countsSeenBy(cy, g); !slices.Equal(seen, []int{1, 3, 10}) {
			t.Fatalf("the client sees stacks of %v, want the lantern, 3 and 10", seen)
		}
	}
	g.change(func(c *room.Change, _, _ ecs.Entity) { c.Consume(g.who("cy"), "potion", 5) })
	g.interact(cy)
	g.crash(0)
	if g.wealth("cy") != "potion=8" || g.roomsWith(homeFlasks) != nil {
		t.Fatalf("Cy has %s, and the flasks are in %v", g.wealth("cy"), g.roomsWith(homeFlasks))
	}
	g.audit()
}

func TestWhatHasCrossedCanBeDestroyed(t *testing.T) {
	t.Parallel()
	g := play(t, Config{Region: court(t)})
	driver, _ := g.party()
	g.driveToTheArch(driver)
	g.interact(driver)
	g.until("the crossing", func() bool { return slices.Equal(g.roomsWith(homeCart), []string{"court:2"}) })
	if err := g.Save(t.Context()); err != nil {
		t.Fatal(err)
	}
	var c room.Change
	for _, key := range []string{homeCart, homeLantern} {
		c.Destroy(g.rooms[1].State().ByKey(key))
	}
	c.Place(potion, 3, physics.Vec3{Y: 0.3})
	g.rooms[1].Commit(c, nil)
	for range 2 {
		g.run(4)
		if left := append(g.roomsWith(homeCart), g.roomsWith(homeLantern)...); left != nil || g.rooms[1].State().TravelerCount() != 2 {
			t.Fatalf("something is left in %v, or a rider has gone", left)
		}
		g.crash(0)
		g.crash(1)
	}
	if err := g.Save(t.Context()); err != nil || g.audit().Items != 2 {
		t.Fatalf("there are %d items, want the second room's lantern and the potions (error %v)", g.audit().Items, err)
	}
}

func TestAMoveWaitsForChangesButNotForEver(t *testing.T) {
	t.Parallel()
	g := market(t, Config{CommitDelay: 0.05})
	var outcomes []*error
	g.until("the room settles", func() bool {
		outcomes = append(outcomes, g.begin(func(c *room.Change, ada, _ ecs.Entity) { c.Earn(ada, "coin", 1) }))
		return g.rooms[0].Settle()
	})
	g.run(1)
	if first, last := *outcomes[0], *outcomes[len(outcomes)-1]; first != nil || !errors.Is(last, room.ErrBusy) {
		t.Fatalf("the first change ended with %v, and the last with %v", first, last)
	}
}

func TestChangesReplay(t *testing.T) {
	t.Parallel()
	g := market(t, Config{Record: t.TempDir()})
	g.change(stock)
	g.change(func(c *room.Change, ada, bo ecs.Entity) {
		c.Transfer(ada, bo, "potion", 2)
		c.Consume(ada, "sword", 1)
		c.Place(axe, 1, physics.Vec3{Y: 0.3})
		c.Destroy(g.rooms[0].State().ByKey(homeFlasks))
	})
	g.run(2)
	g.expectReplays()
}

func TestADestroyedParentTakesItsChildrenThroughACrash(t *testing.T) {
	t.Parallel()
	g := market(t, Config{})
	child := g.spawn(`{"id": "flag", "box": [1, 1, 1], "position": [0, 3, 0]}`)
	state, cart := g.thing(homeCart)
	if err := errors.Join(state.SetParent(state.ByKey(child), cart), g.Save(t.Context())); err != nil {
		t.Fatal(err)
	}
	g.change(func(c *room.Change, _, _ ecs.Entity) { c.Destroy(cart) })
	for range 2 {
		if left := append(g.roomsWith(homeCart), g.roomsWith(child)...); left != nil {
			t.Fatalf("something is left in %v", left)
		}
		g.crash(0)
	}
	g.audit()
}
