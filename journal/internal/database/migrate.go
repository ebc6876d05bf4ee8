package database

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

// SchemaVersion is the number of the last migration, which is the same for each database.
var SchemaVersion = func() (last int64) {
	files, _ := fs.Glob(migrations, "migrations/postgres/*.sql")
	for _, file := range files {
		number, _ := goose.NumericComponent(file)
		last = max(last, number)
	}
	return last
}()

const versionTable = "schema_versions"

// Why a shared open can fail.
var (
	ErrNoJournal = errors.New("there is no journal there")
	ErrBehind    = errors.New("start the server once to migrate it")
)

// schema is one database's way to its migrations.
type schema struct {
	dialect     goose.Dialect
	folder      string
	countTables string // counts the tables named $1
	upTo        int64
}

// needsMigration reports whether db is behind, or why it cannot be used. It writes nothing.
func (s schema) needsMigration(ctx context.Context, db *sql.DB, shared bool) (bool, error) {
	var tables, version int64
	err := db.QueryRowContext(ctx, s.countTables, versionTable).Scan(&tables)
	if err == nil && tables > 0 {
		err = db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM `+versionTable).Scan(&version)
	}
	switch {
	case err != nil:
		return false, err
	case version > SchemaVersion:
		return false, fmt.Errorf("it has schema %d and this build knows only up to %d: use a newer wayfare", version, SchemaVersion)
	case shared && version == 0:
		return false, ErrNoJournal
	case shared && version < SchemaVersion:
		return false, fmt.Errorf("it has schema %d and this build needs %d: %w", version, SchemaVersion, ErrBehind)
	}
	return version < SchemaVersion, nil
}

// migrate brings db up to date. The caller keeps other migrators out.
func (s schema) migrate(ctx context.Context, db *sql.DB, shared bool) error {
	if behind, err := s.needsMigration(ctx, db, shared); !behind {
		return err
	}
	files, err := fs.Sub(migrations, s.folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(s.dialect, db, files, goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.UpTo(ctx, s.upTo)
	return err
}
