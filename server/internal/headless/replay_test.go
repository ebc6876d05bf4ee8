package headless

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/recording"
)

// ending is how a run of a room ended.
type ending struct {
	hash           uint64
	versions, held int64
}

func endingOf(state *sim.State) ending {
	end := ending{hash: state.Hash()}
	ecs.NewQuery1[sim.Identity](state.World).Each(func(e ecs.Entity, id *sim.Identity) {
		if end.versions += id.Version; state.OnHold(e) {
			end.held++
		}
	})
	return end
}

// expectReplays checks that there is a file for each run of a room, which replays to where that run ended.
func (g *trial) expectReplays(crashed ...*sim.State) {
	g.t.Helper()
	if err := g.Close(); err != nil {
		g.t.Fatal(err)
	}
	want, got := map[ending]int{}, map[ending]int{}
	for _, state := range g.Rooms() {
		want[endingOf(state)]++
	}
	for _, state := range crashed {
		want[endingOf(state)]++
	}
	paths, _ := filepath.Glob(filepath.Join(g.config.Record, "*"))
	for _, path := range paths {
		got[endingOf(replayFile(g.t, path))]++
	}
	if !maps.Equal(got, want) {
		g.t.Errorf("the replays end at %v, and the rooms at %v", got, want)
	}
}

func replayFile(t *testing.T, path string) *sim.State {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	replay, err := recording.Open(file, nil)
	if err == nil {
		err = replay.Play(func(time.Duration) error { return nil })
	}
	if err != nil || !replay.Whole {
		t.Fatalf("%s: %v", path, err)
	}
	return replay.State
}

func TestCrossingsBothWaysAndARestartReplay(t *testing.T) {
	for _, changes := range [][]func(*assets.RegionWorld){nil, {walkThrough}} {
		g := play(t, Config{Region: court(t, changes...), CommitDelay: 0.2, Record: t.TempDir()})
		driver, _ := g.party()
		cross := func(to string) {
			if g.driveToTheArch(driver); changes == nil {
				g.interact(driver)
			}
			g.until("the crossing", func() bool { return g.roomsWith(homeCart)[0] == to })
			g.run(30)
			g.expectParty(to)
		}
		cross("court:2")
		g.until("an autosave", func() bool { return g.tick%(4*physics.TickRate) == 0 })
		crashed := g.rooms[1].State()
		g.crash(1)
		driver = g.rejoin("driver")
		g.run(10)
		driver.Steer(-1, 0)
		g.until("the prompt to travel", func() bool { return driver.View(g.Now()).Prompt.Action == sim.ActionTravel })
		g.interact(driver)
		g.run(30)
		g.expectParty("court:1")
		g.expectReplays(crashed)
	}
}

func TestAnAbortedCrossingReplays(t *testing.T) {
	g := play(t, Config{Region: court(t), CommitDelay: 0.5, Record: t.TempDir()})
	driver, rider := g.party()
	g.until("an autosave, so that the next is far off", func() bool { return g.tick == 4*physics.TickRate })
	g.driveToTheArch(driver)
	g.interact(driver)
	if _, err := g.config.Journal.Acquire(t.Context(), g.rooms[1].site.ID, nodeID); err != nil {
		t.Fatal(err)
	}
	g.until("the refusal", func() bool { return rider.wasTold("cannot cross") })
	g.run(10)
	g.expectParty("court:1")
	g.expectReplays()
}

func TestAClosedDoorwayReplays(t *testing.T) {
	nowhere := func(w *assets.RegionWorld) { w.Level.Doorways[0].To.Instance = 9 }
	g := play(t, Config{Region: court(t, walkThrough, nowhere), Record: t.TempDir()})
	walker := g.join("walker", 1.5, -6)
	walker.Steer(1, 0)
	g.until("the refusal", func() bool { return walker.wasTold("cannot cross") })
	g.run(10)
	g.expectReplays()
}

func TestADormantTravelersReturnReplays(t *testing.T) {
	g := play(t, Config{Region: court(t), Record: t.TempDir()})
	g.party()
	g.network.connections[1].session.Close("Gone.", true)
	if g.run(61 * physics.TickRate); len(g.roomsWith(homeLantern)) > 0 {
		t.Fatal("the rider is not dormant")
	}
	g.rejoin("rider").Steer(1, 0)
	if g.run(30); len(g.roomsWith(homeLantern)) != 1 {
		t.Fatal("the rider is not back")
	}
	g.expectReplays()
}
