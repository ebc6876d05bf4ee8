package journal

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Supersede publishes a level with the assets that it adds, and makes it the current release of a world that has been
// declared, until a node next declares one. A room that is in play follows by an [Operation] with that Release.
func (s *Store) Supersede(ctx context.Context, region, world string, level []byte, assets [][]byte) error {
	if err := s.PublishAssets(ctx, assets); err != nil {
		return err
	}
	statements, hash, err := publishing(level)
	if err != nil {
		return err
	}
	err = s.run(ctx, database.Write, append(statements,
		database.Exec(`UPDATE regions SET edition = '', version = version + 1 WHERE id = $1`, region),
		database.Exec(`UPDATE worlds SET release = $3 WHERE region = $1 AND id = $2`, region, world, hash))...)
	if err != nil {
		return fmt.Errorf("supersede the release of the world %q: %w", world, err)
	}
	return nil
}

func repin(room RoomID, release string) database.Statement {
	return database.Exec(`UPDATE pins SET release = $2 WHERE room = $1`, string(room), release)
}
