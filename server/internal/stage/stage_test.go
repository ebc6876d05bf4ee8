package stage_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/stage"
)

type log []string

func (l *log) Commit(op journal.Operation)            { *l = append(*l, "commit "+string(op.ID)) }
func (l *log) Abort(id journal.OperationID, _ string) { *l = append(*l, "abort "+string(id)) }

func (l *log) settle(r journal.Receipt) {
	*l = append(*l, map[bool]string{true: "activate ", false: "discard "}[r.Committed]+string(r.ID))
}

func (l *log) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(*l, want) {
		t.Fatalf("got %q, want %q", *l, want)
	}
	*l = nil
}

var errLink = errors.New("the link is down")

func tick(s *stage.Stage, n int) {
	for range n {
		s.Tick()
	}
}

func TestAChangeIsActivatedOnceAndOnlyByItsReceipt(t *testing.T) {
	var l log
	s := stage.New(&l, nil)
	s.Commit(journal.Operation{ID: "x"}, l.settle)
	tick(s, 100)
	l.expect(t, "commit x")

	for range 2 {
		s.Resolve("x", journal.Receipt{ID: "x", Committed: true}, nil)
	}
	l.expect(t, "activate x")
	if !s.Idle() {
		t.Error("the stage still holds the change")
	}
}

func TestAnUnknownOutcomeIsRetriedAndInTheEndAborted(t *testing.T) {
	var l log
	s := stage.New(&l, nil)
	s.Commit(journal.Operation{ID: "x"}, l.settle)
	s.Resolve("x", journal.Receipt{}, errLink)
	tick(s, stage.PatienceTicks)
	l.expect(t, "commit x", "commit x")

	for range 2 {
		s.Resolve("x", journal.Receipt{}, errLink)
		tick(s, 30)
		l.expect(t, "abort x")
	}

	// The first attempt had got through after all.
	s.Resolve("x", journal.Receipt{ID: "x", Committed: true}, nil)
	l.expect(t, "activate x")
}

func TestOneReceiptSettlesACommitAndItsAbort(t *testing.T) {
	var l log
	s := stage.New(&l, nil)
	s.Commit(journal.Operation{ID: "x"}, l.settle)
	s.Commit(journal.Operation{ID: "y"}, l.settle)
	s.Abort("x", "too slow", l.settle)
	s.Resolve("x", journal.Receipt{ID: "x"}, nil)
	l.expect(t, "commit x", "commit y", "abort x", "discard x", "discard x")
	if s.Idle() {
		t.Error("the other change was dropped")
	}
}
