package node

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/server/internal/room"
)

func TestARequestThatRacesWithParkingGetsIn(t *testing.T) {
	for _, offset := range []time.Duration{-time.Millisecond, 0, time.Millisecond} {
		inTheYard(t, 1, func(t *testing.T, y *yard) {
			y.tickOf(firstYard)
			time.Sleep((parkTicks+1)*tickLength + offset) // An autosave has the tick before.
			_, err := y.Ask(t.Context(), firstYard, nil)
			y.must(err)
			ada := y.admit(firstYard, "ada", false)
			if y.wait(2 * time.Second); ada.told() != "" || runnerIn(y.Node, firstYard).gauge().Players != 1 || y.tickOf(firstYard) < parkTicks {
				t.Errorf("%v from parking: Ada was told %q, on tick %d", offset, ada.told(), y.tickOf(firstYard))
			}
			if parked := y.written.has("room saved and stopped"); offset != 0 && parked != (offset > 0) {
				t.Errorf("%v from parking, the room was parked: %v", offset, parked)
			}
		})
	}
}

func TestARoomThatIsOnlyWatchedRunsOnUntilItIsAskedToGiveWay(t *testing.T) {
	inTheYard(t, 2, func(t *testing.T, y *yard) {
		const kindWatch = 32
		y.tickOf(firstYard)
		r := runnerIn(y.Node, firstYard)
		for range 70 {
			y.Send(firstYard, wire.AppendBool(wire.AppendBytes([]byte{kindWatch}, "nowhere"), false))
			y.wait(time.Second)
		}
		if g := r.gauge(); runnerIn(y.Node, firstYard) != r || !g.Watched || !g.Vacant || g.Idle < time.Minute || !r.park(t.Context()) {
			t.Errorf("the room has %+v", g)
		}
	})
}

func TestARoomGivesWayOnlyOnceItsPlayerHasHadTimeToComeBack(t *testing.T) {
	inTheYard(t, 1, func(t *testing.T, y *yard) {
		ada := y.admit(firstYard, "ada", false)
		r := runnerIn(y.Node, firstYard)
		if y.wait(5 * time.Second); r.park(t.Context()) {
			t.Fatal("a room with a player in it was parked")
		}
		ada.session.Close("Gone.", true)
		if y.wait(2 * time.Second); r.park(t.Context()) {
			t.Fatal("it was parked during a reload")
		}
		if y.wait(2 * time.Second); !r.park(t.Context()) {
			t.Fatalf("it stays up with %+v", r.gauge())
		}
		y.must(y.visit(firstYard, func(r *room.Room) {
			if r.State().TravelerCount() != 1 || r.State().Tick < 9*60 {
				t.Errorf("it starts again with %d travelers on tick %d", r.State().TravelerCount(), r.State().Tick)
			}
		}))
	})
}

func TestARoomWithAWritePendingIsNotParked(t *testing.T) {
	inTheYard(t, 1, func(t *testing.T, y *yard) {
		y.CommitDelay = 10 * time.Second
		y.must(y.visit(firstYard, func(r *room.Room) { r.Enrol(newcomer("ada"), 0, func(error) {}) }))
		r := runnerIn(y.Node, firstYard)
		if y.wait(9 * time.Second); r.park(t.Context()) || r.gauge().Queue != 1 {
			t.Fatalf("the room was parked, or has %+v", r.gauge())
		}
		if y.wait(2 * time.Second); !r.park(t.Context()) {
			t.Errorf("it stays up with %+v", r.gauge())
		}
	})
}

func TestARoomThatCannotBeSavedIsNotParked(t *testing.T) {
	inTheYard(t, 1, func(t *testing.T, y *yard) {
		y.tickOf(firstYard)
		r := runnerIn(y.Node, firstYard)
		y.must(y.Journal.Close())
		if r.park(t.Context()) {
			t.Error("it was parked")
		}
	})
}

func TestAColdRoomsSlowTicksAreNotMeasured(t *testing.T) {
	inTheYard(t, 1, func(t *testing.T, y *yard) {
		y.must(y.visit(firstYard, func(running *room.Room) {
			var r runner
			for _, want := range []struct {
				ticks       int
				least, most time.Duration
			}{{coldTicks, 0, 0}, {1, 1, 2 * time.Millisecond}, {200, 39 * time.Millisecond, 40 * time.Millisecond}} {
				for range want.ticks {
					r.meter.tick(running, 40*time.Millisecond, 0)
				}
				if got := r.gauge().Tick; got < want.least || got > want.most {
					t.Errorf("after %d ticks more, the gauge reads %v", want.ticks, got)
				}
			}
		}))
	})
}

func TestAReservationKeepsAnIdleRoomUp(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		_, err := g.Ask(t.Context(), firstCourt, nil)
		check(t, err)
		r := runnerIn(g.Node, firstCourt)
		time.Sleep(59 * time.Second)
		ticket, _, err := g.door.Ticket(t.Context(), "", firstCourt)
		check(t, err)
		if time.Sleep(29 * time.Second); r.park(t.Context()) {
			t.Fatal("the room was parked with a place reserved")
		}
		p := g.dial()
		p.Join(p, ticket, g.now())
		if g.run(200 * time.Millisecond); g.self(p) == nil {
			t.Errorf("the player did not get in: %+v", p.closed)
		}
	})
}
