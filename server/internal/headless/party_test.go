package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

func TestAPartyFollowsItsLeaderIntoALockedWorld(t *testing.T) {
	onBothJournals(t, func(t *testing.T, store *journal.Store) {
		o, ada, bo, cy := trio(t, Config{Journal: store, CommitDelay: 0.4})
		o.endow("ada", "seal")
		o.endow("cy", "shell", "seal")
		ada.OpenMap()
		if ticks := o.await("the hold", func() bool { return bo.waits() && cy.waits() }); ticks > 2 || ada.hold != "" {
			t.Errorf("the hold took %d ticks, and the leader's is %q", ticks, ada.hold)
		}
		o.steps(3 * physics.TickRate)
		ada.ChooseWorld("isle")
		o.await("the party", func() bool {
			for name, m := range map[string]*menu{"bo": bo, "cy": cy} {
				if !m.waits() && !o.settledIn("isle:1", name) {
					t.Fatalf("%s was released on the way, and told %q", name, m.notices)
				}
			}
			return o.settledIn("isle:1", "ada", "bo", "cy")
		})

		o.crash(2) // Before any autosave of the arrivals.
		for name, want := range map[string][]string{"ada": {"chart", "seal"}, "bo": {"chart", "seal"}, "cy": {"shell", "seal", "chart"}} {
			if got := o.keepsakes(name); !slices.Equal(got, want) {
				t.Errorf("%s has %v, want %v", name, got, want)
			}
		}
		if o.audit(); len(bo.notices)+len(cy.notices) > 0 {
			t.Errorf("the members were told %q and %q", bo.notices, cy.notices)
		}
	})
}

func TestAPartyFollowsToTheDoorThatItsLeaderTook(t *testing.T) {
	anywhere := func(w *assets.RegionWorld) { w.Level.Doorways[0].Reach, w.Level.Spawn.Position.Z = 100, 20 }
	o, ada, bo, _ := trio(t, Config{Region: court(t, anywhere)})
	ada.Steer(0, 1)
	o.await("the prompt to go through", func() bool { return ada.View(o.Now()).Prompt.Action == sim.ActionEnter })
	ada.OpenMap()
	o.await("the hold", bo.waits)
	ada.Steer(0, 0)
	ada.Press(sim.Interact)
	o.await("the party", func() bool { return o.settledIn("court:2", "ada", "bo", "cy") })
	for _, name := range []string{"bo", "cy"} {
		if at := o.motion(keyOf(name)).Position; at.Sub(physics.Vec3{Z: -8}).Length() > 5 {
			t.Errorf("%s is at %v, far from the arch", name, at)
		}
	}
}

func TestThoseWhoRideFollowOnFoot(t *testing.T) {
	o, ada, bo, _ := trio(t, Config{})
	for _, m := range []*menu{ada, bo} {
		m.Press(sim.Interact)
		o.await("a seat", func() bool { return m.View(o.Now()).Self.Vehicle != 0 })
	}
	ada.ChooseWorld("isle")
	o.await("the party", func() bool { return o.settledIn("isle:1", "ada", "bo", "cy") })
	if state, e := o.Find("bo"); state.Seats.Has(e) || !slices.Equal(o.roomsWith(homeCart), []string{"court:1"}) {
		t.Errorf("the cart is in %v", o.roomsWith(homeCart))
	}
	o.audit()
}

func TestALeaderPrefersARoomForAllAndWhoeverDoesNotFitIsTold(t *testing.T) {
	crowded := func(rooms ...string) (*outing, *menu, *menu) {
		o, ada, bo, cy := trio(t, Config{Region: withIsle(t, court(t), 3)})
		for _, name := range rooms {
			o.menus[name] = &menu{player: o.join(name, -5, 5)}
			o.endow(name, "chart")
			o.menus[name].Visit("route:test:" + name)
			o.await("a stranger's visit", func() bool { return o.settledIn(name, name) })
		}
		ada.ChooseWorld("isle")
		return o, bo, cy
	}
	o, _, _ := crowded("isle:1")
	o.await("the party", func() bool { return o.settledIn("isle:2", "ada", "bo", "cy") })

	o, bo, cy := crowded("isle:1", "isle:2")
	o.await("two of the party", func() bool { return o.settledIn("isle:1", "ada", "bo") && o.settledIn("court:2", "cy") })
	if o.steps(60); !cy.wasTold("You cannot follow: there is no space") || cy.hold != "" || bo.company() != "ada bo cy" {
		t.Errorf("Cy is held with %q and was told %q", cy.hold, cy.notices)
	}
}

func TestWhatReleasesAParty(t *testing.T) {
	const lease = 2 * physics.TickRate
	for name, c := range map[string]struct {
		event  func(o *outing, ada *menu)
		within int
	}{
		"cancelling":    {func(_ *outing, ada *menu) { ada.CloseMap() }, 3},
		"disbanding":    {func(_ *outing, ada *menu) { ada.LeaveParty() }, 3},
		"disconnecting": {func(o *outing, _ *menu) { o.network.connections[0].session.Close("Gone.", true) }, 3},
		"reloading":     {func(o *outing, _ *menu) { o.reload("ada") }, 3},
		"a restart":     {func(o *outing, _ *menu) { o.crash(0) }, 3},
		"a lost room":   {func(o *outing, _ *menu) { o.post = func([]letter) []letter { return nil } }, lease},
	} {
		t.Run(name, func(t *testing.T) {
			o, ada, _, cy := trio(t, Config{})
			ada.OpenMap()
			if o.steps(5*physics.TickRate + 10); !cy.waits() {
				t.Fatal("Cy is not held")
			}
			c.event(o, ada)
			if ticks := o.await("the release", func() bool { return cy.hold == "" }); ticks > c.within {
				t.Errorf("it took %d ticks", ticks)
			}
			if o.steps(lease); !o.settledIn("court:2", "cy") {
				t.Error("Cy has moved, or is held again")
			}
		})
	}
}

func TestAHeldMemberCanLeaveAndNobodyCanJoin(t *testing.T) {
	o, ada, bo, cy := trio(t, Config{})
	ada.OpenMap()
	o.await("the hold", bo.waits)
	bo.LeaveParty()
	o.await("the parting", func() bool { return ada.company() == "ada cy" && cy.company() == "ada cy" })
	ada.Invite(keyOf("bo"))
	if o.steps(2); !ada.wasTold("nobody can join a leader who is on the world map") {
		t.Errorf("Ada was told %q", ada.notices)
	}
	ada.ChooseWorld("isle")
	o.await("the party", func() bool { return o.settledIn("isle:1", "ada", "cy") })
	if !o.settledIn("court:1", "bo") || bo.company() != "" || len(o.keepsakes("bo")) > 0 {
		t.Errorf("Bo is with %q, and has %v", bo.company(), o.keepsakes("bo"))
	}
}

func TestAPartyOutlastsAnAbsenceAndARestart(t *testing.T) {
	o, _, _, _ := trio(t, Config{})
	o.network.connections[2].session.Close("Gone.", true)
	o.steps(61 * physics.TickRate)
	if err := o.Save(t.Context()); err != nil || len(o.roomsWith(keyOf("cy"))) > 0 {
		t.Fatalf("Cy is not dormant, or the save failed: %v", err)
	}

	o = goOut(t, o.config)
	for _, name := range []string{"cy", "bo", "ada"} {
		if got := o.reload(name).company(); got != "ada bo cy" {
			t.Errorf("%s is with %q", name, got)
		}
	}
	o.menus["ada"].ChooseWorld("isle")
	o.await("the party", func() bool { return o.settledIn("isle:1", "ada", "bo", "cy") })
}
