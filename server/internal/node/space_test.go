package node

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

func TestRoomsThatAreOnlyStartingDoNotMakeTheRegionBusy(t *testing.T) {
	const rooms = 8
	world, err := assets.LoadWorld("../../../examples/court.json")
	check(t, err)
	layout, err := atlas.New(&assets.Region{ID: "test", Worlds: []assets.RegionWorld{{ID: "court", Level: world, Instances: rooms, PlayerCap: 4}}})
	check(t, err)
	synctest.Test(t, func(t *testing.T) {
		store, err := journal.OpenMemory(t.Context())
		check(t, err)
		n, err := Start(t.Context(), Config{Atlas: layout, Journal: store, MaxActiveRooms: 2, Log: slog.New(slog.DiscardHandler)})
		check(t, err)
		var asks sync.WaitGroup
		for i := range rooms {
			asks.Go(func() {
				if _, err := n.Ask(t.Context(), journal.RoomID(fmt.Sprint("route:test:court:", i+1)), nil); err != nil {
					t.Error(err)
				}
			})
		}
		if asks.Wait(); len(*n.audience.Load()) > 2 {
			t.Errorf("%d rooms are running", len(*n.audience.Load()))
		}
		check(t, errors.Join(n.Stop(), store.Close()))
	})
}
