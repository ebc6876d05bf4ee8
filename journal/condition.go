package journal

import (
	"context"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Condition is a journal at a glance.
type Condition struct {
	// Now is the database's clock.
	Now time.Time
	// Played is set once any room has run.
	Played bool
}

// Condition takes one round trip.
func (s *Store) Condition(ctx context.Context) (c Condition, err error) {
	var now int64
	err = s.run(ctx, database.Read,
		database.Query(`SELECT {now}`).Into(nil, &now),
		database.Query(`SELECT 1 FROM rooms LIMIT 1`).Into(&c.Played, new(int64)))
	if err != nil {
		return c, fmt.Errorf("read the journal's condition: %w", err)
	}
	c.Now = time.UnixMilli(now)
	return c, nil
}
