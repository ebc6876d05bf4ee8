package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// strand has the depot's cart driven round a bend in the second room, and returns its driver and a player at home.
func strand(t *testing.T, changes ...func(*level.Level)) (g *trial, driver, caller *player) {
	g = play(t, Config{Region: depot(t, changes...), CommitDelay: 0.1})
	caller, driver = g.join("caller", -12, -12), g.seatDriver()
	driver.Visit("route:test:depot:2")
	g.run(20)
	driver.Steer(0.6, -1)
	g.run(150)
	driver.Steer(0, 0)
	g.run(120)
	return g, driver, caller
}

func (g *trial) abandon(driver *player) {
	g.interact(driver)
	driver.Visit("route:test:depot:3")
	g.run(20)
}

func (g *trial) call(p *player, key, want string) {
	g.t.Helper()
	p.notices = nil
	p.CallHome(key)
	if g.until("an answer to the call", func() bool { return p.notices != nil }); !p.wasTold(want) {
		g.t.Fatalf("the caller was told %q, want %q", p.notices, want)
	}
}

func TestAnAbandonedVehicleComesHomeWithItsLoad(t *testing.T) {
	ownCopy := func(l *level.Level) { l.Objects[1].Fleet, l.Objects[2].Fleet = false, false }
	for home, change := range map[string]func(*level.Level){"fleet": func(*level.Level) {}, "1": ownCopy} {
		cart, trailer := "cart@route:test:depot:"+home, "trailer@route:test:depot:"+home
		g, driver, caller := strand(t, change)
		g.abandon(driver)
		if err := caller.LoadLevel(g.rooms[0].site.EncodedLevel()); err != nil {
			t.Fatal(err)
		}
		if got := caller.AwayVehicles(); !slices.Equal(got, []netcode.AwayVehicle{{Key: cart, Label: "The cart"}}) {
			t.Fatalf("the client offers %v", got)
		}
		g.call(caller, cart, "The cart is back")
		g.expectOnlyIn("depot:1", cart, trailer, depotCrate)
		for key, want := range map[string]physics.Vec3{cart: {Y: 0.5}, trailer: {Y: 0.5, Z: 3}, depotCrate: {Y: 0.9, Z: 3}} {
			if m := g.motion(key); m.Position.Sub(want).Length() > 0.15 || m.Velocity.Length() > 0.2 {
				t.Errorf("%s has %+v, want it at rest at %v", key, m, want)
			}
		}
		if got := caller.AwayVehicles(); got != nil {
			t.Errorf("the client still offers %v", got)
		}
		g.audit()
	}
}

func TestACallIsRefusedWithItsReason(t *testing.T) {
	const pause = 5 * physics.TickRate
	g, driver, caller := strand(t)
	g.call(caller, fleetTrailer, "not one of this room's vehicles")
	g.call(caller, fleetLantern, "not one of this room's vehicles")
	g.call(driver, fleetCart, "it is here already")
	g.call(caller, fleetCart, "someone is aboard")
	g.call(caller, fleetCart, "only just been made")
	g.interact(driver)
	driver.Steer(0, 1)
	g.run(25)
	driver.Steer(0, 0)
	g.run(pause)
	g.call(caller, fleetCart, "someone is beside it")
	g.expectOnlyIn("depot:2", fleetCart)
}

func TestACalledVehicleLeavesRoomForWhoeverStandsInItsPlace(t *testing.T) {
	g, driver, caller := strand(t)
	g.abandon(driver)
	g.join("loiterer", 0, 0)
	g.call(caller, fleetCart, "is back")
	if aside := g.motion(fleetCart).Position.Length(); aside < 1.1 || aside > 3 || g.motion(keyOf("loiterer")).Position.Length() > 0.01 {
		t.Errorf("the cart is %v m from its place", aside)
	}
}

func TestACallSurvivesACrashOfTheRoomThatHasTheVehicle(t *testing.T) {
	for ticks := 0; ticks < 12; ticks += 3 {
		g, driver, caller := strand(t)
		g.abandon(driver)
		caller.CallHome(fleetCart)
		g.run(ticks)
		g.crash(1)
		g.until("the cart's return", func() bool { return caller.wasTold("is back") })
		g.expectOnlyIn("depot:1", fleetCart, fleetTrailer, depotCrate)
		g.audit()
	}
}
