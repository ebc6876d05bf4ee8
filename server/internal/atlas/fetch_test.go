package atlas

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
)

func TestOnlySoManyFetchesReachTheJournalAndNoneDelaysARunningRelease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, err := New(&assets.Region{ID: "west", Worlds: []assets.RegionWorld{{ID: "court", Level: &level.Level{ID: "court"}, Instances: 1}}})
		if err != nil {
			t.Fatal(err)
		}
		if a.store, err = journal.OpenMemory(t.Context()); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = a.store.Close() }()
		unknown := level.Hash(nil)
		for range 2 * maxFetches {
			if _, err := a.Fetch(t.Context(), unknown); !errors.Is(err, journal.ErrUnknown) {
				t.Fatalf("an unknown release gives %v", err)
			}
		}
		a.fetches.TryAcquire(maxFetches)
		if _, err := a.Fetch(t.Context(), unknown); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("one fetch too many gives %v", err)
		}
		if _, err := a.Fetch(t.Context(), a.Sites[0].Runs().Hash); err != nil {
			t.Errorf("the release that the room runs gives %v", err)
		}
	})
}
