package journal

import "github.com/wayfare/wayfare/journal/internal/database"

// Receipt is the final result of an operation, returned to every retry.
type Receipt struct {
	ID        OperationID
	Committed bool
	Reason    string // why it was aborted; empty if it was committed
}

func (r Receipt) insert(effects []byte) database.Statement {
	return database.Exec(`INSERT INTO receipts (id, committed, reason, effects, stored_ms) VALUES ($1, $2, $3, $4, {now})`,
		string(r.ID), r.Committed, r.Reason, effects)
}

// findReceipt looks id up after running first, in the same round trip.
func (s *Store) findReceipt(tx database.Tx, id OperationID, first ...database.Statement) (receipt Receipt, found bool, err error) {
	receipt.ID = id
	err = tx.Run(append(first, database.Query(`SELECT committed, reason FROM receipts WHERE id = $1`, string(id)).
		Into(&found, &receipt.Committed, &receipt.Reason))...)
	if err == nil && !found {
		receipt.Reason, found = s.unstored[id]
	}
	return receipt, found, err
}

// maxUnstoredReceipts bounds the memory that a full disk can cost.
const maxUnstoredReceipts = 1 << 16

// unstoredReceipts holds the reasons of refusals that a full disk had no room
// for, so that players hear "no" instead of waiting for space.
//
// They are as final as stored ones, but only in the embedded journal: no other
// process can commit while this one lives, and the next Open retires every
// fence. It is used only inside write transactions, which there take turns.
type unstoredReceipts map[OperationID]string

func (u unstoredReceipts) keep(r Receipt) bool {
	if u == nil || len(u) >= maxUnstoredReceipts {
		return false
	}
	u[r.ID] = r.Reason
	return true
}
