// The game is the world and its script. This only plays it.
package puzzle_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/server/gametest"
)

var bells = map[string]float32{"red": -2.6, "gold": 0, "blue": 2.6}

func start(t *testing.T) *gametest.Server {
	t.Helper()
	t.Parallel()
	server := gametest.Start(t, gametest.Config{Worlds: []string{"puzzle.json"}, RoundTrip: 60 * time.Millisecond})
	t.Cleanup(func() {
		if strings.Contains(server.Log(), `msg="script`) {
			t.Error("the script has a note or an error")
		}
	})
	return server
}

func enter(p *gametest.Player) {
	p.GoTo(0, 2)
	p.GoTo(0, -3)
}

func ring(p *gametest.Player, bell string) {
	p.GoTo(bells[bell], -5.8)
	p.Interact()
}

func readsGoal(t *testing.T, p *gametest.Player, want string) {
	t.Helper()
	if got := p.Label("goal"); !strings.Contains(got, want) {
		t.Fatalf("the goal reads %q, not %q", got, want)
	}
}

func TestOneAloneCannotPassTheGate(t *testing.T) {
	server := start(t)
	ada := server.Join("ada")
	ada.GoTo(-3.2, 3.2)
	if server.Tick(gametest.Second); !slices.Contains(ada.Played(), "whoosh") {
		t.Fatal("the plate did not open the gate")
	}
	for range 4 * gametest.Second {
		if ada.Position().X < -0.9 {
			ada.Toward(-0.7, 0.3)
		} else {
			ada.Toward(-0.7, -5)
		}
		server.Tick(1)
	}
	if at := ada.Position(); at.Z < 0 {
		t.Errorf("ada got to %v", at)
	}
}

func TestTwoLightTheBeacon(t *testing.T) {
	server := start(t)
	ada, bo := server.Join("ada"), server.Join("bo")
	ada.GoTo(-4, 4)
	enter(bo)
	if ring(bo, "gold"); !bo.WasTold("mute") {
		t.Errorf("with nobody reading, bo was told %q", bo.Told())
	}
	bo.GoTo(4, -4)
	enter(ada)
	_, list, _ := strings.Cut(bo.Label("tune"), ": ")
	tune := strings.Split(list, ", ")
	if len(tune) != 3 || ada.Label("tune") != "" {
		t.Fatalf("bo reads %q, and ada %q", bo.Label("tune"), ada.Label("tune"))
	}

	ring(ada, tune[0])
	readsGoal(t, ada, "1 of 3")
	ring(ada, tune[2])
	readsGoal(t, ada, "0 of 3")
	ring(ada, tune[0])
	server.Restart()
	ring(ada, tune[1])
	ring(ada, tune[2])
	server.Tick(2 * gametest.Second)
	for _, p := range []*gametest.Player{ada, bo} {
		readsGoal(t, p, "The beacon is lit")
		if room, traveler := p.Where(); !room.HasKeepsake(traveler, "Bell Keeper") || !room.Flag("lit") {
			t.Error("the keepsake or the flag is missing")
		}
	}

	bo.Choose("again")
	server.Tick(gametest.Second)
	readsGoal(t, ada, "It takes two")
	if ada.Position().Z < 5 || ada.Button("again") != "" || bo.Label("tune") != "" {
		t.Errorf("in a new round ada is at %v, with the button %q", ada.Position(), ada.Button("again"))
	}
	server.Audit()
}
