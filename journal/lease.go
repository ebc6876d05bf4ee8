package journal

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/wayfare/wayfare/journal/internal/database"
)

const (
	// RenewEvery is how often a node should call Renew.
	RenewEvery = 500 * time.Millisecond
	// LeaseLasts is how long a renewal holds, by the database's clock.
	LeaseLasts = 3 * time.Second

	// A longer silence than this could hide an outage in which leases ran out.
	longestContactGap = 3 * RenewEvery
)

// Renew extends the node's lease, which covers all its rooms.
func (s *Store) Renew(ctx context.Context, node NodeID) error {
	if err := checkName("node", node); err != nil {
		return err
	}
	return s.renew(ctx, extendLease(node))
}

func (s *Store) renew(ctx context.Context, statements ...database.Statement) error {
	err := s.run(ctx, database.Heartbeat, statements...)
	s.contact.record(err == nil)
	if err != nil {
		return fmt.Errorf("renew the lease: %w", err)
	}
	return nil
}

// Resign ends the node's lease, so that its rooms can be acquired at once.
// Stop renewing first.
func (s *Store) Resign(ctx context.Context, node NodeID) error {
	if err := checkName("node", node); err != nil {
		return err
	}
	if err := s.run(ctx, database.Heartbeat, database.Exec(`DELETE FROM nodes WHERE id = $1`, string(node))); err != nil {
		return fmt.Errorf("resign the lease: %w", err)
	}
	return nil
}

func extendLease(node NodeID) database.Statement {
	return database.Exec(`INSERT INTO nodes (id, expires_ms) VALUES ($1, {now} + $2)
		ON CONFLICT (id) DO UPDATE SET expires_ms = excluded.expires_ms`, string(node), LeaseLasts.Milliseconds())
}

// ensureLease extends only a lease that is nearly over. So it rarely locks the node's
// row, and a node that acquires many rooms at once does not hold up its own renewals.
func ensureLease(node NodeID) database.Statement {
	return database.Exec(`INSERT INTO nodes (id, expires_ms) SELECT $1, {now} + $2
		WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE id = $1 AND expires_ms > {now} + $3)
		ON CONFLICT (id) DO UPDATE SET expires_ms = excluded.expires_ms`, string(node), LeaseLasts.Milliseconds(), (2 * RenewEvery).Milliseconds())
}

// Steady reports whether this Store has been renewing for long enough to believe that an expired lease is a dead node's.
func (s *Store) Steady() bool { return s.SteadyFor() >= LeaseLasts }

// SteadyFor returns how long this Store has been renewing without a break.
func (s *Store) SteadyFor() time.Duration { return s.contact.unbroken() }

// Prune forgets the region's nodes whose leases ran out more than age ago, and parks the rooms
// that they, or nodes that resigned, have left behind. It does nothing unless the Store is Steady.
func (s *Store) Prune(ctx context.Context, region string, age time.Duration) error {
	if !s.Steady() {
		return nil
	}
	// Two transactions, as Acquire locks a room before a node.
	err := s.run(ctx, database.Write, database.Exec(`DELETE FROM nodes WHERE region = $1 AND expires_ms < {now} - $2`, region, age.Milliseconds()))
	if err != nil {
		return fmt.Errorf("forget dead nodes: %w", err)
	}
	var left []Fence
	err = s.run(ctx, database.Read, database.Query(`SELECT id, epoch FROM rooms r WHERE region = $1 AND node IS NOT NULL
		AND NOT EXISTS (SELECT 1 FROM nodes n WHERE n.id = r.node)`, region).Each(func(row database.Scanner) error {
		left = append(left, Fence{})
		return row.Scan(&left[len(left)-1].Room, &left[len(left)-1].Epoch)
	}))
	if err != nil {
		return fmt.Errorf("find the rooms of dead nodes: %w", err)
	}
	for _, fence := range left {
		if err := s.Release(ctx, fence); err != nil && !errors.Is(err, ErrFenced) {
			return err
		}
	}
	return nil
}

// retireAllNodes is for the holder of the embedded journal's file lock, which
// proves every earlier process dead.
func (s *Store) retireAllNodes(ctx context.Context) error {
	return s.run(ctx, database.Write,
		database.Exec(`UPDATE rooms SET node = NULL, changed_ms = {now} WHERE node IS NOT NULL`),
		database.Exec(`DELETE FROM nodes WHERE expires_ms IS NOT NULL`))
}

// contact tracks this process's unbroken run of renewals. After an outage every
// lease has expired, and without it nodes would take each other's rooms.
type contact struct {
	now func() time.Time

	mu          sync.Mutex
	first, last time.Time // zero while contact is broken
}

func (c *contact) record(reached bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch now := c.now(); {
	case !reached:
		c.first, c.last = time.Time{}, time.Time{}
	case now.Sub(c.last) > longestContactGap:
		c.first, c.last = now, now
	default:
		c.last = now
	}
}

func (c *contact) unbroken() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.now().Sub(c.last) > longestContactGap {
		return 0
	}
	return c.last.Sub(c.first)
}
