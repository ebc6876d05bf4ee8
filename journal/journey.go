package journal

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// nextPlayed is a number above those of all the journeys of the hash $1.
const nextPlayed = `(SELECT COALESCE(MAX(played), 0) + 1 FROM credentials WHERE hash = $1)`

// insert makes the traveler one of the credential's journeys, and the last played.
func (c *Credential) insert() database.Statement {
	return database.Exec(`INSERT INTO credentials (hash, traveler, played) VALUES ($1, $2, `+nextPlayed+`)
		ON CONFLICT (traveler) DO UPDATE SET hash = excluded.hash, played = excluded.played`, c.Hash[:], string(c.Traveler))
}

// Journeys returns the rows of a credential's travelers, the last played first.
// Their payloads are not verified, so that one damaged row does not hide the rest.
func (s *Store) Journeys(ctx context.Context, credentialHash [32]byte) (rows []Row, err error) {
	query := database.Query(selectRows+`JOIN credentials c ON c.traveler = t.key WHERE c.hash = $1 ORDER BY c.played DESC, t.key`, credentialHash[:])
	if err := s.run(ctx, database.Read, query.Each(scanRows(func(r storedRow) { rows = append(rows, r.Row) }))); err != nil {
		return nil, fmt.Errorf("list journeys: %w", err)
	}
	return rows, nil
}

// JourneysOf is [Store.Journeys] for travelers who have no credential. It leaves out those who have no row.
func (s *Store) JourneysOf(ctx context.Context, travelers []Key) (rows []Row, err error) {
	queries := database.QueryIn(selectRows+`WHERE t.key IN ({list}) ORDER BY t.key`, travelers, scanRows(func(r storedRow) { rows = append(rows, r.Row) }))
	if len(queries) == 0 {
		return nil, nil
	}
	if err := s.run(ctx, database.Read, queries...); err != nil {
		return nil, fmt.Errorf("list journeys: %w", err)
	}
	return rows, nil
}

// Played makes one of a credential's journeys the last played.
func (s *Store) Played(ctx context.Context, c Credential) error {
	update := database.Exec(`UPDATE credentials SET played = `+nextPlayed+` WHERE hash = $1 AND traveler = $2`, c.Hash[:], string(c.Traveler))
	if err := s.run(ctx, database.Write, update); err != nil {
		return fmt.Errorf("note a journey as played: %w", err)
	}
	return nil
}
