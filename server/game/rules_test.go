package game_test

import (
	"testing"
	"time"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/server/game"
	"github.com/wayfare/wayfare/server/gametest"
)

// boosting is a game in which a cart goes half as fast again while its driver holds a button, until its fuel is burnt.
type boosting struct {
	*gametest.Server
	burnt  rules.Component[int32]
	ticks  rules.RoomComponent[int]
	boost  rules.Button
	driver *gametest.Player
}

const boostTicks = 5 * gametest.Second

// startBoosting seats a driver in a cart with a trailer, 60 m before a doorway.
func startBoosting(t *testing.T) *boosting {
	t.Helper()
	r := rules.New()
	b := &boosting{burnt: rules.Declare[int32](r, "burnt", rules.Saved|rules.Predicted), ticks: rules.DeclareRoom[int](r, "ticks", rules.Saved), boost: r.Button("boost")}
	r.System("boost", func(s *rules.Step) {
		for _, p := range s.Players() {
			if cart := s.Driving(p); b.boost.Held(s, p) && b.burnt.Get(s, cart) < boostTicks {
				s.ScaleSpeed(cart, 1.5)
				s.ScaleAcceleration(cart, 2)
				b.burnt.Set(s, cart, b.burnt.Get(s, cart)+1)
			}
		}
	})
	b.Server = gametest.Start(t, gametest.Config{
		Game:   &game.Game{Rules: r, Systems: []game.System{{Name: "count", Run: func(r *game.Room) { b.ticks.Set(r, b.ticks.Get(r)+1) }}}},
		Worlds: []string{"../internal/headless/testdata/causeway.json", "../internal/headless/testdata/plateau.json"}, RoundTrip: 150 * time.Millisecond, CommitDelay: 400 * time.Millisecond,
	})
	b.driver = b.Join("ada")
	room, ada := b.driver.Where()
	if err := room.Seat(ada, room.Find("cart"), 0); err != nil {
		t.Fatal(err)
	}
	b.Tick(2 * gametest.Second)
	b.driver.LargestCorrection()
	b.driver.Steer(1, 0)
	b.driver.Hold(b.boost, true)
	return b
}

func (b *boosting) cart() (speed float32, burnt int32) {
	room, ada := b.driver.Where()
	cart, _ := room.SeatOf(ada)
	return room.Velocity(cart).Length(), b.burnt.Get(room, cart)
}

func TestABoostIsPredictedThroughADoorway(t *testing.T) {
	t.Parallel()
	b := startBoosting(t)
	start := b.driver.Room()
	b.Until("the crossing", func() bool { return b.driver.Room() != start && b.driver.Room() != "" })
	if speed, burnt := b.cart(); speed < 20 || burnt < boostTicks/2 || burnt > boostTicks-10 {
		t.Fatalf("it crosses at %v m/s, having burnt %d", speed, burnt)
	}
	b.Tick(gametest.Second + gametest.Second/2)
	if speed, burnt := b.cart(); speed > 20 || burnt != boostTicks {
		t.Errorf("it goes on at %v m/s, having burnt %d", speed, burnt)
	}
	if correction, stats := b.driver.LargestCorrection(), b.driver.Stats(); correction > 0.02 || stats.Arrivals != 1 || stats.Desyncs > 0 {
		t.Errorf("corrected by up to %v m, with %+v", correction, stats)
	}
}

func TestComponentsAndControlsSurviveAMoveAndARestart(t *testing.T) {
	t.Parallel()
	b := startBoosting(t)
	b.Tick(gametest.Second)
	_, before := b.cart()
	ticks := b.ticks.Get(b.Room("causeway:1"))
	b.Move("causeway:1")
	b.Tick(gametest.Second)
	_, moved := b.cart()
	if moved < before+gametest.Second-5 {
		t.Errorf("it had burnt %d, and a second after a move %d", before, moved)
	}
	b.Restart()
	b.Tick(gametest.Second)
	if _, restarted := b.cart(); restarted != moved {
		t.Errorf("it had burnt %d, and after a restart with nothing held %d", moved, restarted)
	}
	if got := b.ticks.Get(b.Room("causeway:1")); got < ticks+2*gametest.Second {
		t.Errorf("the room had counted %d ticks, and now %d", ticks, got)
	}
}
