package headless

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

// tickWithholding runs a tick, and returns what the rooms sent during it, undelivered.
func (g *trial) tickWithholding() []letter {
	g.t.Helper()
	g.tick++
	for _, h := range g.rooms {
		h.Tick()
	}
	withheld := g.network.letters
	g.network.letters = nil
	if err := g.settle(g.t.Context(), g.delay); err != nil {
		g.t.Fatal(err)
	}
	g.network.serveClients(g.Now())
	return withheld
}

// placesLeft fills a room with newcomers, and returns how many it took.
func (g *trial) placesLeft(h *hosted) int {
	g.t.Helper()
	for taken := 0; ; taken++ {
		name := fmt.Sprint("filler", g.tick, h.site.ID, taken)
		newcomer := room.Newcomer{Key: journal.Key(keyOf(name)), Name: "Filler", Credential: credentialOf(name)}
		if err := g.await(g.t.Context(), func(done func(error)) { h.Enrol(newcomer, 0, done) }); errors.Is(err, room.ErrFull) {
			return taken
		} else if err != nil {
			g.t.Fatal(err)
		}
	}
}

// departFor sends a party for the last two places of an empty room, and holds up its arrival.
func departFor(t *testing.T) (g *trial, arrival []letter) {
	t.Helper()
	g = play(t, Config{Region: court(t, walkThrough, func(w *assets.RegionWorld) { w.PlayerCap = 2 }), CommitDelay: 0.1})
	driver, _ := g.party()
	g.until("an idle destination", g.rooms[1].Idle)
	driver.Steer(1, 0)
	g.until("the last half metre", func() bool { return g.motion(homeCart).Position.Z < -7.5 })
	for range physics.TickRate {
		if arrival = g.tickWithholding(); len(g.roomsWith(homeCart)) == 0 {
			driver.Steer(0, 0)
			return g, arrival
		}
	}
	t.Fatal("the cart never departed")
	return nil, nil
}

func TestAnArrivalAroundTheEndOfItsReservation(t *testing.T) {
	g, _ := departFor(t)
	lapse := 0
	for ; !g.rooms[1].Idle(); lapse++ {
		if g.placesLeft(g.rooms[1]) != 0 || lapse > 2*physics.TickRate {
			t.Fatalf("after %d ticks the places have been given away, or are still held", lapse)
		}
		g.tickWithholding()
	}

	for name, c := range map[string]struct {
		delay  int
		inTime bool
	}{
		"just before": {lapse - 1, true}, "just after": {lapse, false}, "20 s after": {lapse + 20*physics.TickRate, false},
	} {
		t.Run(name, func(t *testing.T) {
			g, arrival := departFor(t)
			for range c.delay {
				arrival = append(arrival, g.tickWithholding()...)
			}
			// Every repeat comes too, and all of them again later.
			for range 2 {
				g.network.letters = slices.Clone(arrival)
				g.deliver()
				g.run(30)
			}
			if !c.inTime {
				g.expectRefusedAndTryAgain()
			}
			g.expectParty("court:2")
			g.until("an idle source", g.rooms[0].Idle)
			if source, destination := g.placesLeft(g.rooms[0]), g.placesLeft(g.rooms[1]); source != 2 || destination != 0 {
				t.Errorf("the source has %d places and the destination %d", source, destination)
			}
			g.audit()
		})
	}
}

func (g *trial) expectRefusedAndTryAgain() {
	g.t.Helper()
	g.expectParty("court:1")
	driver := g.players["driver"]
	switch {
	case !g.rooms[1].Idle():
		g.t.Fatal("the places are still held")
	case driver.closed != nil || !driver.wasTold("You cannot cross: the places were no longer held.") && !driver.wasTold("does not answer"):
		g.t.Fatalf("the driver was told %q and %+v", driver.notices, driver.closed)
	}
	g.run(10)
	driver.Steer(-1, 0)
	g.until("a step back", func() bool { return g.motion(homeCart).Position.Z > 2 })
	driver.Steer(1, 0)
	g.until("the crossing", func() bool { return slices.Equal(g.roomsWith(homeCart), []string{"court:2"}) })
	g.run(20)
}
