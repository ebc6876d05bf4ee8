package journal

import (
	"context"
	"time"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Exec runs sql behind the rules' back.
func (s *Store) Exec(ctx context.Context, sql string, args ...any) error {
	return s.run(ctx, database.Write, database.Exec(sql, args...))
}

// SetClock replaces the clock by which contact is judged.
func (s *Store) SetClock(now func() time.Time) { s.contact.now = now }

// Encode returns what Save would store, without its checks.
func (c Checkpoint) Encode() []byte { return c.encode() }
