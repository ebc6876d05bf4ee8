package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// nearArch brings the arch to 10 m ahead of the cart.
func nearArch(near, _ *assets.RegionWorld) { near.Level.Doorways[0].Position.Z = -10 }

var refusals = map[string]struct {
	change func(near, far *assets.RegionWorld)
	reason string
}{
	"full":           {func(_, far *assets.RegionWorld) { far.PlayerCap = 1 }, "there is no space for the whole party"},
	"locked doorway": {func(near, _ *assets.RegionWorld) { near.Level.Doorways[0].Requires.Keepsake = "Seal" }, "rider0 needs the keepsake “Seal”"},
	"locked world":   {func(_, far *assets.RegionWorld) { far.Level.Requires.Keepsake = "Seal" }, "rider0 needs the keepsake “Seal”"},
	"narrow here":    {func(near, _ *assets.RegionWorld) { near.Level.Doorways[0].Width = 1.9 }, sim.ErrTooWide.Error()},
	"narrow there":   {func(_, far *assets.RegionWorld) { far.Level.Doorways[0].Width = 1.9 }, sim.ErrTooWide.Error()},
	"floorless":      {func(_, far *assets.RegionWorld) { far.Level.Objects = nil }, sim.ErrBlocked.Error()},
	"blocked":        {func(_, far *assets.RegionWorld) { far.Level.Objects[0].Box.Y = 20 }, sim.ErrBlocked.Error()},
	"no preload":     {func(_, _ *assets.RegionWorld) {}, "rider0 could not load the other room"},
}

func TestEachRefusalLeavesTheSourceUntouchedAndSaysWhy(t *testing.T) {
	for name, c := range refusals {
		for _, way := range []string{"aperture", "interact"} {
			t.Run(name+" by "+way, func(t *testing.T) {
				r := openRoad(t, Config{Link: distant, CommitDelay: 0.4}, nearArch, c.change, func(near, _ *assets.RegionWorld) {
					near.Level.Doorways[0].WalkThrough, near.Level.Doorways[0].Reach = way == "aperture", 10
				})
				if name == "no preload" {
					r.withheld = level.Hash(r.levels["plateau"].Encode())
				}
				driver := r.board(1)
				state, cart := r.thing(roadCart)
				r.frame = r.expectCartBeforeTheArch
				if way == "aperture" {
					driver.Steer(1, 0)
				} else {
					driver.Press(sim.Interact)
				}
				r.run(4 * physics.TickRate)

				for who, p := range r.players {
					if want := []string{"You cannot cross: " + c.reason + "."}; !slices.Equal(p.notices, want) || len(p.entered) != 1 {
						t.Errorf("%s entered %d rooms and was told %q, want %q", who, len(p.entered), p.notices, want)
					}
				}
				if !state.World.Alive(cart) || state.Identities.Get(cart).Version != 0 {
					t.Error("the cart has been out of the room")
				}
			})
		}
	}
}

func (r *road) expectCartBeforeTheArch(who string, view *netcode.View) {
	if z := view.Thing(view.Self.Vehicle).Pose.Position.Z; view.Room != causeway || z < -10.01 {
		r.t.Fatalf("on tick %d, %s sees the cart at z = %v in %s", r.tick, who, z, view.Room)
	}
}

func TestAPassengerNeedsWhatTheDriverDoes(t *testing.T) {
	r := openRoad(t, Config{}, nearArch, func(near, _ *assets.RegionWorld) {
		near.Level.Doorways[0].Requires.Item = "key"
		key := level.Object{ID: "key", Label: "iron key", Item: &level.Item{Slot: "hand"}}
		key.Pose = physics.Pose{Position: physics.Vec3{X: 2, Z: -2}, Rotation: physics.IdentityQuat()}
		near.Level.Objects = append(near.Level.Objects, key)
	})
	driver := r.enter("driver", 1.6, 0, -1.5)
	for range 2 { // The key, and then the seat.
		driver.Press(sim.Interact)
		r.run(20)
	}
	passenger := r.enter("passenger", 0, 0.8, 1)
	driver.Steer(1, 0)
	r.await("the refusal", func() bool {
		return driver.wasTold("passenger needs the iron key") && passenger.wasTold("passenger needs")
	})

	passenger.Steer(0, 1)
	driver.Steer(-1, 0)
	r.run(2 * physics.TickRate)
	driver.Steer(1, 0)
	if r.await("the driver to cross alone", func() bool { return len(driver.entered) == 2 }); len(passenger.entered) != 1 {
		t.Error("the passenger has crossed")
	}
}

func TestARefusedIslandIsTriedAgainOnlyOnceItHasSteppedAway(t *testing.T) {
	r := openRoad(t, Config{}, nearArch)
	r.withheld = level.Hash(r.levels["plateau"].Encode())
	walker := r.enter("walker", 0, 0, -7)
	walker.Steer(1, 0)
	r.await("the refusal", func() bool { return len(walker.notices) > 0 })

	r.withheld = ""
	if r.run(4 * physics.TickRate); len(walker.entered) != 1 || len(walker.notices) != 1 || len(walker.View(r.Now()).Openings) != 1 {
		t.Fatalf("still pushing, with the level loaded, they entered %d rooms and were told %q", len(walker.entered), walker.notices)
	}
	walker.Steer(-1, 0)
	r.run(40)
	walker.Steer(1, 0)
	r.await("the crossing", func() bool { return len(walker.entered) == 2 })
}

func TestARefusalThatNobodyHasMetYetIsPutToTheTestAgain(t *testing.T) {
	r := openRoad(t, Config{}, nearArch, func(_, far *assets.RegionWorld) { far.PlayerCap = 1 })
	first, second := r.enter("first", 1, 0, -9), r.enter("second", -1, 0, -4)
	first.Visit(plateau)
	r.await("the last place to be taken", func() bool { return len(first.entered) == 2 })
	second.Steer(0.3, 0)
	r.run(physics.TickRate)
	first.Visit("route:test:plateau:2")
	if r.await("the crossing", func() bool { return len(second.entered) == 2 }); len(second.notices) > 0 {
		t.Errorf("they were told %q", second.notices)
	}
}

func TestTheMenuTakesADriversWholeIslandAndAPassengerAlone(t *testing.T) {
	r := openRoad(t, Config{Link: distant, CommitDelay: 0.4})
	driver, passenger := r.board(2), r.players["rider2"]
	passenger.Visit("route:test:causeway:2")
	r.run(physics.TickRate)
	driver.Visit(plateau)
	r.run(physics.TickRate)
	for key, room := range map[string]string{
		keyOf("rider2"): "causeway:2", keyOf("rider1"): "plateau:1", roadCart: "plateau:1", "crate@" + causeway: "plateau:1",
	} {
		if got := r.roomsWith(key); !slices.Equal(got, []string{room}) {
			t.Errorf("%s is in %v, want %s", key, got, room)
		}
	}
	if m := r.motion(roadCart); m.Position.Sub(r.levels["plateau"].Spawn.Position).Length() > 1 || m.Velocity.Length() > 0.1 {
		t.Errorf("the cart is not at rest by the spawn: %+v", m)
	}
	r.audit()
}

func TestTheMenuRefusesWithAReason(t *testing.T) {
	for reason, c := range map[string]struct {
		room   string
		change func(near, far *assets.RegionWorld)
	}{
		"there is no such room":        {"route:test:plateau:3", nearArch},
		"you are in that room already": {causeway, nearArch},
		"only by its doorways":         {plateau, func(near, _ *assets.RegionWorld) { near.Level.NoMenuTravel = true }},
		"walker needs the keepsake":    {plateau, refusals["locked world"].change},
		"has no floor":                 {plateau, refusals["floorless"].change},
	} {
		r := openRoad(t, Config{}, c.change)
		walker := r.enter("walker", 5, 0, 0)
		walker.Visit(c.room)
		if r.run(10); !walker.wasTold(reason) || len(walker.entered) != 1 {
			t.Errorf("they entered %d rooms and were told %q, want %q", len(walker.entered), walker.notices, reason)
		}
	}
}
