// Package scribe carries a room's writes to the journal and their answers back.
// When and where a write is performed is up to its user.
package scribe

import (
	"context"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Queue is a [room.Journal] that hands each write to a function.
type Queue func(Write)

// Save queues a checkpoint.
func (q Queue) Save(checkpoint *journal.Checkpoint) { q(Write{checkpoint: checkpoint}) }

// Commit queues an operation.
func (q Queue) Commit(op journal.Operation) { q(Write{op: op}) }

// Abort queues an attempt to abort an operation.
func (q Queue) Abort(id journal.OperationID, reason string) {
	q(Write{op: journal.Operation{ID: id}, abort: true, reason: reason})
}

// Find queues a reading of a thing's row.
func (q Queue) Find(key journal.Key) { q(Write{find: key}) }

// ReadAccounts queues a reading of accounts.
func (q Queue) ReadAccounts(names []journal.AccountName) { q(Write{names: names}) }

// ReadStore queues a reading of the shared store.
func (q Queue) ReadStore(read room.StoreReader) { q(Write{read: read}) }

// Write is one save, commit, abort or reading and, once performed, its outcome.
type Write struct {
	checkpoint *journal.Checkpoint
	op         journal.Operation
	abort      bool
	reason     string
	find       journal.Key
	names      []journal.AccountName
	read       room.StoreReader

	row      journal.Row
	accounts []journal.Account
	entries  []journal.Entry
	receipt  journal.Receipt
	// Err is the journal's error, which leaves the outcome unknown.
	Err error
}

// IsSave reports whether w is an autosave.
func (w *Write) IsSave() bool { return w.checkpoint != nil }

// Outcome returns w's operation, of which an abort has only the id, and its receipt once it has one.
func (w *Write) Outcome() (journal.Operation, journal.Receipt) { return w.op, w.receipt }

// IsCommit reports whether w stores a receipt, and so takes as long as a commit does.
func (w *Write) IsCommit() bool {
	return !w.IsSave() && w.find == "" && w.names == nil && w.read == nil
}

// Perform does the write, on any goroutine.
func (w *Write) Perform(ctx context.Context, store *journal.Store, fence journal.Fence) {
	switch {
	case w.IsSave():
		w.Err = store.Save(ctx, fence, *w.checkpoint)
	case w.find != "":
		w.row, w.Err = store.Find(ctx, w.find)
	case w.names != nil:
		w.accounts, w.Err = store.Accounts(ctx, w.names...)
	case w.read != nil:
		w.entries, w.Err = w.read(ctx, store)
	case w.abort:
		w.receipt, w.Err = store.Abort(ctx, w.op.ID, w.reason)
	default:
		w.receipt, w.Err = store.Commit(ctx, w.op)
	}
}

// Answer gives the outcome to the room, on the room's goroutine.
func (w *Write) Answer(r *room.Room) {
	switch {
	case w.IsSave():
		r.Saved(w.Err)
	case w.find != "":
		r.Found(w.find, w.row, w.Err)
	case w.names != nil:
		r.AccountsRead(w.accounts, w.Err)
	case w.read != nil:
		r.StoreRead(w.entries, w.Err)
	default:
		r.Resolve(w.op.ID, w.receipt, w.Err)
	}
}
