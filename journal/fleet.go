package journal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// foundFleet returns the statements that give a locked room each thing that has no row yet.
//
// Two rooms that do this at once meet at the first key, since both go in key order.
// The second waits there for the first to commit, so one room gets the whole fleet.
func foundFleet(room RoomID, fleet []Thing) ([]database.Statement, error) {
	var statements []database.Statement
	for _, thing := range slices.SortedFunc(slices.Values(fleet), func(a, b Thing) int { return cmp.Compare(a.Key, b.Key) }) {
		if err := thing.check(); err != nil {
			return nil, err
		}
		if thing.Kind == Traveler || thing.Version != 0 {
			return nil, fmt.Errorf("%w fleet: %q is a traveler, or has a version", ErrInvalid, thing.Key)
		}
		args := []any{string(thing.Key), string(room), int64(thing.Kind), append([]byte{}, thing.Payload...), checksumOf(thing)}
		statements = append(statements,
			database.Exec(`INSERT INTO things (key, room, kind, payload, checksum, version, dormant)
				VALUES ($1, $2, $3, $4, $5, 1, FALSE) ON CONFLICT (key) DO NOTHING`, args...),
			// One that has never moved may have been authored anew, and moves are checked against the kind.
			database.Exec(`UPDATE things SET kind = $3, payload = $4, checksum = $5
				WHERE key = $1 AND room = $2 AND version = 1 AND kind <> $3`, args...))
	}
	return statements, nil
}
