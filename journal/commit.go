package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// maxCollisions bounds the reruns of a transaction that lost a race for a key.
// The rerun sees the winner's row, so one is nearly always enough.
const maxCollisions = 4

// Commit applies op in one transaction and returns its receipt. If the id
// already has one, it returns that, even to a retired writer.
//
// A refusal is not an error. An operation that breaks a rule, is malformed or
// does not fit on the disk changes no row, and gets an aborted receipt that
// says why. An error means that the outcome is unknown: retry, or Abort.
func (s *Store) Commit(ctx context.Context, op Operation) (Receipt, error) {
	if err := cmp.Or(checkName("operation id", op.ID), op.check()); err != nil {
		return s.Abort(ctx, op.ID, err.Error())
	}
	receipt, err := s.settle(ctx, op.ID, func(tx database.Tx) (Receipt, error) { return s.commit(tx, op) })
	if errors.Is(err, ErrFull) {
		return s.Abort(ctx, op.ID, ErrFull.Error())
	}
	return receipt, err
}

// commit takes two round trips: one to lock and read, one to write and commit.
func (s *Store) commit(tx database.Tx, op Operation) (Receipt, error) {
	facts, reads := gather(op)
	receipt, settled, err := s.findReceipt(tx, op.ID, reads...)
	if settled || err != nil {
		return receipt, err
	}
	if err := facts.refusal(op); err != nil {
		return s.refuse(tx, op.ID, err.Error(), facts.shelves.leave(facts.shelves.before)...)
	}
	receipt = Receipt{ID: op.ID, Committed: true}
	writes := append(facts.shelves.leave(facts.shelves.after), receipt.insert(effectsOf(op, facts.stacks.supply(op)).encode()))
	// In key order, so that two operations that create the same keys cannot deadlock.
	for _, move := range slices.SortedFunc(slices.Values(op.Moves), func(a, b Move) int { return cmp.Compare(a.Key, b.Key) }) {
		writes = append(writes, move.write())
		if move.Recount.Goods != "" {
			writes = append(writes, move.Recount.write(move.Key))
		}
		if move.Destroyed && move.Spawned {
			writes = append(writes, bury(move.Key))
		}
	}
	if c := op.Credential; c != nil {
		writes = append(writes, c.insert())
	}
	if op.Release != "" {
		writes = append(writes, repin(op.Fences[0].Room, op.Release))
	}
	return receipt, tx.Commit(writes...)
}

// Abort settles an operation whose outcome is unknown, by trying to store an
// aborted receipt. The first receipt wins, so the one returned may be committed.
// It needs no fence. An error means that the outcome is still unknown.
func (s *Store) Abort(ctx context.Context, id OperationID, reason string) (Receipt, error) {
	if fault := checkName("operation id", id); fault != nil {
		// Nothing can commit under this id, so the refusal is final without being stored.
		return Receipt{ID: id, Reason: fault.Error()}, nil //nolint:nilerr // a refusal is a receipt
	}
	return s.settle(ctx, id, func(tx database.Tx) (Receipt, error) {
		receipt, settled, err := s.findReceipt(tx, id)
		if settled || err != nil {
			return receipt, err
		}
		return s.refuse(tx, id, reason)
	})
}

func (s *Store) refuse(tx database.Tx, id OperationID, reason string, tidying ...database.Statement) (Receipt, error) {
	receipt := Receipt{ID: id, Reason: storableReason(reason)}
	err := tx.Commit(append(tidying, receipt.insert(nil))...)
	if errors.Is(err, ErrFull) && s.unstored.keep(receipt) {
		return receipt, nil
	}
	return receipt, err
}

// settle runs attempt in a transaction, and again if it collides with another.
func (s *Store) settle(ctx context.Context, id OperationID, attempt func(database.Tx) (Receipt, error)) (Receipt, error) {
	for collisions := 0; ; collisions++ {
		var receipt Receipt
		err := s.db.Transact(ctx, database.Write, func(tx database.Tx) (err error) {
			receipt, err = attempt(tx)
			return err
		})
		if err == nil {
			return receipt, nil
		}
		if !errors.Is(err, database.ErrCollision) || collisions == maxCollisions {
			return Receipt{}, fmt.Errorf("the outcome of operation %q is unknown: %w", id, err)
		}
	}
}
