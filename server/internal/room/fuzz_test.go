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

// courtOpener returns what opens a court with one traveler in it.
func courtOpener(f *testing.F) func(testing.TB) *Room {
	world, err := assets.LoadWorld("../../../examples/court.json")
	if err != nil {
		f.Fatal(err)
	}
	layout, err := atlas.New(&assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "court", Level: world, Instances: 2, PlayerCap: 8}}})
	if err != nil {
		f.Fatal(err)
	}
	site := pinned(f, layout.Sites[0])
	return func(t testing.TB) *Room {
		r, err := New(Config{Site: site, Journal: uncommitted{}, Network: nowhere{}, Log: slog.New(slog.DiscardHandler), KeepAbsent: true})
		if err == nil {
			_, _, err = r.land([]journal.Thing{{Payload: sim.NewTraveler("wren", "Wren", physics.Vec3{X: 1.5}, 0)}}, sim.Entry{})
		}
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
}

// uncommitted is a journal that never answers.
type uncommitted struct{ nowhere }

func (uncommitted) Commit(journal.Operation)          {}
func (uncommitted) Abort(journal.OperationID, string) {}
func (uncommitted) Find(journal.Key)                  {}

// FuzzParting takes up what a room's last owner left, and plays on.
func FuzzParting(f *testing.F) {
	open := courtOpener(f)
	source := open(f)
	f.Add(source.Parting())
	wren := source.state.ByKey("wren")
	source.orders = append(source.orders, order{host.Command{Verb: host.ChooseWorld, Subject: "court"}, source.playerOf(wren)})
	source.errands = append(source.errands, errand{traveler: wren, thing: source.state.ByKey("lantern@route:test:court:1")})
	source.departures = append(source.departures, source.departureBy(wren, 0, sim.ByDoorway))
	f.Add(source.Parting())
	f.Fuzz(func(t *testing.T, parting []byte) {
		r := open(t)
		if r.carryOn(parting) != nil {
			return
		}
		if err := open(t).carryOn(r.Parting()); err != nil {
			t.Errorf("it cannot be handed on again: %v", err)
		}
		r.Stay()
		r.Tick()
	})
}

func FuzzMemory(f *testing.F) {
	open := courtOpener(f)
	source := open(f)
	source.games.presence.add(&Visit{Key: "wren", Name: "Wren"})
	source.games.shelved = []memory{{"script", []byte("state")}}
	f.Add(source.appendMemory(nil))
	f.Add([]byte("\x01\x0d\x01\x00\x0a\x06game:a\x01\x01\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, next := open(t), open(t)
		if r.restoreMemory(data) != nil {
			return
		}
		first := r.appendMemory(nil)
		if err := next.restoreMemory(first); err != nil || !bytes.Equal(next.appendMemory(nil), first) {
			t.Errorf("it was saved as %q, and then as %q, %v", first, next.appendMemory(nil), err)
		}
	})
}

func FuzzRequestAndAnswer(f *testing.F) {
	f.Add((&Request{Verb: Admit, Traveler: "wren", Name: "Wren", Things: []journal.Thing{{Key: "wren", Payload: []byte("p")}}}).Encode())
	f.Add(Answer{Outcome: Refused, Reason: "No.", Taken: 3}.encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if q, err := decodeRequest(data); err == nil {
			if again, err := decodeRequest(q.Encode()); err != nil || !bytes.Equal(again.Encode(), q.Encode()) {
				t.Errorf("%+v became %+v, %v", q, again, err)
			}
		}
		if a, err := DecodeAnswer(data); err == nil {
			if again, err := DecodeAnswer(a.encode()); err != nil || again != a {
				t.Errorf("%+v became %+v, %v", a, again, err)
			}
		}
	})
}
