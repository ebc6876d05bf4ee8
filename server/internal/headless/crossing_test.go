package headless

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

func TestTwoPlayersCrossSurviveARestartAndDriveBack(t *testing.T) {
	onBothJournals(t, func(t *testing.T, store *journal.Store) {
		config := Config{Region: court(t), Journal: store, CommitDelay: 0.1}
		g := play(t, config)
		driver, rider := g.party()
		g.driveToTheArch(driver)
		g.interact(driver)
		g.run(20)
		g.expectParty("court:2")
		for _, p := range []*player{driver, rider} {
			if len(p.entered) != 2 || !p.entered[1].Crossed || p.closed != nil {
				t.Fatalf("entered %v, closed %v", p.entered, p.closed)
			}
		}
		g.audit()

		if err := g.Save(t.Context()); err != nil {
			t.Fatal(err)
		}
		saved := g.motion(homeCart)
		g = play(t, config)
		g.expectParty("court:2")
		if restored := g.motion(homeCart); restored != saved || saved.Velocity.Z < 3 {
			t.Fatalf("saved %v, restored %v", saved, restored)
		}

		driver, _ = g.rejoin("driver"), g.rejoin("rider")
		g.run(120)
		driver.Steer(-1, 0)
		g.until("the prompt to travel", func() bool { return driver.View(g.Now()).Prompt.Action == sim.ActionTravel })
		g.interact(driver)
		g.run(20)
		g.expectParty("court:1")
		if report := g.audit(); report.Travelers != 2 || report.Vehicles != 2 || report.Items != 2 {
			t.Errorf("got %+v", report)
		}
	})
}

func TestMotionDoesNotWaitForTheCommit(t *testing.T) {
	g := play(t, Config{Region: court(t, walkThrough), CommitDelay: 0.4})
	driver, rider := g.party()
	driver.Steer(1, 0)
	g.until("top speed", func() bool { return g.motion(homeCart).Velocity.Z < -3.99 })

	guestTicks, last := 0, g.motion(homeCart).Position.Z
	for range 100 {
		g.run(1)
		// The doorway leads to itself, so distances from its plane carry on.
		z := g.motion(homeCart).Position.Z
		state, cart := g.thing(homeCart)
		if g.roomsWith(homeCart)[0] == "court:2" {
			z = -16 - z
		}
		if step := last - z; math.Abs(float64(step)-4.0/60) > 0.001 {
			t.Fatalf("the cart moved %v m in a tick", step)
		}
		if last = z; state.OnHold(cart) {
			guestTicks++
		}
	}
	g.expectParty("court:2")
	if guestTicks != 24 {
		t.Errorf("it was a guest for %d ticks", guestTicks)
	}
	if yaw := rider.View(g.Now()).Gaze.Yaw; math.Abs(math.Abs(float64(yaw))-math.Pi) > 0.01 {
		t.Errorf("the rider's view has yaw %v, and should have turned with the cart", yaw)
	}
}

func TestAWalkerKeepsWalkingThroughADoorway(t *testing.T) {
	g := play(t, Config{Region: court(t, walkThrough), CommitDelay: 0.4})
	g.join("walker", 1.5, -6).Steer(1, 0)
	g.run(90)
	if m := g.motion(keyOf("walker")); m.Position.Sub(physics.Vec3{X: -1.5, Z: -4}).Length() > 0.3 || g.roomsWith(keyOf("walker"))[0] != "court:2" {
		t.Errorf("the walker is at %v in %v", m.Position, g.roomsWith(keyOf("walker")))
	}
}

func TestARefusalLeavesEverythingAtTheSource(t *testing.T) {
	toHouse := func(places int, objects ...level.Object) *assets.Region {
		region := court(t)
		source := region.Worlds[0].Level
		source.Doorways[0].To = level.Route{World: "house", Doorway: "arch"}
		house := &level.Level{ID: "house", Doorways: source.Doorways, Objects: objects}
		region.Worlds = append(region.Worlds, assets.RegionWorld{ID: "house", Level: house, Instances: 2, PlayerCap: places})
		return region
	}
	floor := court(t).Worlds[0].Level.Objects[0]
	for reason, region := range map[string]*assets.Region{"no space for the whole party": toHouse(1, floor), "blocked": toHouse(8)} {
		for _, through := range []bool{false, true} {
			region.Worlds[0].Level.Doorways[0].WalkThrough = through
			g := play(t, Config{Region: region, CommitDelay: 0.1})
			driver, rider := g.party()
			g.driveToTheArch(driver)
			if !through {
				g.interact(driver)
				if speed := g.motion(homeCart).Velocity.Length(); speed < 3 || len(driver.entered) != 1 {
					t.Errorf("%s: the cart was disturbed, and goes at %v m/s", reason, speed)
				}
			}
			g.until("the refusal", func() bool { return driver.wasTold(reason) && rider.wasTold(reason) })
			g.run(120)
			g.expectParty("court:1")
			if z := g.motion(homeCart).Position.Z; through && z < -8 || len(driver.notices) != 1 {
				t.Errorf("%s: the cart is at %v, and the driver was told %q", reason, z, driver.notices)
			}
			g.audit()
		}
	}
}

func TestAnAbortedCrossingPutsTheIslandBackUnderItsPlayers(t *testing.T) {
	g := play(t, Config{Region: court(t), CommitDelay: 0.5})
	driver, rider := g.party()
	g.until("an autosave, so that the next is far off", func() bool { return g.tick == 4*physics.TickRate })
	g.driveToTheArch(driver)
	g.interact(driver)
	g.expectParty("court:2")

	// Someone else takes the destination, and its old owner does not know yet.
	if _, err := g.config.Journal.Acquire(t.Context(), g.rooms[1].site.ID, nodeID); err != nil {
		t.Fatal(err)
	}
	driver.Steer(0, 0)
	g.until("the refusal", func() bool { return rider.wasTold("cannot cross") })
	g.expectParty("court:1")
	stopped := g.motion(homeCart)
	if stopped.Velocity.Length() > 0.3 || driver.closed != nil || len(driver.entered) != 3 {
		t.Fatalf("the cart has %+v, and the driver entered %v", stopped, driver.entered)
	}
	driver.Steer(-1, 0)
	g.run(60)
	if g.motion(homeCart).Position.Z < stopped.Position.Z+0.5 {
		t.Error("the driver no longer drives")
	}
}

func TestARetiredRoomStopsAtItsNextSave(t *testing.T) {
	g := play(t, Config{Region: court(t)})
	if _, err := g.config.Journal.Acquire(t.Context(), g.rooms[0].site.ID, nodeID); err != nil {
		t.Fatal(err)
	}
	g.run(4*physics.TickRate - 1)
	if err := g.Tick(t.Context()); !errors.Is(err, journal.ErrFenced) {
		t.Errorf("got %v", err)
	}
}

func TestAPickupShowsOnlyOnceCommittedAndCrossingWaitsForIt(t *testing.T) {
	nearTheArch := func(w *assets.RegionWorld) {
		i := slices.IndexFunc(w.Level.Objects, func(o level.Object) bool { return o.ID == "lantern" })
		w.Level.Objects[i].Pose.Position = physics.Vec3{Y: 0.5, Z: -6}
	}
	g := play(t, Config{Region: court(t, nearTheArch), CommitDelay: 0.5})
	first, second := g.join("first", 1, -6), g.join("second", -1, -6)
	first.Press(sim.Interact)
	second.Press(sim.Interact)
	g.run(6)
	g.interact(first)
	if state, lantern := g.thing(homeLantern); state.Holdings.Has(lantern) || g.roomsWith(keyOf("first"))[0] != "court:1" {
		t.Fatal("something happened before the pickup was committed")
	}

	g.run(60)
	for range 2 {
		state, lantern := g.thing(homeLantern)
		if rooms := g.roomsWith(homeLantern); !slices.Equal(rooms, []string{"court:2"}) || state.KeyOf(state.Holdings.Get(lantern).By) != keyOf("first") {
			t.Fatalf("the lantern is in %v", rooms)
		}
		g.audit()
		g.crash(0)
		g.crash(1)
	}
}

func TestADoorwayMayLeadToItsOwnRoom(t *testing.T) {
	g := play(t, Config{Region: court(t, func(w *assets.RegionWorld) { w.Instances, w.PlayerCap = 1, 2 }), CommitDelay: 0.1})
	driver, _ := g.party()
	g.driveToTheArch(driver)
	g.interact(driver)
	g.run(20)
	g.expectParty("court:1")
	if g.audit(); g.motion(homeCart).Velocity.Z < 2 {
		t.Errorf("the cart has not come out again: %+v", g.motion(homeCart))
	}
}
