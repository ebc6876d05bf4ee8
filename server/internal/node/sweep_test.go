package node

import (
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

func TestANodeSweepsOnlyWhatWasOldBeforeItsSettlingTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		layout, err := atlas.New(&assets.Region{ID: "test"})
		store, errOpen := journal.OpenMemory(t.Context())
		check(t, errors.Join(err, errOpen))
		// The database's clock is the real one.
		abort := func(id journal.OperationID) {
			_, err := store.Abort(t.Context(), id, "why")
			then, errThen := store.Condition(t.Context())
			for now := then; err == nil && now.Now.Sub(then.Now) < 2*time.Millisecond; {
				now, err = store.Condition(t.Context())
			}
			check(t, errors.Join(err, errThen))
		}
		abort("old")
		n, err := Start(t.Context(), Config{Atlas: layout, Journal: store, KeepReceipts: time.Nanosecond, Log: slog.New(slog.DiscardHandler)})
		check(t, err)
		synctest.Wait()
		abort("recent")
		for _, step := range []struct {
			wait     time.Duration
			receipts int
		}{{settleTime - time.Second, 2}, {5 * time.Second, 1}} {
			time.Sleep(step.wait)
			if report, err := store.Audit(t.Context()); err != nil || report.Receipts != step.receipts {
				t.Errorf("after %v more: got %+v, %v", step.wait, report, err)
			}
		}
		check(t, errors.Join(n.Stop(), store.Close()))
	})
}
