package journal_test

import (
	"testing"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

func flask(version, before, after int64) Move {
	move := Move{Thing: Thing{"flask", Item, version, []byte("flask")}, From: withAnn, To: withAnn, Recount: Recount{"oil", before, after}}
	if after == 0 {
		move.To, move.Destroyed = inA, true
	}
	return move
}

func (f *fixture) supplying(oil int64, moves ...Move) Receipt {
	f.Helper()
	op := f.op(moves...)
	op.Supply = Supply{"oil": oil}
	return f.commit(op)
}

func TestWhatIsDestroyedNeverComesBack(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		f.move(Move{Thing: lamp(1), From: withAnn, To: inA, Destroyed: true}, Move{Thing: crate(), To: inA, Home: "a", Destroyed: true})
		f.save(f.a, ann(1), lamp(1), crate()) // It was captured before the commit.
		f.equal(f.holds(&f.a, ann(1)).Away, []Key{"crate", "lamp"})
		f.refused(f.commit(f.op(Move{Thing: lamp(2), From: inA, To: withAnn})), "has been destroyed")
		f.refused(f.commit(f.op(Move{Thing: crate(), To: inB})), "has been destroyed")
		f.refused(f.commit(f.op(Move{Thing: ann(1), From: inA, To: inA, Destroyed: true})), "is no traveler")
		_, err := f.store.Find(f.Context(), "lamp")
		f.is(err, ErrDestroyed)
		f.sound()
		f.equal(f.audit().Items+f.audit().Objects, 0)

		f.exec(`UPDATE things SET dormant = NOT dormant WHERE key = 'lamp'`)
		f.equal(f.audit().Problems, []Problem{{"lamp", Revived, `operation "op2" destroyed it, but its row is in play`}})
	})
}

func TestStacksBalance(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		f.refused(f.supplying(4, flask(0, 0, 5)), `"oil" are out by 1`)
		f.equal(f.supplying(5, flask(0, 0, 5)).Err(), nil)
		f.refused(f.supplying(-1, flask(1, 9, 8)), `"flask" is 5 of "oil", not 9`)
		f.refused(f.commit(f.op(Move{Thing: flask(1, 5, 0).Thing, From: withAnn, To: inA, Destroyed: true})), `"flask" is 5 of "oil"`)
		f.refused(f.supplying(-5, Move{Thing: flask(1, 5, 0).Thing, From: withAnn, To: inA, Recount: Recount{"oil", 5, 0}}), "0 once it is destroyed")
		// The lamp was authored with 3, and is counted from here on.
		f.move(flask(1, 5, 0), Move{Thing: lamp(1), From: withAnn, To: withAnn, Recount: Recount{"oil", 3, 8}})
		f.holds(&f.a, ann(1), lamp(2))
		f.sound()

		f.exec(`UPDATE stacks SET count = 9`)
		f.equal(f.audit().Problems, []Problem{{"oil", Unbalanced, "its stacks hold 9, but receipts account for 8"}})
		f.exec(`UPDATE stacks SET count = 8, key = 'flask'`)
		f.equal(f.audit().Problems, []Problem{{"flask", Unbalanced, "it has a count of 8, but is not an item that exists"}})
	})
}
