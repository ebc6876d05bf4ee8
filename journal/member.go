package journal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Member is a node, as its region's directory lists it.
type Member struct {
	ID     NodeID
	Region string
	Name   string
	// Number is given by Join. It counts up from 1, and a region never gives one twice.
	Number int64
	// Address is where other nodes reach it, and Page where players do.
	Address, Page string
	// Build is its browser bundle's, and Version its program's. Nodes work together only if their Protocol is the same.
	Build, Version, Protocol string
	// Fingerprint is the same for nodes that have the same secret.
	Fingerprint string
	// MaxRooms is how many rooms the whole region may run, or 0 for any number.
	MaxRooms int
}

// Secret returns the secret of the region's nodes that bring none of their own. The first call makes it.
func (s *Store) Secret(ctx context.Context, region string) (secret string, err error) {
	if err := checkName("region", region); err != nil {
		return "", err
	}
	err = s.run(ctx, database.Write, database.Query(`INSERT INTO rosters (region, secret) VALUES ($1, $2)
		ON CONFLICT (region) DO UPDATE SET secret = COALESCE(rosters.secret, excluded.secret) RETURNING secret`,
		region, rand.Text()+rand.Text()).Into(nil, &secret))
	if err != nil {
		return "", fmt.Errorf("read the region's secret: %w", err)
	}
	return secret, nil
}

// Join lists a node, takes its lease and returns it with its number.
// It returns ErrOtherSecret or ErrOtherProtocol if a live node of the region differs in that.
func (s *Store) Join(ctx context.Context, m Member) (Member, error) {
	if err := errors.Join(checkName("node", m.ID), checkName("region", m.Region), checkName("node name", m.Name)); err != nil {
		return Member{}, err
	}
	err := s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		var restoring, differs bool
		var other Member
		err := tx.Run(awaitTurn, findRestore(&restoring),
			database.Query(`INSERT INTO rosters (region, last_number) VALUES ($1, 1)
				ON CONFLICT (region) DO UPDATE SET last_number = rosters.last_number + 1 RETURNING last_number`, m.Region).Into(nil, &m.Number),
			database.Query(`SELECT name, version, protocol FROM nodes
				WHERE region = $1 AND (fingerprint <> $2 OR protocol <> $3) AND expires_ms > {now} LIMIT 1`,
				m.Region, m.Fingerprint, m.Protocol).Into(&differs, &other.Name, &other.Version, &other.Protocol))
		switch {
		case err != nil:
			return err
		case restoring:
			return ErrRestoring
		case differs && other.Protocol != m.Protocol:
			return fmt.Errorf("its node %q runs %s (%s), and this is %s (%s): %w", other.Name, other.Version, other.Protocol, m.Version, m.Protocol, ErrOtherProtocol)
		case differs:
			return fmt.Errorf("its node %q %w", other.Name, ErrOtherSecret)
		}
		return tx.Commit(m.list())
	})
	if err != nil {
		return Member{}, fmt.Errorf("join region %q: %w", m.Region, err)
	}
	return m, nil
}

// Attend is Renew for a node that has joined. It lists the node again if it has been
// pruned and, unless report is nil, replaces what the node says of its load.
func (s *Store) Attend(ctx context.Context, m Member, report []byte) error {
	statements := []database.Statement{m.list()}
	if len(report) > MaxReportBytes {
		return fmt.Errorf("%w report: it has %d bytes, and the limit is %d", ErrInvalid, len(report), MaxReportBytes)
	} else if report != nil {
		statements = append(statements, database.Exec(`UPDATE nodes SET report = $2, reported_ms = {now} WHERE id = $1`, string(m.ID), report))
	}
	return s.renew(ctx, statements...)
}

func (m Member) list() database.Statement {
	return database.Exec(`INSERT INTO nodes (id, expires_ms, region, name, number, address, page, build, fingerprint, max_rooms, version, protocol)
		VALUES ($1, {now} + $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
		ON CONFLICT (id) DO UPDATE SET expires_ms = excluded.expires_ms, region = $3, name = $4, number = $5,
			address = $6, page = $7, build = $8, fingerprint = $9, max_rooms = $10, version = $11, protocol = $12`,
		string(m.ID), LeaseLasts.Milliseconds(), m.Region, m.Name, m.Number, m.Address, m.Page, m.Build, m.Fingerprint, int64(m.MaxRooms), m.Version, m.Protocol)
}
