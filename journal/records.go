package journal

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Records returns what [Claim.Records] would be now, and takes nothing from the room's owner.
func (s *Store) Records(ctx context.Context, room RoomID) ([]Thing, error) {
	if err := checkName("room", room); err != nil {
		return nil, err
	}
	rows := map[Key]storedRow{}
	keep := scanRows(func(r storedRow) { rows[r.Key] = r })
	if err := s.run(ctx, database.Read, database.Query(selectRows+`WHERE t.room = $1 AND t.kind = $2`, string(room), int64(Record)).Each(keep)); err != nil {
		return nil, fmt.Errorf("read the records of room %q: %w", room, err)
	}
	return takeRecords(rows)
}
