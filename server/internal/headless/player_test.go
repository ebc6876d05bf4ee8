package headless

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/rig"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

func TestAReloadKeepsTheSeatAndDropsTheThrottle(t *testing.T) {
	g := play(t, Config{Region: court(t)})
	old, _ := g.party()
	old.Steer(1, 0.3)
	g.run(130)
	speed := g.motion(homeCart).Velocity.Length()

	driver := g.rejoin("driver")
	g.run(30)
	g.expectParty("court:1")
	view := driver.View(g.Now())
	if now := g.motion(homeCart).Velocity.Length(); now > speed-0.5 || now < 2 || view.Self.Vehicle == 0 {
		t.Errorf("the speed went from %v to %v, and the driver sees %+v", speed, now, view.Self.State)
	}
	if heading := g.motion(homeCart).Rotation.Yaw(); math.Abs(float64(view.Gaze.Yaw-heading)) > 0.1 {
		t.Errorf("the view has yaw %v and the cart %v", view.Gaze.Yaw, heading)
	}
	if old.listen(); old.closed == nil || old.closed.Retry || old.closed.Reason != room.Replaced {
		t.Errorf("the old connection was told %+v", old.closed)
	}
}

func TestALongAbsenceFreesTheSeatAndLosesNothing(t *testing.T) {
	g := play(t, Config{Region: court(t, func(w *assets.RegionWorld) { w.PlayerCap = 2 })})
	g.party()
	g.network.connections[1].session.Close("Gone.", true)
	g.run(59 * physics.TickRate)
	g.expectParty("court:1")
	if err := g.Add(t.Context(), Traveler{Name: "third"}); !errors.Is(err, room.ErrFull) {
		t.Fatalf("an absent traveler must keep their place: %v", err)
	}

	g.run(2 * physics.TickRate)
	for _, when := range []string{"before", "after"} {
		if rooms := append(g.roomsWith(keyOf("rider")), g.roomsWith(homeLantern)...); len(rooms) > 0 {
			t.Fatalf("%s a crash, the rider or the lantern is in %v", when, rooms)
		}
		g.audit()
		g.crash(0)
	}

	g.rejoin("rider")
	g.run(30)
	state, rider := g.Find("rider")
	if state.Seats.Has(rider) || !state.Stances.Get(rider).Grounded || len(state.AppendBelongings(nil, rider)) != 1 {
		t.Errorf("the rider must be back on foot with the lantern, and is at %v", state.Motions.Get(rider).Position)
	}
	g.audit()
}

func TestACrashLosesAtMostFourSecondsOfMotion(t *testing.T) {
	g := play(t, Config{Region: court(t)})
	driver, _ := g.party()
	driver.Steer(1, 1)
	g.until("an autosave", func() bool { return g.tick == 8*physics.TickRate })
	saved := g.motion(homeCart)
	g.run(100)
	g.crash(0)
	g.expectParty("court:1")
	if restored := g.motion(homeCart); restored != saved {
		t.Errorf("saved %+v, restored %+v", saved, restored)
	}
}

func TestATickWithClientsDoesNotAllocate(t *testing.T) {
	var inTick, total uint64
	var before, after runtime.MemStats
	g := play(t, Config{Region: court(t, func(w *assets.RegionWorld) { w.PlayerCap = 64 }), Observe: func(phase rig.Phase, _ *sim.State) {
		runtime.ReadMemStats(&after)
		total, inTick, before = total+inTick*(after.Mallocs-before.Mallocs), 0, after
		if phase == rig.PhaseTick {
			inTick = 1
		}
	}})
	driver, _ := g.party()
	driver.Steer(1, 1)
	for i := range 54 { // More than are served on one tick.
		g.join(fmt.Sprint("walker", i), 10+float32(i%9), 20+float32(i/9)).Steer(0.1, 0)
	}
	g.run(600)
	total = 0
	if g.run(480); total > 0 {
		t.Errorf("%d allocations in 480 ticks and two autosaves", total)
	}
}

func TestPromptsNameWhatInteractDoes(t *testing.T) {
	region := court(t)
	g := play(t, Config{Region: region})
	p := g.join("a", -1.5, 0)
	if err := p.LoadLevel(region.Worlds[0].Level.Encode()); err != nil {
		t.Fatal(err)
	}
	for _, want := range []netcode.Prompt{{Action: sim.ActionTake, Label: "lantern"}, {Action: sim.ActionDrive, Label: "cart"}, {Action: sim.ActionStand, Label: "cart"}} {
		if g.run(10); p.View(g.Now()).Prompt != want {
			t.Fatalf("got %+v, want %+v", p.View(g.Now()).Prompt, want)
		}
		if want.Action != sim.ActionStand {
			g.interact(p)
		}
	}
	if g.driveToTheArch(p); p.View(g.Now()).Prompt.Label != "Follow the road" {
		t.Errorf("got %+v", p.View(g.Now()).Prompt)
	}
}

func TestSleepSurvivesARestartUnlessTheSleeperHasLostItsBed(t *testing.T) {
	const crate = "crate@route:test:court:1"
	placed := func(at physics.Vec3, more ...level.Object) *assets.Region {
		return court(t, func(w *assets.RegionWorld) {
			w.Level.Objects[slices.IndexFunc(w.Level.Objects, func(o level.Object) bool { return o.ID == "crate" })].Pose.Position = at
			w.Level.Objects = append(w.Level.Objects, more...)
		})
	}
	rested := func(config Config) *trial {
		g := play(t, config)
		g.run(4 * physics.TickRate)
		g.crash(0)
		if g.run(2); !g.motion(crate).Asleep || g.motion(crate).Position.Y < 0.8 {
			t.Fatalf("the crate has %+v", g.motion(crate))
		}
		return g
	}
	expectFallen := func(g *trial, why string) {
		if g.run(60); g.motion(crate).Position.Y > 0.3 {
			t.Errorf("%s, and the crate still sleeps at %v", why, g.motion(crate).Position)
		}
	}

	onShelf := physics.Vec3{X: 5, Y: 1.25}
	shelf := level.Object{ID: "shelf", Box: physics.Vec3{X: 1, Y: 2, Z: 1}, Pose: physics.Pose{Position: physics.Vec3{X: 5}, Rotation: physics.IdentityQuat()}}
	g := rested(Config{Region: placed(onShelf, shelf)})
	expectFallen(play(t, Config{Region: placed(onShelf), Journal: g.config.Journal}), "its shelf was edited away")

	g = rested(Config{Region: placed(physics.Vec3{X: 0.55, Y: 1})})
	state, cart := g.thing(homeCart)
	move := journal.Move{
		Thing: journal.Thing{Key: homeCart, Kind: journal.Vehicle, Payload: state.AppendRecord(nil, cart)},
		To:    journal.Owner{Room: g.rooms[1].site.ID}, Home: g.rooms[0].site.ID,
	}
	op := journal.Operation{ID: "x", Fences: []journal.Fence{g.rooms[0].fence, g.rooms[1].fence}, Moves: []journal.Move{move}}
	if receipt, err := g.config.Journal.Commit(t.Context(), op); !receipt.Committed {
		t.Fatal(receipt, err)
	}
	g.crash(0)
	expectFallen(g, "its cart has crossed without it")
}
