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
// sees that the node has a lease. A node may acquire its own room again.
//
// It returns a [HeldError] while another node's lease is alive, and after that until
// this Store has been renewing without a break for LeaseLasts. It returns
// ErrDamaged, and changes nothing, if the room's saved state cannot be read.
// It returns ErrNoSlot for a parked room that would exceed the node's [Member.MaxRooms].
//
// The fleet are things that exist once among several rooms. Each that has no
// row yet gets one here, at version 1, and is in the claim.
func (s *Store) Acquire(ctx context.Context, room RoomID, node NodeID, fleet ...Thing) (Claim, error) {
	founding, err := foundFleet(room, fleet)
	if err := errors.Join(err, checkName("room", room), checkName("node", node)); err != nil {
		return Claim{}, err
	}
	return s.take(ctx, room, node, founding, func(tx database.Tx) (vacancy, error) { return s.lockFreeRoom(tx, room, node) })
}

// Succeed is Acquire by the owner's consent: whatever the leases, it gives node the room if from
// still holds, and otherwise returns ErrFenced. Of two that succeed one fence, the first wins.
func (s *Store) Succeed(ctx context.Context, from Fence, node NodeID) (Claim, error) {
	if err := errors.Join(checkName("room", from.Room), checkName("node", node)); err != nil {
		return Claim{}, err
	}
	return s.take(ctx, from.Room, node, nil, func(tx database.Tx) (vacancy, error) {
		var holds bool
		err := tx.Run(database.Query(`SELECT 1 FROM rooms WHERE id = $1 AND epoch = $2 AND node IS NOT NULL {lock}`,
			string(from.Room), from.Epoch).Into(&holds, new(int64)))
		if err == nil && !holds {
			err = ErrFenced
		}
		return vacancy{epoch: from.Epoch}, err
	})
}

// vacancy is a locked room that may be taken.
type vacancy struct {
	epoch     int64
	needsSlot bool // It is parked, and its region limits how many rooms run.
}

// hasSlot is true of the row n of nodes if its region may run one more room.
const hasSlot = `n.max_rooms > (SELECT COUNT(*) FROM rooms a WHERE a.region = n.region AND a.node IS NOT NULL)`

func (s *Store) take(ctx context.Context, room RoomID, node NodeID, founding []database.Statement, lock func(database.Tx) (vacancy, error)) (Claim, error) {
	if s.shared {
		return Claim{}, fmt.Errorf("%w use of a shared journal: it cannot acquire rooms", ErrInvalid)
	}
	var claim Claim
	err := s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		free, err := lock(tx)
		if err != nil {
			return err
		}
		if err := tx.Run(founding...); err != nil {
			return err
		}
		if claim, err = readClaim(tx, room); err != nil {
			return err
		}
		claim.Fence = Fence{Room: room, Epoch: free.epoch + 1}
		return free.fill(tx, claim.Fence, node)
	})
	if err != nil {
		return Claim{}, fmt.Errorf("acquire room %q: %w", room, err)
	}
	return claim, nil
}

// fill commits the room to node. The roster's lock makes slots be counted one
// taker at a time, and is in the last batch so that a stopped process cannot hold it.
func (v vacancy) fill(tx database.Tx, fence Fence, node NodeID) error {
	var statements []database.Statement
	var filled bool
	update := `UPDATE rooms SET epoch = $2, node = $3, changed_ms = {now}, region = (SELECT region FROM nodes WHERE id = $3) WHERE id = $1`
	if v.needsSlot {
		statements = append(statements, database.Exec(`SELECT 1 FROM rosters WHERE region = (SELECT region FROM nodes WHERE id = $1) {lock}`, string(node)))
		update += ` AND (SELECT ` + hasSlot + ` FROM nodes n WHERE n.id = $3)`
	}
	err := tx.Commit(append(statements, ensureLease(node),
		database.Query(update+` RETURNING 1`, string(fence.Room), fence.Epoch, string(node)).Into(&filled, new(int64)))...)
	if err == nil && !filled {
		return ErrNoSlot
	}
	return err
}

// lockFreeRoom locks the room, if node may take it.
func (s *Store) lockFreeRoom(tx database.Tx, room RoomID, node NodeID) (vacancy, error) {
	var holder Holding
	var leased, alive, limited, slot bool
	err := tx.Run(
		database.Exec(`INSERT INTO rooms (id, epoch) VALUES ($1, 0) ON CONFLICT (id) DO NOTHING`, string(room)),
		database.Query(`SELECT epoch, COALESCE(node, '') FROM rooms WHERE id = $1 {lock}`, string(room)).Into(nil, &holder.Epoch, &holder.Node),
		database.Query(`SELECT n.expires_ms > {now} FROM rooms r JOIN nodes n ON n.id = r.node
			WHERE r.id = $1 AND n.id <> $2`, string(room), string(node)).Into(&leased, &alive),
		database.Query(`SELECT `+hasSlot+` FROM nodes n WHERE n.id = $1 AND n.max_rooms > 0`, string(node)).Into(&limited, &slot))
	holder.Room = room
	free := vacancy{epoch: holder.Epoch, needsSlot: limited && holder.Node == ""}
	switch {
	case err != nil:
		return free, err
	case alive, leased && !s.Steady():
		return free, &HeldError{Holding: holder, Expired: !alive}
	case free.needsSlot && !slot:
		return free, ErrNoSlot
	}
	return free, nil
}

// Release parks the room: the fence stops working, and any node may acquire it.
// It can be repeated, and returns ErrFenced if the room has a newer epoch.
func (s *Store) Release(ctx context.Context, fence Fence) error {
	if err := checkName("room", fence.Room); err != nil {
		return err
	}
	return s.runFenced(ctx, "release", fence, `UPDATE rooms SET node = NULL, changed_ms = {now} WHERE id = $1 AND epoch = $2 RETURNING 1`)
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
