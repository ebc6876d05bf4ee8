package journal

import (
	"cmp"
	"context"
	"errors"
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

// Things returns the traveler and then their belongings.
func (w Whereabouts) Things() []Thing {
	things := []Thing{w.Traveler.Thing}
	for _, belonging := range w.Belongings {
		things = append(things, belonging.Thing)
	}
	return things
}

// Locate is [Store.Whereabouts] for the last played of a credential's travelers.
func (s *Store) Locate(ctx context.Context, credentialHash [32]byte) (Whereabouts, error) {
	var key string
	var known bool
	query := database.Query(`SELECT traveler FROM credentials WHERE hash = $1 ORDER BY played DESC, traveler LIMIT 1`, credentialHash[:])
	switch err := s.run(ctx, database.Read, query.Into(&known, &key)); {
	case err != nil:
		return Whereabouts{}, fmt.Errorf("locate a traveler: %w", err)
	case !known:
		return Whereabouts{}, ErrUnknown
	}
	found, err := s.Whereabouts(ctx, Key(key))
	if errors.Is(err, ErrUnknown) {
		err = fmt.Errorf("the journal is %w: traveler %q has a credential and no row", ErrDamaged, key)
	}
	return found, err
}

// Whereabouts returns a traveler's rows, in one consistent read, or ErrUnknown if there is no such traveler.
func (s *Store) Whereabouts(ctx context.Context, traveler Key) (Whereabouts, error) {
	var rows []storedRow
	keep := scanRows(func(r storedRow) { rows = append(rows, r) })
	err := s.run(ctx, database.Read,
		database.Query(selectRows+`WHERE t.key = $1`, string(traveler)).Each(keep),
		database.Query(selectRows+`WHERE t.holder = $1`, string(traveler)).Each(keep))
	switch {
	case err != nil:
		return Whereabouts{}, fmt.Errorf("locate a traveler: %w", err)
	case len(rows) == 0 || rows[0].Key != traveler || rows[0].Kind != Traveler:
		return Whereabouts{}, ErrUnknown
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

// Find returns a thing's row, ErrUnknown if it has none, or ErrDestroyed. By the time
// that it is read, the thing may have moved.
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
	if isDestroyed(rows[0].Kind, rows[0].Dormant) {
		return Row{}, ErrDestroyed
	}
	if err := rows[0].verify(); err != nil {
		return Row{}, err
	}
	return rows[0].Row, nil
}
