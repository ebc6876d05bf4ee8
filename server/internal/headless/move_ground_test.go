package headless

import (
	"testing"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

func TestGroundworkIsUsedUnlessTheGroundHasChangedSince(t *testing.T) {
	t.Parallel()
	onBothJournals(t, func(t *testing.T, store *journal.Store) {
		r := openQuarry(t, Config{Journal: store})
		h := r.rooms[0]
		dig := func(x float32) { r.reshape(crater(x, 0)); r.run(5) }
		start := func(groundwork *room.Groundwork) {
			claim, err := store.Succeed(t.Context(), h.fence, nodeID)
			if err != nil || r.open(h, claim, nil, groundwork) != nil {
				t.Fatalf("the room does not start: %v", err)
			}
		}
		dig(5)
		records, err := store.Records(t.Context(), h.site.ID)
		if err != nil {
			t.Fatal(err)
		}
		prepare := func() *room.Groundwork {
			groundwork, err := room.Prepare(h.site, h.Forecast(), records, &r.network)
			if err != nil {
				t.Fatal(err)
			}
			return groundwork
		}
		fresh, stale := prepare(), prepare()
		start(fresh)
		built := r.ground(0)
		if start(fresh); r.ground(0) != built || heightOf(built, 5, 0) != -1 {
			t.Error("the ground was built again, or lacks its crater")
		}
		dig(15)
		if start(stale); heightOf(r.ground(0), 15, 0) != -1 {
			t.Error("the later crater is lost")
		}
	})
}
