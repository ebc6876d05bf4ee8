package journal_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

// sweep removes all that it may, however new.
func (f *fixture) sweep() Swept {
	f.Helper()
	swept, err := f.store.Sweep(f.Context(), time.Now().Add(time.Hour))
	f.is(err, nil)
	return swept
}

func TestASweepTakesOnlyOldReceiptsAndTheAuditStillAddsUp(t *testing.T) {
	onBoth(t, func(f *fixture) {
		f.welcome()
		f.equal(f.supplying(5, flask(0, 0, 5)).Err(), nil)
		f.exec(`UPDATE receipts SET stored_ms = stored_ms - 60000`)
		recent := f.op(flask(1, 5, 3))
		recent.Supply = Supply{"oil": -2}
		f.equal(f.commit(recent).Err(), nil)

		swept, err := f.store.Sweep(f.Context(), time.Now().Add(-30*time.Second))
		f.is(err, nil)
		f.equal(swept, Swept{Receipts: 2})
		f.equal(f.commit(recent).Err(), nil)
		f.sound()
		f.equal(f.sweep(), Swept{Receipts: 1})
		f.sound()

		f.exec(`UPDATE stacks SET count = 4`)
		f.equal(f.audit().Problems, []Problem{{"oil", Unbalanced, "its stacks hold 4, but receipts account for 3"}})
	})
}

func TestATombstoneStaysWhileAnythingCouldBringItsThingBack(t *testing.T) {
	onBoth(t, func(f *fixture) {
		ball := Thing{Key: "ball", Kind: Object}
		f.save(f.a, ball)
		f.move(Move{Thing: ball, To: inB, Home: "a", Destroyed: true, Spawned: true}, Move{Thing: crate(), To: inA, Home: "a", Destroyed: true})
		f.equal(f.sweep(), Swept{Receipts: 1})
		f.holds(&f.a)

		f.save(f.a)
		swept, err := f.store.Sweep(f.Context(), time.Now().Add(-time.Minute))
		f.is(err, nil)
		f.equal(swept, Swept{})
		f.equal(f.sweep(), Swept{Tombstones: 1})
		f.equal(f.holds(&f.a).Away, []Key{"crate"})
		f.sound()
	})
}

func TestASteadyLoadGivesASteadySize(t *testing.T) {
	f := newFixture(t, Config{Dir: t.TempDir()})
	var sizes []int64
	for round := range 4 {
		for i := range 300 {
			f.move(Move{Thing: Thing{Key: Key(fmt.Sprint("ball~", round, ".", i)), Kind: Object}, To: inA, Home: "a", Destroyed: true, Spawned: true})
		}
		f.equal(f.sweep(), Swept{Receipts: 300, Tombstones: 300})
		f.is(f.store.Close(), nil) // That empties the log into the file.
		info, err := os.Stat(filepath.Join(f.config.Dir, "journal.db"))
		f.is(err, nil)
		sizes, f.store = append(sizes, info.Size()), f.open(f.config)
		f.a, f.b = f.acquire("a").Fence, f.acquire("b").Fence
	}
	if sizes[3] > sizes[0]+sizes[0]/20 {
		t.Errorf("the file had %v bytes", sizes)
	}
}
