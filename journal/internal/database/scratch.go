package database

import (
	"context"
	"errors"
)

// Fill makes an embedded journal in dir at an earlier or the current schema, with the rows that
// feed gives. Opening it then migrates it, as it would any journal of that time.
func Fill(ctx context.Context, dir string, version int64, feed func(Sink) error) (err error) {
	db := &sqliteDB{schema: sqliteSchema}
	db.schema.upTo = version
	defer func() { err = errors.Join(err, db.Close()) }()
	if err := db.openFile(ctx, dir, false); err != nil {
		return classifySQLite(err)
	}
	tables, err := tablesOf(ctx, db)
	if err != nil {
		return err
	}
	return Load(ctx, db, tables, feed)
}
