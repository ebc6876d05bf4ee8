package main

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"example.com/delivery/shared"

	"github.com/wayfare/wayfare/server/gametest"
)

func start(tb testing.TB) (*gametest.Server, *gametest.Player) {
	tb.Helper()
	server := gametest.Start(tb, gametest.Config{Game: delivery, RoundTrip: 150 * time.Millisecond, CommitDelay: 50 * time.Millisecond})
	ada := server.Join("Ada")
	ada.GoTo(1.4, 24)
	ada.Interact()
	if ada.Sees().Self.Vehicle == 0 {
		tb.Fatalf("Ada is not in a van; she was told %q", ada.Told())
	}
	return server, ada
}

// race drives from the depot's yard to the market.
func race(server *gametest.Server, p *gametest.Player) {
	p.GoTo(0, 10)
	p.GoTo(0, -45)
	p.GoTo(0, 0)
	p.GoTo(14, -26)
	server.Tick(gametest.Second)
}

func scores(t *testing.T, server *gametest.Server) (best []shared.Score) {
	t.Helper()
	if err := json.Unmarshal([]byte(server.Get("/scores")), &best); err != nil {
		t.Fatal(err)
	}
	return best
}

func TestAScoreSurvivesACrashAndARestart(t *testing.T) {
	t.Parallel()
	server, ada := start(t)
	race(server, ada)
	best := scores(t, server)
	// The road is about 115 m, and a van makes 9 m/s.
	if len(best) != 1 || best[0].Name != "Ada" || best[0].Seconds < 12 || best[0].Seconds > 18 || !ada.WasTold("Ada delivered in") {
		t.Fatalf("the scores are %v, and Ada was told %q", best, ada.Told())
	}
	for _, stop := range []func(){server.Crash, server.Restart} {
		stop()
		server.Tick(gametest.Second)
		boards := gametest.Received(ada, shared.Boards)
		if got := scores(t, server); !slices.Equal(got, best) || !slices.Equal(boards[len(boards)-1].Best, best) {
			t.Errorf("the route has %v and the page %v, want %v", got, boards, best)
		}
		if room, traveler := ada.Where(); room.World() != "village" || room.Resource(traveler, parcel) != 0 {
			t.Errorf("Ada is in %s with %d parcels", room.Name(), room.Resource(traveler, parcel))
		}
	}
	server.Audit()
}

func TestOnlyABetterTimeCounts(t *testing.T) {
	t.Parallel()
	server, ada := start(t)
	again := func(boosting bool) []shared.Score {
		for _, point := range [][2]float32{{0, -34}, {-10, -20}, {0, 10}, {0, 45}, {-12, -10}, {-14, 16}, {-6, 26}, {-1, 20}} {
			ada.GoTo(point[0], point[1])
		}
		ada.Hold(shared.BoostButton, boosting)
		race(server, ada)
		ada.Hold(shared.BoostButton, false)
		return scores(t, server)
	}
	race(server, ada)
	plain := scores(t, server)
	boosted := again(true)
	if len(boosted) != 1 || boosted[0].Seconds > plain[0].Seconds-0.5 {
		t.Fatalf("boosting gave %v after %v", boosted, plain)
	}
	if last := again(false); !slices.Equal(last, boosted) || len(slices.DeleteFunc(ada.Played(), func(s string) bool { return s != "fanfare" })) != 3 {
		t.Errorf("a third, slower delivery gave %v after %v; Ada was told %q", last, boosted, ada.Told())
	}
}

func TestTheMarketWantsAParcel(t *testing.T) {
	t.Parallel()
	server := gametest.Start(t, gametest.Config{Game: delivery})
	bo, err := server.TryJoin("Bo", "village:1")
	if err != nil {
		t.Fatal(err)
	}
	bo.GoTo(14, -26)
	server.Tick(gametest.Second)
	if best := scores(t, server); len(best) != 0 {
		t.Errorf("the scores are %v", best)
	}
}

func TestBoostIsPredicted(t *testing.T) {
	t.Parallel()
	server, ada := start(t)
	server.Tick(gametest.Second)
	ada.LargestCorrection() // Only the server decides who sits down.
	ada.Steer(1, 0)
	ada.Hold(shared.BoostButton, true)
	server.Tick(2)
	if room, traveler := ada.Where(); !shared.Boosts.Get(ada, ada.Self()).Burning || shared.Boosts.Get(room, traveler).Burning {
		t.Error("the page does not boost before the server has heard of the key")
	}
	// She lets go and presses again, empties the tank, and crosses on the way.
	var fastest float32
	for tick := 0; ada.Position().Z > 20 || ada.Room() == "depot:1"; tick++ {
		if tick > 20*gametest.Second {
			t.Fatalf("Ada is stuck at %v in %s", ada.Position(), ada.Room())
		}
		before := ada.Position()
		ada.Hold(shared.BoostButton, tick%60 < 50)
		server.Tick(1)
		if step := ada.Position().Sub(before).Length(); step < 1 {
			fastest = max(fastest, step*gametest.Second)
		}
	}
	correction := ada.LargestCorrection()
	t.Logf("corrected by %.5f m, at up to %.1f m/s", correction, fastest)
	if correction >= 0.02 || fastest < 17 {
		t.Error("want under 0.02 m, at twice a van's 9 m/s")
	}
}

func BenchmarkTick(b *testing.B) {
	server, ada := start(b)
	ada.Steer(1, 1)
	server.Benchmark(b, nil)
}
