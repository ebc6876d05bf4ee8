package stage

import (
	"testing"

	"github.com/wayfare/wayfare/journal"
)

type sentOperations []journal.OperationID

func (s *sentOperations) Commit(op journal.Operation)            { *s = append(*s, op.ID) }
func (s *sentOperations) Abort(id journal.OperationID, _ string) { *s = append(*s, id) }

func TestWithTheJournalAwayARoomsOwnChangeIsRefusedUnsent(t *testing.T) {
	var sent sentOperations
	var receipts []journal.Receipt
	s := New(&sent, nil)
	s.Away = func() bool { return true }
	for id, fences := range map[journal.OperationID]int{"pickup": 1, "crossing": 2} {
		s.Commit(journal.Operation{ID: id, Fences: make([]journal.Fence, fences)}, func(r journal.Receipt) { receipts = append(receipts, r) })
	}
	if len(receipts) > 0 {
		t.Fatal("a change was settled before its Commit had returned")
	}
	s.Tick()
	if len(sent) != 1 || sent[0] != "crossing" || len(receipts) != 1 || receipts[0] != (journal.Receipt{ID: "pickup", Reason: "the journal does not answer"}) {
		t.Errorf("%v were sent, and the receipts are %v", sent, receipts)
	}
}
