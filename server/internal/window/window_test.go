package window

import (
	"log/slog"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// room has one traveler, and keeps what it sends.
type room struct {
	*Windows
	state *sim.State
	sent  [][]byte
}

func newRoom(t testing.TB, name string, epoch int64) *room {
	t.Helper()
	world := &level.Level{Doorways: []level.Doorway{{ID: "arch"}}}
	blueprint, err := sim.NewBlueprint(world)
	if err != nil {
		t.Fatal(err)
	}
	r, place := &room{state: sim.NewState(blueprint, name, 0)}, host.Place{Room: name}
	if _, _, err := r.state.Land([][]byte{sim.NewTraveler("ada", "Ada", physics.Vec3{}, 0)}, sim.Entry{}); err != nil {
		t.Fatal(err)
	}
	r.Windows = New(Config{
		Place: place, Epoch: epoch, Level: world, Broadcaster: host.NewBroadcaster(place, r.state, slog.New(slog.DiscardHandler)),
		Send: func(_ journal.RoomID, message []byte) { r.sent = append(r.sent, message) },
	})
	return r
}

// run returns what the room sends in some ticks.
func (r *room) run(ticks int) [][]byte {
	r.sent = nil
	for range ticks {
		r.state.Step()
		r.Broadcaster.Broadcast()
		r.Tick(r.state.Tick)
	}
	return r.sent
}

func (r *room) hear(t testing.TB, messages ...[]byte) {
	t.Helper()
	for _, message := range messages {
		if err := r.Deliver(message); err != nil || !Owns(message) {
			t.Fatalf("%x: %v", message, err)
		}
	}
}

func TestOneRequestGivesFifteenGlimpsesASecondForTwoSeconds(t *testing.T) {
	a, b := newRoom(t, "a", 1), newRoom(t, "b", 1)
	a.Look("b", "arch")
	b.hear(t, a.run(1)...)
	if glimpses := len(b.run(3 * physics.TickRate)); glimpses != 30 || b.Watched() {
		t.Errorf("%d glimpses; still watched: %v", glimpses, b.Watched())
	}
}

func TestALostDescriptionIsAskedForAgain(t *testing.T) {
	a, b := newRoom(t, "a", 1), newRoom(t, "b", 1)
	a.Look("b", "arch")
	b.hear(t, a.run(1)...)
	a.hear(t, b.run(8)[1])
	a.run(repeatTicks / 2)
	relay := a.Look("b", "arch")
	if !relay.Lacking() {
		t.Fatal("the second glimpse describes its things again")
	}
	b.hear(t, a.run(repeatTicks)...)
	if a.hear(t, b.run(4)...); relay.Lacking() {
		t.Error("the description never came")
	}
}

func TestOnlyARoomsNewestOwnerIsShown(t *testing.T) {
	a, old, successor := newRoom(t, "a", 1), newRoom(t, "b", 1), newRoom(t, "b", 2)
	a.Look("b", "arch")
	request := a.run(1)
	old.hear(t, request...)
	successor.hear(t, request...)

	a.hear(t, old.run(40)...)
	first := a.Look("b", "arch")
	a.hear(t, successor.run(4)...)
	second := a.Look("b", "arch")
	if a.hear(t, old.run(4)...); first == second || a.Look("b", "arch") != second {
		t.Error("the relay did not follow the epoch")
	}
}

func FuzzDeliver(f *testing.F) {
	a, b := newRoom(f, "a", 1), newRoom(f, "b", 1)
	a.Look("b", "arch")
	request := a.run(1)[0]
	b.hear(f, request)
	f.Add(request)
	f.Add(b.run(4)[0])
	f.Fuzz(func(t *testing.T, message []byte) {
		a := newRoom(t, "a", 1)
		a.Look("b", "arch")
		_ = a.Deliver(message) // Any error will do.
		if a.run(watchedTicks + 1); a.Watched() || a.Look("b", "arch") != nil {
			t.Error("one message has had a lasting effect")
		}
	})
}
