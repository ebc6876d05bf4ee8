package journal

import (
	"context"
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Fence is the right to write for a room. It lasts until the room is released
// or acquired again, whatever becomes of the node's lease.
type Fence struct {
	Room  RoomID
	Epoch int64
}

// Claim is all that a room's new owner needs to start it.
type Claim struct {
	Fence Fence
	// Checkpoint is reconciled with the rows. Its things are in the saved
	// order, followed in key order by those that were not saved here. Dormant
	// travelers and their belongings are left out.
	Checkpoint Checkpoint
	// Records are the room's rows of that kind, in key order.
	Records []Thing
	// Saved reports whether the room had a checkpoint.
	Saved bool
	// Amended reports whether the rows added, dropped or replaced any of its things.
	Amended bool
	// Away lists, in order, the keys homed here that have a row but are not in
	// Checkpoint. The room must not spawn its authored copies of them.
	Away []Key
}

// Acquire gives node the room under a new epoch, creating it if need be, and
// extends the node's lease. A node may acquire its own room again.
//
// It returns ErrHeld while another node's lease is alive, and after that until
// this Store has been renewing without a break for LeaseLasts. It returns
// ErrDamaged, and changes nothing, if the room's saved state cannot be read.
//
// The fleet are things that exist once among several rooms. Each that has no
// row yet gets one here, at version 1, and is in the claim.
func (s *Store) Acquire(ctx context.Context, room RoomID, node NodeID, fleet ...Thing) (Claim, error) {
	founding, err := foundFleet(room, fleet)
	if err := errors.Join(err, checkName("room", room), checkName("node", node)); err != nil {
		return Claim{}, err
	}
	if s.shared {
		return Claim{}, fmt.Errorf("%w use of a shared journal: it cannot acquire rooms", ErrInvalid)
	}
	return s.take(ctx, room, node, founding, func(tx database.Tx) (int64, error) { return s.lockFreeRoom(tx, room, node) })
}

// Succeed is Acquire by the owner's consent: whatever the leases, it gives node the room if from
// still holds, and otherwise returns ErrFenced. Of two that succeed one fence, the first wins.
func (s *Store) Succeed(ctx context.Context, from Fence, node NodeID) (Claim, error) {
	if err := errors.Join(checkName("room", from.Room), checkName("node", node)); err != nil {
		return Claim{}, err
	}
	return s.take(ctx, from.Room, node, nil, func(tx database.Tx) (int64, error) {
		var holds bool
		err := tx.Run(database.Query(`SELECT 1 FROM rooms WHERE id = $1 AND epoch = $2 AND node IS NOT NULL {lock}`,
			string(from.Room), from.Epoch).Into(&holds, new(int64)))
		if err == nil && !holds {
			err = ErrFenced
		}
		return from.Epoch, err
	})
}

func (s *Store) take(ctx context.Context, room RoomID, node NodeID, founding []database.Statement, lock func(database.Tx) (int64, error)) (claim Claim, err error) {
	err = s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		epoch, err := lock(tx)
		if err != nil {
			return err
		}
		if err := tx.Run(founding...); err != nil {
			return err
		}
		if claim, err = restore(tx, room); err != nil {
			return err
		}
		claim.Fence = Fence{Room: room, Epoch: epoch + 1}
		return tx.Commit(extendLease(node),
			database.Exec(`UPDATE rooms SET epoch = $2, node = $3 WHERE id = $1`, string(room), epoch+1, string(node)))
	})
	if err != nil {
		return Claim{}, fmt.Errorf("acquire room %q: %w", room, err)
	}
	return claim, nil
}

// lockFreeRoom locks the room and returns its epoch, if node may take it.
func (s *Store) lockFreeRoom(tx database.Tx, room RoomID, node NodeID) (epoch int64, err error) {
	var leased, alive bool
	err = tx.Run(
		database.Exec(`INSERT INTO rooms (id, epoch) VALUES ($1, 0) ON CONFLICT (id) DO NOTHING`, string(room)),
		database.Query(`SELECT epoch FROM rooms WHERE id = $1 {lock}`, string(room)).Into(nil, &epoch),
		database.Query(`SELECT n.expires_ms > {now} FROM rooms r JOIN nodes n ON n.id = r.node
			WHERE r.id = $1 AND n.id <> $2`, string(room), string(node)).Into(&leased, &alive))
	switch {
	case err != nil:
		return 0, err
	case alive:
		return 0, ErrHeld
	case leased && !s.contact.steady():
		return 0, fmt.Errorf("%w, whose lease has expired; a takeover needs %v of unbroken database contact", ErrHeld, LeaseLasts)
	}
	return epoch, nil
}

// Release parks the room: the fence stops working, and any node may acquire it.
// It can be repeated, and returns ErrFenced if the room has a newer epoch.
func (s *Store) Release(ctx context.Context, fence Fence) error {
	if err := checkName("room", fence.Room); err != nil {
		return err
	}
	return s.runFenced(ctx, "release", fence, `UPDATE rooms SET node = NULL WHERE id = $1 AND epoch = $2 RETURNING 1`)
}

// runFenced runs a statement that takes the fence as $1 and $2, and returns a row if it held.
func (s *Store) runFenced(ctx context.Context, verb string, fence Fence, sql string, args ...any) error {
	var held bool
	args = append([]any{string(fence.Room), fence.Epoch}, args...)
	err := s.run(ctx, database.Write, database.Query(sql, args...).Into(&held, new(int64)))
	if err == nil && !held {
		err = ErrFenced
	}
	if err != nil {
		return fmt.Errorf("%s room %q at epoch %d: %w", verb, fence.Room, fence.Epoch, err)
	}
	return nil
}
