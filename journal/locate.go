package journal

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Whereabouts are a traveler's rows. Their payloads date from their last move:
// a traveler who is not dormant may have newer ones in the room's checkpoint.
type Whereabouts struct {
	Traveler   Row
	Belongings []Row // in key order
}

// Locate finds the traveler that a credential belongs to, in one consistent
// read. It returns ErrUnknown if there is no such credential.
func (s *Store) Locate(ctx context.Context, credentialHash [32]byte) (Whereabouts, error) {
	var key string
	var known bool
	var rows []storedRow
	keep, hash := scanRows(func(r storedRow) { rows = append(rows, r) }), credentialHash[:]
	err := s.run(ctx, database.Read,
		database.Query(`SELECT traveler FROM credentials WHERE hash = $1`, hash).Into(&known, &key),
		database.Query(selectRows+`JOIN credentials c ON c.traveler = t.key WHERE c.hash = $1`, hash).Each(keep),
		database.Query(selectRows+`JOIN credentials c ON c.traveler = t.holder WHERE c.hash = $1`, hash).Each(keep))
	switch {
	case err != nil:
		return Whereabouts{}, fmt.Errorf("locate a traveler: %w", err)
	case !known:
		return Whereabouts{}, ErrUnknown
	case len(rows) == 0 || rows[0].Key != Key(key) || rows[0].Kind != Traveler:
		return Whereabouts{}, fmt.Errorf("the journal is %w: traveler %q has a credential and no row", ErrDamaged, key)
	}
	for _, row := range rows {
		if err := row.verify(); err != nil {
			return Whereabouts{}, err
		}
	}
	found := Whereabouts{Traveler: rows[0].Row}
	for _, row := range rows[1:] {
		found.Belongings = append(found.Belongings, row.Row)
	}
	slices.SortFunc(found.Belongings, func(a, b Row) int { return cmp.Compare(a.Key, b.Key) })
	return found, nil
}

// Find returns a thing's row, or ErrUnknown if it has none. By the time that it
// is read, the thing may have moved.
func (s *Store) Find(ctx context.Context, key Key) (Row, error) {
	if err := checkName("key", key); err != nil {
		return Row{}, err
	}
	var rows []storedRow
	keep := scanRows(func(r storedRow) { rows = append(rows, r) })
	if err := s.run(ctx, database.Read, database.Query(selectRows+`WHERE t.key = $1`, string(key)).Each(keep)); err != nil {
		return Row{}, fmt.Errorf("find %q: %w", key, err)
	}
	if len(rows) == 0 {
		return Row{}, ErrUnknown
	}
	if err := rows[0].verify(); err != nil {
		return Row{}, err
	}
	return rows[0].Row, nil
}
