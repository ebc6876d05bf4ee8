package journal_test

import (
	"strconv"
	"testing"

	"github.com/wayfare/wayfare/internal/testdb"
	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func TestALinkCutAroundCommitIsSettledOnce(t *testing.T) {
	for _, delivered := range []bool{false, true} {
		t.Run("delivered="+strconv.FormatBool(delivered), func(t *testing.T) {
			link := testdb.NewRelay(t, testdb.URL(t))
			f := newFixture(t, Config{URL: link.URL})
			f.move(Move{Thing: cart(0), To: inA})
			f.move(Move{Thing: cart(1), From: inA, To: inA}) // so that no statement is left to describe
			op := f.op(Move{Thing: cart(2), From: inA, To: inB})
			link.Arm(testdb.Cut{Deliver: delivered})
			if receipt, err := f.store.Commit(t.Context(), op); err == nil {
				t.Fatalf("got %+v over a cut link", receipt)
			}
			settled, err := f.store.Abort(t.Context(), op.ID, "link lost")
			f.is(err, nil)
			f.equal(settled.Committed, delivered)
			f.equal(f.commit(op), settled)
			if delivered {
				f.holds(&f.b, cart(3))
			} else {
				f.holds(&f.a, cart(2))
			}
			f.sound()
		})
	}
}

func TestAFullDiskRefusesAndLosesNothing(t *testing.T) {
	f := newFixture(t, Config{Dir: t.TempDir()})
	f.welcome()
	f.exec(`PRAGMA max_page_count = 1`) // stops at the present size
	var last Operation
	const enoughToFillTheReceiptsPage = 200
	for range enoughToFillTheReceiptsPage {
		last = f.op(append(crates(1, make([]byte, 1<<16)), Move{Thing: ann(1), From: inA, To: inB})...)
		f.refused(f.commit(last), "disk is full")
	}
	if stored := f.audit().Receipts; stored == 1 || stored > enoughToFillTheReceiptsPage {
		t.Fatalf("%d receipts: some refusals should be stored and some not", stored)
	}
	f.is(f.store.Save(t.Context(), f.a, Checkpoint{Things: []Thing{last.Moves[0].Thing}}), ErrFull)
	f.exec(`PRAGMA max_page_count = 100000`)
	f.refused(f.commit(last), "disk is full")

	f.is(f.store.Close(), nil)
	f.store = f.open(f.config)
	f.refused(f.commit(last), "not running")
	f.holds(&f.a, ann(1), lamp(1))
	f.sound()
}
