package headless

import (
	"errors"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

func TestACrossingRightAfterAPickupInASlowRoomTakesTheItemAlong(t *testing.T) {
	const slowdown = physics.TickRate / 5
	g := play(t, Config{Region: court(t, archInReach), CommitDelay: 0.5, KeepAbsent: true})
	if err := g.Add(t.Context(), Traveler{Name: "ann", At: &level.Spawn{Position: physics.Vec3{X: -4.5, Z: 1}}}); err != nil {
		t.Fatal(err)
	}
	// The source's checkpoint has the lantern on the ground, and the destination's has nobody.
	if err := g.Save(t.Context()); err != nil {
		t.Fatal(err)
	}
	expectCarried := func() {
		t.Helper()
		state, lantern := g.thing(homeLantern)
		if held := state.Holdings.Get(lantern); held == nil || state.KeyOf(held.By) != keyOf("ann") || !slices.Equal(g.roomsWith(homeLantern), []string{"court:2"}) {
			t.Fatalf("on tick %d the lantern is in %v, and held by %v", g.tick, g.roomsWith(homeLantern), held)
		}
	}
	for tick := range 3 * physics.TickRate {
		source, e := g.Find("ann")
		if g.tick++; tick < 2*slowdown {
			source.SetInput(e, sim.Input{Buttons: sim.Interact})
		} else if source != g.rooms[0].State() {
			expectCarried()
		}
		if tick%slowdown == 0 {
			g.rooms[0].Tick()
		}
		g.rooms[1].Tick()
		if err := g.settle(t.Context(), g.delay); err != nil {
			t.Fatal(err)
		}
	}
	for _, crashed := range []int{1, 0} {
		g.crash(crashed)
		expectCarried()
	}
	g.expectEveryoneCanPlay("court:2", "ann")
}

func TestWhatWasGoodAtTheSourceNoLongerActsThere(t *testing.T) {
	g := play(t, Config{Region: court(t, archInReach), CommitDelay: 0.5})
	driver, _ := g.party()
	before, err := g.config.Journal.Locate(t.Context(), credentialOf("driver"))
	if err != nil {
		t.Fatal(err)
	}
	expectTurnedAway := func(when string) {
		t.Helper()
		var answer error
		g.rooms[0].Resume(before, g.network.connect(g.newPlayer("late").Client, g.Now()), func(err error) { answer = err })
		if !errors.Is(answer, room.ErrMoving) || g.rooms[0].State().TravelerCount() > 0 {
			t.Fatalf("%s, the source answered an old login with %v", when, answer)
		}
	}
	g.setOut(driver)
	expectTurnedAway("during the crossing")
	g.run(physics.TickRate)
	expectTurnedAway("after it")
	g.crash(0)
	expectTurnedAway("after a restart")

	// The connection has followed its traveler, and so does the credential.
	driver.Steer(1, 0)
	if g.run(physics.TickRate); g.motion(homeCart).Velocity.Length() < 1 || driver.closed != nil {
		t.Errorf("the old connection does not drive in the destination: %+v", driver.closed)
	}
	g.expectParty("court:2")
	g.expectEveryoneCanPlay("court:2", "driver")
	if driver.listen(); driver.closed == nil || driver.closed.Reason != room.Replaced {
		t.Errorf("the old connection was told %+v", driver.closed)
	}
}
