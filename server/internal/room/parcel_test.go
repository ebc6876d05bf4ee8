package room

import (
	"bytes"
	"log/slog"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// nowhere is a network and a journal that lose everything.
type nowhere struct{ Journal }

func (nowhere) Send(journal.RoomID, []byte)     {}
func (nowhere) Announce([]byte)                 {}
func (nowhere) Session(SessionID) *host.Session { return nil }
func (nowhere) Save(*journal.Checkpoint)        {}

// FuzzParcel takes a parcel as far as another room's goes: decoded, landed and stepped.
func FuzzParcel(f *testing.F) {
	world, err := assets.LoadWorld("../../../examples/court.json")
	if err != nil {
		f.Fatal(err)
	}
	layout, err := atlas.New(&assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "court", Level: world, Instances: 2, PlayerCap: 8}}})
	if err != nil {
		f.Fatal(err)
	}
	start := func(t testing.TB, site int) *Room {
		r, err := New(Config{Site: pinned(t, layout.Sites[site]), Journal: nowhere{}, Network: nowhere{}, Log: slog.New(slog.DiscardHandler)})
		if err != nil {
			t.Fatal(err)
		}
		return r
	}

	source := start(f, 0)
	driver, _, err := source.land([]journal.Thing{{Payload: sim.NewTraveler("wren", "Wren", physics.Vec3{X: 1.5}, 0)}}, sim.Entry{})
	if err != nil {
		f.Fatal(err)
	}
	source.state.SetInput(driver[0], sim.Input{Buttons: sim.Interact})
	source.state.Step()
	source.state.Give(source.state.ByKey("lantern@route:test:court:1"), driver[0])
	for way := range sim.OnSafeGround + 1 {
		entry := sim.Entry{Way: way, Doorway: "arch"}
		f.Add(source.pack(source.state.Island(source.state.ByKey("cart@route:test:court:1")), entry).encode())
		f.Add(source.pack(source.state.Island(driver[0]), entry).encode())
	}

	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := decodeParcel(data)
		if err != nil {
			return
		}
		if again, err := decodeParcel(p.encode()); err != nil || !bytes.Equal(again.encode(), p.encode()) {
			t.Fatalf("%+v became %+v: %v", p, again, err)
		}
		r := start(t, 1)
		before := r.state.World.Len()
		if _, err := r.unpack(p, ""); err != nil && (r.state.World.Len() != before || len(r.players) > 0) {
			t.Fatalf("the room has changed, though the parcel was refused: %v", err)
		}
		r.state.Step()
		r.broadcaster.Broadcast()
	})
}
