package journal

import (
	"context"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// CountRoundTrips counts the store's from now on.
func (s *Store) CountRoundTrips() *int {
	db := &countingDB{DB: s.db}
	s.db = db
	return &db.trips
}

type countingDB struct {
	database.DB
	trips int
}

func (db *countingDB) Transact(ctx context.Context, mode database.Mode, body func(database.Tx) error) error {
	return db.DB.Transact(ctx, mode, func(tx database.Tx) error { return body(countingTx{tx, &db.trips}) })
}

type countingTx struct {
	tx    database.Tx
	trips *int
}

func (c countingTx) Run(statements ...database.Statement) error {
	*c.trips++
	return c.tx.Run(statements...)
}

func (c countingTx) Commit(statements ...database.Statement) error {
	*c.trips++
	return c.tx.Commit(statements...)
}
