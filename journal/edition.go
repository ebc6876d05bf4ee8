package journal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// World is the current release of one of a region's worlds.
type World struct {
	Region, ID string
	Release    string
	// Follows says that its stopped rooms move to that release by themselves. Otherwise they wait for [Store.Upgrade].
	Follows bool
}

// Declare offers an edition of a region, the current releases of its worlds, on behalf
// of a node that has a lease. It reports whether that edition is now in force.
//
// A new edition comes into force at once. One that has been replaced before waits until no
// living node has declared the one in force, so that a node which restarts with yesterday's
// file does not undo a rollout. Repeat the call until it reports true, and never afterwards.
func (s *Store) Declare(ctx context.Context, node NodeID, region string, worlds []World) (inForce bool, err error) {
	worlds = slices.SortedFunc(slices.Values(worlds), func(a, b World) int { return cmp.Compare(a.ID, b.ID) })
	err = errors.Join(checkName("node", node), checkName("region", region))
	listed := fmt.Appendf(nil, "%q", region)
	for _, w := range worlds {
		err = errors.Join(err, checkName("world", w.ID), checkName("release", w.Release))
		listed = fmt.Appendf(listed, " %q %q %t", w.ID, w.Release, w.Follows)
	}
	if err != nil {
		return false, err
	}
	edition := blobHash(listed)
	err = s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		var reigning string
		var replaced, defended, repeated bool
		err := tx.Run(
			database.Exec(`INSERT INTO regions (id, edition, version) VALUES ($1, '', 0) ON CONFLICT (id) DO NOTHING`, region),
			database.Query(`SELECT edition FROM regions WHERE id = $1 {lock}`, region).Into(nil, &reigning),
			database.Query(`SELECT 1 FROM editions WHERE digest = $1`, edition).Into(&replaced, new(int64)),
			database.Query(`SELECT 1 FROM declarations WHERE node = $1`, string(node)).Into(&repeated, new(int64)),
			database.Query(`SELECT 1 FROM regions r JOIN declarations d ON d.edition = r.edition JOIN nodes n ON n.id = d.node
				WHERE r.id = $1 AND n.expires_ms > {now} LIMIT 1`, region).Into(&defended, new(int64)))
		if err != nil {
			return err
		}
		// After an outage every lease has expired, as for a takeover.
		defended = defended || repeated && !s.Steady()
		statements := s.declaration(node, region, edition, repeated)
		if inForce = reigning == edition || !replaced || !defended; inForce && reigning != edition {
			statements = append(statements, enact(region, edition, worlds)...)
		}
		return tx.Commit(statements...)
	})
	if err != nil {
		return false, fmt.Errorf("declare the releases of region %q: %w", region, err)
	}
	return inForce, nil
}

// declaration returns the statements that record a node's edition, the first time.
func (s *Store) declaration(node NodeID, region, edition string, repeated bool) []database.Statement {
	if repeated {
		return nil
	}
	statements := []database.Statement{
		database.Exec(`DELETE FROM declarations WHERE node NOT IN (SELECT id FROM nodes)`),
		database.Exec(`INSERT INTO declarations (node, edition) VALUES ($1, $2)`, string(node), edition),
	}
	if onlyServer := s.unstored != nil; onlyServer {
		// However the last process ended, its rooms have stopped.
		statements = append(statements, database.Exec(`UPDATE pins SET kept_ms = 0
			WHERE region = $1 AND kept_ms > 0 AND room NOT IN (SELECT id FROM rooms WHERE node IS NOT NULL)`, region))
	}
	return statements
}

// enact returns the statements that put an edition in force. A world that it
// leaves out keeps its row, for the nodes that still serve it.
func enact(region, edition string, worlds []World) []database.Statement {
	statements := []database.Statement{
		database.Exec(`INSERT INTO editions (digest) VALUES ($1) ON CONFLICT (digest) DO NOTHING`, edition),
		database.Exec(`UPDATE regions SET edition = $2, version = version + 1 WHERE id = $1`, region, edition),
	}
	for _, w := range worlds {
		statements = append(statements, database.Exec(`INSERT INTO worlds (region, id, release, follows) VALUES ($1, $2, $3, $4)
			ON CONFLICT (region, id) DO UPDATE SET release = excluded.release, follows = excluded.follows`, region, w.ID, w.Release, w.Follows))
	}
	return statements
}

// Worlds returns the worlds of every region, in order.
func (s *Store) Worlds(ctx context.Context) (worlds []World, err error) {
	if err := s.run(ctx, database.Read, database.Query(selectWorlds+`ORDER BY region, id`).Each(scanWorlds(&worlds))); err != nil {
		return nil, fmt.Errorf("list the worlds: %w", err)
	}
	return worlds, nil
}

const selectWorlds = `SELECT region, id, release, follows FROM worlds `

func scanWorlds(into *[]World) func(database.Scanner) error {
	return func(s database.Scanner) error {
		var w World
		err := s.Scan(&w.Region, &w.ID, &w.Release, &w.Follows)
		*into = append(*into, w)
		return err
	}
}
