package room

import (
	"fmt"
	"log/slog"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// crowded returns a room with travelers before a doorway to another, which never answers.
func crowded(tb testing.TB, travelers int) (r *Room, crowd []ecs.Entity) {
	tb.Helper()
	world := &level.Level{Doorways: []level.Doorway{{ID: "arch", Width: 4, Height: 3, WalkThrough: true, To: level.Route{World: "w", Doorway: "arch"}}}}
	layout, err := atlas.New(&assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "w", Level: world, Instances: 2}}})
	if err != nil {
		tb.Fatal(err)
	}
	if r, err = New(Config{Site: pinned(tb, layout.Sites[0]), Journal: nowhere{}, Network: nowhere{}, Log: slog.New(slog.DiscardHandler)}); err != nil {
		tb.Fatal(err)
	}
	for i := range travelers {
		island, _, err := r.land([]journal.Thing{{Payload: sim.NewTraveler(fmt.Sprint(i), "Wren", physics.Vec3{Z: 3}, 0)}}, sim.Entry{})
		if err != nil {
			tb.Fatal(err)
		}
		crowd = append(crowd, island[0])
	}
	return r, crowd
}

// A party's record outlasts a restart, and may name a room that the region no longer has.
func TestARoomThatIsNoLongerServedIsRefused(t *testing.T) {
	r, crowd := crowded(t, 1)
	var refusal string
	r.travel(crowd[0], []journal.RoomID{"route:test:w:3"}, sim.Entry{Way: sim.Visiting}, func(reason string) { refusal = reason })
	if refusal != "there is no such room" || len(r.departures) > 0 {
		t.Errorf("the refusal is %q, and %d departures remain", refusal, len(r.departures))
	}
}

func TestTheManifestForgetsThoseWhoHaveGone(t *testing.T) {
	r, crowd := crowded(t, 3)
	for _, e := range crowd {
		if d := r.approach(e, 0); r.approach(e, 0) != d {
			t.Fatal("one approach has two departures")
		}
	}
	r.remove(crowd[1:])
	if r.advanceCrossings(); len(r.manifest) != 1 || len(r.departures) != 1 || r.departureOf(crowd[0], 0) != r.departures[0] {
		t.Errorf("%d departures remain, and the manifest is %v", len(r.departures), r.manifest)
	}
}

// BenchmarkApproach is what a tick spends on a crowd that is walking up to one doorway.
func BenchmarkApproach(b *testing.B) {
	for _, travelers := range []int{100, 1000} {
		b.Run(fmt.Sprint(travelers), func(b *testing.B) {
			r, crowd := crowded(b, travelers)
			for b.Loop() {
				for i, e := range crowd {
					if r.approach(e, 0); i%outlookTicks == 0 {
						r.opening(r.players[i], 0)
					}
				}
			}
		})
	}
}
