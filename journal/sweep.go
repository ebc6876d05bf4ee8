package journal

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// sweepBatch keeps each transaction of a sweep to a few milliseconds, as rooms' commits wait behind it.
const sweepBatch = 256

// Swept is what a sweep has removed.
type Swept struct{ Receipts, Tombstones int }

// Sweep removes the receipts stored before a time, by the database's clock. It then removes the rows
// of spawned things destroyed before that time, unless a checkpoint still lists them.
//
// A retry of a swept operation would be taken for a new one, so all from before then must be long settled.
func (s *Store) Sweep(ctx context.Context, before time.Time) (swept Swept, err error) {
	for removed := sweepBatch; removed > 0; swept.Receipts += removed {
		if removed, err = s.sweepReceipts(ctx, before); err != nil {
			return swept, fmt.Errorf("sweep receipts: %w", err)
		}
	}
	if swept.Tombstones, err = s.sweepTombstones(ctx, before); err != nil {
		return swept, fmt.Errorf("sweep tombstones: %w", err)
	}
	return swept, nil
}

// sweepReceipts keeps the sum of what a batch created and consumed, so that an audit still adds up.
func (s *Store) sweepReceipts(ctx context.Context, before time.Time) (removed int, err error) {
	supply := Supply{}
	add := func(row database.Scanner) error {
		var data []byte
		err := row.Scan(&data)
		e, _ := decodeEffects(data) // A refusal has none. Goods that a damaged one counted stay unbalanced.
		for goods, count := range e.supply {
			supply[goods] += count
		}
		removed++
		return err
	}
	err = s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		err := tx.Run(database.Query(`DELETE FROM receipts WHERE id IN
			(SELECT id FROM receipts WHERE stored_ms < $1 ORDER BY stored_ms LIMIT $2) RETURNING effects`, before.UnixMilli(), int64(sweepBatch)).Each(add))
		if err != nil {
			return err
		}
		var writes []database.Statement
		for _, goods := range slices.Sorted(maps.Keys(supply)) {
			writes = append(writes, database.Exec(`INSERT INTO supplies (goods, count) VALUES ($1, $2)
				ON CONFLICT (goods) DO UPDATE SET count = supplies.count + excluded.count`, goods, supply[goods]))
		}
		return tx.Commit(writes...)
	})
	return removed, err
}

// sweepTombstones spares what a checkpoint lists: its room stopped before it could save again, and would restore the thing.
func (s *Store) sweepTombstones(ctx context.Context, before time.Time) (removed int, err error) {
	old := map[Key]bool{}
	err = s.run(ctx, database.Scan, database.Query(`SELECT key FROM tombstones WHERE buried_ms < $1`, before.UnixMilli()).Each(collect(old)))
	if err != nil || len(old) == 0 {
		return 0, err
	}
	err = s.run(ctx, database.Scan, database.Query(`SELECT data FROM checkpoints`).Each(func(row database.Scanner) error {
		var data []byte
		err := row.Scan(&data)
		checkpoint, _ := decodeCheckpoint(data) // A damaged one restores nothing.
		for _, entry := range checkpoint.Things {
			delete(old, entry.Key)
		}
		return err
	}))
	if err != nil {
		return 0, err
	}
	for keys := range slices.Chunk(slices.Sorted(maps.Keys(old)), sweepBatch) {
		writes := slices.Concat(
			database.QueryIn(`DELETE FROM things WHERE key IN ({list})`, keys, nil),
			database.QueryIn(`DELETE FROM tombstones WHERE key IN ({list})`, keys, nil))
		if err := s.run(ctx, database.Write, writes...); err != nil {
			return removed, err
		}
		removed += len(keys)
	}
	return removed, nil
}

// bury follows its operation's receipt, so a tombstone is never older than a receipt that names its thing.
func bury(key Key) database.Statement {
	return database.Exec(`INSERT INTO tombstones (key, buried_ms) VALUES ($1, {now})`, string(key))
}
