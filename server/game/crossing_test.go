package game_test

import (
	"errors"
	"testing"
	"time"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

type pass struct{ Stamped bool }

// Either room can turn a cart back for its passenger's sake, by a component that the passenger carries.
func TestEitherRoomRefusesAnyRider(t *testing.T) {
	t.Parallel()
	for _, side := range []string{"source", "destination"} {
		t.Run(side, func(t *testing.T) {
			t.Parallel()
			shared := rules.New()
			passes := rules.Declare[pass](shared, "pass", rules.Saved)
			var d diary
			g := d.visits(&game.Game{Rules: shared, Worlds: yardAndHall(cart)})
			ask := func(r *game.Room, v game.Visit) error {
				if v.Doorway == "arch" && v.World != r.World() && !passes.Get(r, v.Entity).Stamped {
					return errors.New(v.Name + " has no pass.")
				}
				return nil
			}
			if g.MayEnter = ask; side == "source" {
				g.MayEnter, g.MayLeave = nil, ask
			}
			s := gametest.Start(t, gametest.Config{Game: g, RoundTrip: 60 * time.Millisecond})
			ada, bob := s.Join("ada"), s.Join("bob")
			stamp := func(p *gametest.Player) {
				r, e := p.Where()
				passes.Set(r, e, pass{true})
			}
			stamp(ada)
			ada.Interact()
			bob.Interact()
			d.lines = nil

			ada.Steer(1, 0)
			s.Tick(5 * gametest.Second)
			if yard := s.Room("yard:1"); ada.Room() != "yard:1" || yard.Position(yard.Find("cart")).Z < -6 || !ada.WasTold("You cannot cross: bob has no pass.") || !bob.WasTold("no pass") {
				t.Fatalf("ada is in %s at %v, and was told %q", ada.Room(), ada.Position(), ada.Told())
			}
			d.expect(t, "a refusal")

			stamp(bob)
			ada.Steer(-1, 0)
			s.Tick(2 * gametest.Second)
			ada.GoTo(0, -20)
			d.expect(t, "the crossing", "yard:1 leave ada hall/arch", "yard:1 leave bob hall/arch", "hall:1 join ada yard/arch", "hall:1 join bob yard/arch")
		})
	}
}

// The destination changes its mind once the island is on its way, which aborts the crossing.
func TestAnAbortedCrossingIsNoLeaving(t *testing.T) {
	t.Parallel()
	var d diary
	var ada *gametest.Player
	var s *gametest.Server
	g := d.visits(&game.Game{Worlds: yardAndHall()})
	g.MayEnter = func(_ *game.Room, v game.Visit) error {
		if v.World != "" && s.Room("yard:1").ByKey(v.Key).IsZero() {
			return errors.New("too late")
		}
		return nil
	}
	s = gametest.Start(t, gametest.Config{Game: g})
	ada = s.Join("ada")
	ada.Steer(1, 0)
	s.Until("the refusal", func() bool { return ada.WasTold("too late") })
	ada.Steer(0, 0)
	ada.Disconnect()
	s.Tick(61 * gametest.Second)
	d.expect(t, "an abort and a minute away", "yard:1 join ada /", "yard:1 leave ada /")
	s.Audit()
}
