package journal

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Upgrade asks for stopped rooms to be moved to a release.
type Upgrade struct {
	Region, World string
	// Room is one of the world's, or empty for all.
	Room    RoomID
	Release string
	DryRun  bool
}

// Upgrade returns, in order, the pins that the rooms had. Those that are not in play now have
// the release, unless it is a dry run. A room that has never run has no pin. It returns
// ErrUnknown if the world has not been declared or the release published.
func (s *Store) Upgrade(ctx context.Context, u Upgrade) (before []Pin, err error) {
	err = s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		var published bool
		var worlds []World
		err := tx.Run(raiseVersion(u.Region), lockWorld(u.Region, u.World, &worlds),
			database.Query(`SELECT 1 FROM releases WHERE hash = $1`, u.Release).Into(&published, new(int64)),
			database.Query(selectPins+`WHERE p.region = $1 AND p.world = $2 AND $3 IN ('', p.room) ORDER BY p.room {lock}`,
				u.Region, u.World, string(u.Room)).Each(scanPins(func(p Pin) { before = append(before, p) })))
		switch {
		case err != nil:
			return err
		case worlds == nil:
			return fmt.Errorf("it is %w", ErrUnknown)
		case u.DryRun:
			return nil
		case !published:
			return fmt.Errorf("release %.64q is %w", u.Release, ErrUnknown)
		}
		var moves []database.Statement
		for _, p := range before {
			if !p.InPlay && p.Release != u.Release {
				moves = append(moves, database.Exec(`UPDATE pins SET release = $2 WHERE room = $1`, string(p.Room), u.Release))
			}
		}
		return tx.Commit(moves...)
	})
	if err != nil {
		return nil, fmt.Errorf("upgrade the world %q: %w", u.World, err)
	}
	return before, nil
}
