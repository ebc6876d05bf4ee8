package journal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/wayfare/wayfare/journal/internal/archive"
	"github.com/wayfare/wayfare/journal/internal/database"
)

// Archive is a backup whose checksum is right.
type Archive struct{ file *archive.Reader }

// IsArchive reports whether a file begins as a backup does.
func IsArchive(file io.ReaderAt) bool { return archive.Begins(file) }

// OpenArchive checks what [Store.Backup] wrote.
func OpenArchive(file io.ReaderAt, size int64) (*Archive, error) {
	r, err := archive.Open(file, size)
	if err != nil {
		return nil, err
	}
	if r.Schema < 1 || r.Schema > database.SchemaVersion {
		return nil, fmt.Errorf("it has schema %d and this build knows only up to %d: use a newer wayfare", r.Schema, database.SchemaVersion)
	}
	return &Archive{r}, nil
}

// Taken returns when the backup was made.
func (a *Archive) Taken() time.Time { return a.file.Taken }

// Restore makes a journal hold what the archive does, in one transaction, and returns its audit. It
// refuses one that a server is using and, with ErrOccupied unless overwrite is set, one that holds anything.
//
// From its start until a Restore has succeeded, [Open] returns ErrRestoring. If it
// fails in good order, a journal that it was to overwrite can be opened as it was.
func Restore(ctx context.Context, config Config, from *Archive, overwrite bool, progress Progress) (_ Report, err error) {
	tables, err := database.Tables(ctx)
	if err != nil {
		return Report{}, err
	}
	db, err := config.open(ctx)
	if err != nil {
		return Report{}, err
	}
	target := newStore(db)
	defer func() { err = errors.Join(err, target.Close()) }()
	occupied, err := target.beginRestore(ctx, tables, config.URL != "", overwrite)
	if err != nil {
		return Report{}, err
	}
	report, err := from.copyTo(ctx, target, tables, progress)
	if err != nil && occupied {
		err = errors.Join(err, target.run(context.WithoutCancel(ctx), database.Write, endRestore))
	}
	return report, err
}

var (
	// awaitTurn orders restores and nodes that join, by the lock of a row that every journal has.
	awaitTurn  = database.Exec(`SELECT 1 FROM access_clock {lock}`)
	endRestore = database.Exec(`DELETE FROM restores`)
)

func findRestore(found *bool) database.Statement {
	return database.Query(`SELECT 1 FROM restores`).Into(found, new(int64))
}

// beginRestore shuts servers out. The embedded journal's lock has shown that it has none, whatever it lists.
func (s *Store) beginRestore(ctx context.Context, tables []database.Table, hasNodes, overwrite bool) (occupied bool, err error) {
	err = s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		var served bool
		var node string
		reads := []database.Statement{awaitTurn, database.Query(`SELECT name FROM nodes WHERE expires_ms > {now} LIMIT 1`).Into(&served, &node)}
		for _, t := range tables {
			if t.Name != "access_clock" {
				reads = append(reads, database.Query(`SELECT 1 FROM `+t.Name+` LIMIT 1`).Into(&occupied, new(int64)))
			}
		}
		switch err := tx.Run(reads...); {
		case err != nil:
			return err
		case served && hasNodes:
			return fmt.Errorf("the node %q is serving from this database: stop every node first", node)
		case occupied && !overwrite:
			return ErrOccupied
		}
		return tx.Commit(database.Exec(`INSERT INTO restores (begun_ms) VALUES ({now})`))
	})
	return occupied, err
}

// copyTo goes by way of a temporary journal, in which an old archive is migrated, and any is audited.
func (a *Archive) copyTo(ctx context.Context, target *Store, tables []database.Table, progress Progress) (report Report, err error) {
	dir, err := os.MkdirTemp("", "wayfare-restore-")
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	err = database.Fill(ctx, dir, a.file.Schema, func(sink database.Sink) error {
		counted := &counter{Sink: sink, step: "Unpacking", progress: progress}
		counted.begin(a.file.Rows)
		return a.file.Feed(counted)
	})
	if err != nil {
		return report, fmt.Errorf("unpack the backup in %s: %w", os.TempDir(), err)
	}
	unpacked, err := Open(ctx, Config{Dir: dir})
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, unpacked.Close()) }()
	if report, err = unpacked.Audit(ctx); err != nil {
		return report, err
	}
	return report, database.Load(ctx, target.db, tables, func(sink database.Sink) error {
		counted := &counter{Sink: sink, step: "Restoring", progress: progress}
		return database.Dump(ctx, unpacked.db, tables, func(rows int64) error { counted.begin(rows); return nil }, counted)
	}, database.Exec(`DELETE FROM nodes`), database.Exec(`DELETE FROM declarations`), endRestore)
}
