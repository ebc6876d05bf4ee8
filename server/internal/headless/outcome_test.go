package headless

import (
	"database/sql"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/stage"
)

const homeCrate = "crate@route:test:court:1"

func archInReach(w *assets.RegionWorld) { w.Level.Doorways[0].Reach = 100 }

func crateOnTheCart(w *assets.RegionWorld) {
	crate := &w.Level.Objects[slices.IndexFunc(w.Level.Objects, func(o level.Object) bool { return o.ID == "crate" })]
	crate.Pose.Position = physics.Vec3{X: 0.55, Y: 1}
}

// setOut presses E for the party, and runs until it is a guest.
func (g *trial) setOut(driver *player) {
	g.t.Helper()
	driver.Press(sim.Interact)
	g.until("a guest", func() bool { return g.rooms[1].State().IsGuest(g.rooms[1].State().ByKey(homeCart)) })
}

// expectEveryoneCanPlay has each traveler log in again, and find themself in a room.
func (g *trial) expectEveryoneCanPlay(room string, names ...string) {
	g.t.Helper()
	for _, name := range names {
		p := g.rejoin(name)
		if g.run(8); p.View(g.Now()).Self == nil || p.entered[0].Room != "route:test:"+room {
			g.t.Fatalf("%s entered %v, and was told %+v", name, p.entered, p.closed)
		}
	}
	g.audit()
}

func TestAFailureOnTheSecondRiderLeavesEveryoneBehind(t *testing.T) {
	dir := t.TempDir()
	store, err := journal.Open(t.Context(), journal.Config{Dir: dir})
	g := play(t, Config{Region: court(t, archInReach, crateOnTheCart), Journal: closing(t, store, err)})
	driver, _ := g.party()
	if err := g.Add(t.Context(), Traveler{Name: "stander", At: &level.Spawn{Position: physics.Vec3{X: -0.5, Y: 0.8}}, Client: g.newPlayer("stander").Client}); err != nil {
		t.Fatal(err)
	}
	g.run(30)
	expectAllIn := func(room string) {
		t.Helper()
		g.expectParty(room)
		if rooms := slices.Concat(g.roomsWith(homeCrate), g.roomsWith(keyOf("stander"))); !slices.Equal(rooms, []string{room, room}) {
			t.Fatalf("the crate and the standing rider are in %v, want %s", rooms, room)
		}
	}

	// Rows are written in key order, so those of the cart, the crate and the driver come before this one.
	execute(t, dir, `CREATE TRIGGER fault BEFORE UPDATE ON things WHEN new.key = 'traveler:rider' BEGIN SELECT RAISE(FAIL, 'a bad sector'); END`)
	g.setOut(driver)
	expectAllIn("court:2")
	g.until("the refusal", func() bool { return g.players["stander"].wasTold("cannot cross") })
	g.run(physics.TickRate)
	expectAllIn("court:1")
	g.crash(0)
	g.crash(1)
	expectAllIn("court:1")
	g.expectEveryoneCanPlay("court:1", "driver", "rider", "stander")

	execute(t, dir, `DROP TRIGGER fault`)
	g.interact(g.players["driver"])
	g.crash(0)
	g.crash(1)
	expectAllIn("court:2")
	g.expectEveryoneCanPlay("court:2", "driver", "rider", "stander")
}

// execute runs a statement in an embedded journal, behind its back.
func execute(t *testing.T, dir, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(dir, "journal.db"))
	if err == nil {
		_, err = db.Exec(statement)
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAGuestWhoseOutcomeIsLongUnknownIsAbortedOnceTheJournalAnswers(t *testing.T) {
	for outage, want := range map[int]string{stage.PatienceTicks - physics.TickRate: "court:2", stage.PatienceTicks + 5*physics.TickRate: "court:1"} {
		g := play(t, Config{Region: court(t, archInReach), CommitDelay: 0.1})
		driver, _ := g.party()
		g.setOut(driver)
		for range outage {
			for _, h := range g.rooms {
				writes := h.writes
				h.writes = nil
				for _, w := range writes {
					w.Err = errCut
					w.Answer(h.Room)
				}
			}
			g.delay = 1 << 30 // Nothing is performed but an autosave.
			g.run(1)
		}
		if state, cart := g.thing(homeCart); !state.IsGuest(cart) {
			t.Fatal("the outcome was decided without the journal")
		}
		g.delay = 0
		g.run(physics.TickRate/2 + 1)
		g.expectParty(want)
		if state, cart := g.thing(homeCart); state.OnHold(cart) || driver.closed != nil || driver.wasTold("cannot cross") != (want == "court:1") {
			t.Errorf("after %d ticks the driver was told %q and %+v", outage, driver.notices, driver.closed)
		}
		g.audit()
	}
}

func TestANewOwnerSettlesWhatItsPredecessorLeftOpen(t *testing.T) {
	for _, stored := range []bool{false, true} {
		for _, crashed := range [][]int{{0}, {1}, {0, 1}} {
			g := play(t, Config{Region: court(t, archInReach), CommitDelay: 0.5})
			driver, _ := g.party()
			if err := g.Save(t.Context()); err != nil {
				t.Fatal(err)
			}
			g.setOut(driver)
			destination, want := *g.rooms[1], "court:1"
			commit := destination.writes[0]
			if stored {
				commit.Perform(t.Context(), g.config.Journal, destination.fence)
				want = "court:2"
			}
			for _, room := range crashed {
				g.crash(room)
			}
			g.run(2 * physics.TickRate)
			g.expectParty(want)

			// The outcome is final: not even the first attempt, arriving now, changes it.
			commit.Perform(t.Context(), g.config.Journal, destination.fence)
			if _, receipt := commit.Outcome(); commit.Err != nil || receipt.Committed != stored {
				t.Errorf("stored %v, crashed %v: got %+v, %v", stored, crashed, receipt, commit.Err)
			}
			g.crash(0)
			g.crash(1)
			g.expectParty(want)
			g.expectEveryoneCanPlay(want, "driver", "rider")
		}
	}
}
