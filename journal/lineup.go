package journal

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Lineup says which release each of a region's rooms runs, or would if it started now.
type Lineup struct {
	Version int64
	Worlds  []World
	// Behind are the rooms for which that is not their world's current release.
	Behind []Pin
}

// Lineup reads a region's. If its version is still known, it reads no more and returns only that.
// Rooms of a world that follows leave Behind as they stop, which changes no version.
func (s *Store) Lineup(ctx context.Context, region string, known int64) (l Lineup, err error) {
	err = s.db.Transact(ctx, database.Read, func(tx database.Tx) error {
		if err := tx.Run(database.Query(`SELECT version FROM regions WHERE id = $1`, region).Into(nil, &l.Version)); err != nil {
			return err
		}
		if l.Version == known {
			return tx.Commit()
		}
		return tx.Commit(
			database.Query(selectWorlds+`WHERE region = $1 ORDER BY id`, region).Each(scanWorlds(&l.Worlds)),
			database.Query(selectPins+`JOIN worlds w ON w.region = p.region AND w.id = p.world
				WHERE p.region = $1 AND p.release <> w.release AND (NOT w.follows OR p.kept_ms > {now}) ORDER BY p.room`, region).
				Each(scanPins(func(p Pin) { l.Behind = append(l.Behind, p) })))
	})
	if err != nil {
		return Lineup{}, fmt.Errorf("read the releases of region %q: %w", region, err)
	}
	return l, nil
}
