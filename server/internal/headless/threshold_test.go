package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

func TestOneWhoWaitsLongForACommitIsPulledBackOnceAndStaysOnTheFloor(t *testing.T) {
	r := openRoad(t, Config{CommitDelay: 4}, nearArch, func(near, _ *assets.RegionWorld) {
		near.Level.Objects[0].Box.Z = 23 // It ends 1.5 m beyond the arch.
		key := level.Object{ID: "key", Item: &level.Item{Slot: "hand"}}
		key.Pose = physics.Pose{Position: physics.Vec3{Y: 0.5, Z: -8}, Rotation: physics.IdentityQuat()}
		near.Level.Objects = append(near.Level.Objects, key)
	})
	walker := r.enter("walker", 0, 0, -8.5)
	walker.Press(sim.Interact)
	walker.Steer(1, 0)
	r.run(5 * physics.TickRate / 2)

	r.frame = func(_ string, view *netcode.View) {
		if at := r.sight(view, keyOf("walker")).Pose.Position; at.Sub(physics.Vec3{Z: -10}).Length() > 0.2 {
			t.Fatalf("on tick %d, they are not waiting on the threshold but at %v", r.tick, at)
		}
	}
	r.run(5 * physics.TickRate / 4)
	r.frame = nil
	r.await("the crossing", func() bool { return len(walker.entered) == 2 })
	if got := r.roomsWith("key@" + causeway); !slices.Equal(got, []string{"plateau:1"}) {
		t.Errorf("the key is in %v", got)
	}
}

func TestACartThatReachesThePlaneBeforeItsAnswerKeepsItsSpeed(t *testing.T) {
	r := openRoad(t, Config{}, func(near, _ *assets.RegionWorld) {
		near.Instances, near.Level.Doorways[0].Position.Z = 1, -0.05
		for i := range near.Level.Objects[1:] {
			near.Level.Objects[1+i].Velocity.Z = -6
		}
	})
	r.run(3)
	if rooms, speed := r.roomsWith(roadCart), r.motion(roadCart).Velocity.Length(); rooms[0] != "plateau:1" || speed < 5.8 {
		t.Errorf("the cart is in %v at %v m/s", rooms, speed)
	}
}

func TestACommandOnTheTickOfACrossingIsObeyed(t *testing.T) {
	answers := 0
	r := openRoad(t, Config{Told: func(_, _ string) { answers++ }}, nearArch)
	walker := r.enter("walker", 0, 0, -9)
	walker.Steer(1, 0)
	const commands = 40
	for range commands {
		r.Order("walker", host.Command{Verb: host.Drop, Subject: "nothing"})
		r.run(1)
	}
	if answers != commands || len(walker.entered) != 2 {
		t.Errorf("%d of %d commands were answered, in %d rooms", answers, commands, len(walker.entered))
	}
}

func TestAFailedPreloadDoesNotCloseAWorldForGood(t *testing.T) {
	r := openRoad(t, Config{}, nearArch, func(near, _ *assets.RegionWorld) { near.Level.Doorways[0].Window = false })
	r.withheld = level.Hash(r.levels["plateau"].Encode())
	walker := r.enter("walker", 5, 0, 0)
	walker.Steer(-1, 0)
	r.await("the arch to be out of range", func() bool {
		return len(walker.View(r.Now()).Openings) == 0 && r.motion(keyOf("walker")).Position.Z > 25
	})

	r.withheld = ""
	walker.Visit(plateau)
	if r.run(10); len(walker.entered) != 2 {
		t.Errorf("they were told %q", walker.notices)
	}
}

func TestARoomThatStopsDismissesTheGuestsItHasTurnedAway(t *testing.T) {
	g := play(t, Config{Region: court(t, archInReach), CommitDelay: 0.5})
	driver, _ := g.party()
	g.setOut(driver)
	g.crash(0)
	g.until("the eviction", func() bool { return g.rooms[1].State().TravelerCount() == 0 })
	g.crash(1)
	if g.run(2); driver.closed == nil || !driver.closed.Retry {
		t.Errorf("the driver's connection was told %+v", driver.closed)
	}
}
