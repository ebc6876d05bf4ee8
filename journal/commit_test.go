package journal_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func crates(n int, payload []byte) (moves []Move) {
	for i := range n {
		moves = append(moves, Move{Thing: Thing{Key(fmt.Sprint("crate", i)), Object, 0, payload}, To: inA})
	}
	return moves
}

func TestARetryGetsItsReceiptAfterTheWriterIsRetired(t *testing.T) {
	onBoth(t, func(f *fixture) {
		op := f.op(Move{Thing: cart(0), From: inA, To: inB})
		first := f.commit(op)
		f.holds(&f.b, cart(1))
		f.equal(f.commit(op), first)
		aborted, err := f.store.Abort(f.Context(), op.ID, "too late")
		f.is(err, nil)
		f.equal(aborted, first)
		f.move(crates(MaxMoves, nil)...)
	})
}

func TestARefusalIsFinalAndChangesNoRow(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		with := func(moves ...Move) func(*Operation) {
			return func(op *Operation) { op.Moves = append(op.Moves, moves...) }
		}
		for reason, spoil := range map[string]func(*Operation){
			"at epoch 1, not 7":       func(op *Operation) { op.Fences[0].Epoch = 7 },
			`no fence for room "b"`:   func(op *Operation) { op.Fences = op.Fences[1:] },
			`no fence for room "a"`:   func(op *Operation) { op.Fences = op.Fences[:1] },
			"0 fences":                func(op *Operation) { op.Fences = nil },
			"moves no traveler":       func(op *Operation) { op.Credential = &Credential{Traveler: "bo"} },
			"at version 1, not 0":     with(Move{Thing: lamp(0), To: inA}),
			"at version 0, not 3":     with(Move{Thing: cart(3), From: inA, To: inB}),
			`belongs to traveler`:     with(Move{Thing: lamp(1), From: inA, To: inB}),
			`no traveler "bo"`:        with(Move{Thing: lamp(1), From: withAnn, To: Owner{Holder: "bo"}}),
			"of kind item":            with(Move{Thing: Thing{"lamp", Object, 1, nil}, From: inA, To: inB}),
			"only an item":            with(Move{Thing: cart(0), To: withAnn}),
			"only a traveler":         with(Move{Thing: cart(0), To: inA, Dormant: true}),
			"either a room or":        with(Move{Thing: cart(0), To: Owner{"a", "ann"}}),
			"twice":                   with(Move{Thing: ann(1), From: inA, To: inA}),
			"without NUL":             with(Move{Thing: Thing{Key: "\x00\xff", Kind: Item}, To: inA}),
			"kind 9":                  with(Move{Thing: Thing{Key: "x", Kind: 9}, To: inA}),
			"the limit is 512":        with(Move{Thing: Thing{Key: Key(strings.Repeat("k", 9000)), Kind: Item}, To: inA}),
			"4097 moves":              with(crates(MaxMoves, nil)...),
			"payload has 1048577":     with(crates(1, make([]byte, MaxPayloadBytes+1))...),
			"payloads have 16777219 ": with(crates(16, make([]byte, MaxPayloadBytes))...),
		} {
			good := f.op(Move{Thing: ann(1), From: inA, To: inB})
			bad := Operation{ID: good.ID, Fences: []Fence{f.b, f.a}, Moves: good.Moves}
			spoil(&bad)
			receipt := f.commit(bad)
			f.refused(receipt, reason)
			f.equal(f.commit(good), receipt)
		}
		f.refused(f.commit(Operation{}), "operation id")
		receipt, err := f.store.Abort(f.Context(), "any", "\x00\xff"+strings.Repeat("é", MaxReasonBytes))
		f.is(err, nil)
		f.equal(f.commit(Operation{ID: "any"}), receipt)
		f.holds(&f.a, ann(1), lamp(1))
	})
}

// race runs calls at once, and returns their receipts.
func (f *fixture) race(calls ...func() (Receipt, error)) []Receipt {
	f.Helper()
	receipts, errs := make([]Receipt, len(calls)), make([]error, len(calls))
	var group sync.WaitGroup
	for i, call := range calls {
		group.Go(func() { receipts[i], errs[i] = call() })
	}
	group.Wait()
	for _, err := range errs {
		f.is(err, nil)
	}
	return receipts
}

func (f *fixture) committing(op Operation) func() (Receipt, error) {
	return func() (Receipt, error) { return f.store.Commit(f.Context(), op) }
}

func TestCommitAndAbortAgree(t *testing.T) {
	onBoth(t, func(f *fixture) {
		var version int64
		for range 50 {
			op := f.op(Move{Thing: cart(version), From: inA, To: inA})
			got := f.race(func() (Receipt, error) { return f.store.Abort(f.Context(), op.ID, "slow") }, f.committing(op), f.committing(op))
			f.equal(got[1:], []Receipt{got[0], got[0]})
			if got[0].Committed {
				version++
			}
		}
		f.move(Move{Thing: cart(version), From: inA, To: inA})
	})
}

func TestTwoRoomsCreatingTheSameKeysHaveOneWinner(t *testing.T) {
	onBoth(t, func(f *fixture) {
		for i := range 30 {
			x, y := Thing{Key: Key(fmt.Sprint("x", i)), Kind: Item}, Thing{Key: Key(fmt.Sprint("y", i)), Kind: Item}
			a, b := f.op(Move{Thing: x, To: inA}, Move{Thing: y, To: inA}), f.op(Move{Thing: y, To: inB}, Move{Thing: x, To: inB})
			a.Fences, b.Fences = []Fence{f.a}, []Fence{f.b}
			got := f.race(f.committing(a), f.committing(b))
			f.equal(got[0].Committed, !got[1].Committed)
		}
		f.sound()
	})
}

func TestOppositeCrossingsBesideAnAudit(t *testing.T) {
	onBoth(t, func(f *fixture) {
		auditor := f.open(Config{URL: f.config.URL, Dir: f.config.Dir, Shared: true})
		here, there := inA, inB
		for version := range int64(50) {
			out, back := f.op(Move{Thing: cart(version), From: here, To: there}), f.op(Move{Thing: ann(version), From: there, To: here})
			back.Fences = []Fence{f.a, f.b}
			for _, receipt := range f.race(f.committing(out), f.committing(back), func() (Receipt, error) {
				report, err := auditor.Audit(f.Context())
				return Receipt{Committed: report.Problems == nil, Reason: fmt.Sprint(report.Problems)}, err
			}) {
				if !receipt.Committed {
					f.Fatal(receipt.Reason)
				}
			}
			here, there = there, here
		}
	})
}

func TestTwoClaimsOnOneVersionHaveOneWinner(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.move(Move{Thing: cart(0), To: inA})
		for version := int64(1); version <= 50; version++ {
			claim := Move{Thing: cart(version), From: inA, To: inA}
			got := f.race(f.committing(f.op(claim)), f.committing(f.op(claim)))
			f.equal(got[0].Committed, !got[1].Committed)
		}
	})
}
