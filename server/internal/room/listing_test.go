package room

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

func TestAHugeRegionIsListedOnceInSmallPages(t *testing.T) {
	long, region := strings.Repeat("é", 40_000), &assets.Region{ID: "test"}
	for i := range 1000 {
		world := &level.Level{Requires: level.Condition{Keepsake: "key", Refusal: "a" + long[:1000]}}
		region.Worlds = append(region.Worlds, assets.RegionWorld{ID: fmt.Sprint("w", i), Name: long, Level: world, Instances: 10})
	}
	layout, err := atlas.New(region)
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(Config{Site: pinned(t, layout.Sites[4321]), Journal: nowhere{}, Network: nowhere{}, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := r.land([]journal.Thing{{Payload: sim.NewTraveler("wren", "Wren", physics.Vec3{}, 0)}}, sim.Entry{}); err != nil {
		t.Fatal(err)
	}
	for rooms, want := range map[bool]struct{ count, here int }{false: {1000, 44}, true: {10_000, 433}} {
		p, seen := r.players[0], map[string]bool{}
		p.browsing = browsing{rooms: rooms}
		first := r.listing(p)
		for p.browsing.page = 1; p.browsing.page <= int(first.Pages); p.browsing.page++ {
			size := 0
			for _, d := range r.listing(p).Destinations {
				if size += len(d.ID + d.Title + d.Lock); seen[d.ID] || size > 10_000 || !utf8.ValidString(d.Lock) {
					t.Fatalf("%s is repeated or spoilt, or its page has %d bytes", d.ID, size)
				}
				seen[d.ID] = true
			}
		}
		if len(seen) != want.count || int(first.Page) != want.here {
			t.Errorf("%d are listed, from page %d; want %+v", len(seen), first.Page, want)
		}
	}
}
