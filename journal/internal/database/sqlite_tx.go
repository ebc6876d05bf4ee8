package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// A write transaction already has the whole database, so {lock} has nothing to add.
var sqliteWords = strings.NewReplacer("{now}", "CAST(unixepoch('subsec') * 1000 AS INTEGER)", "{lock}", "")

// sqliteConn is a connection and the statements prepared on it.
type sqliteConn struct {
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
}

type sqliteTx struct {
	*sqliteConn
	ctx       context.Context
	committed bool
}

func (c *sqliteConn) transact(ctx context.Context, begin string, body func(Tx) error) error {
	tx := &sqliteTx{sqliteConn: c, ctx: ctx}
	if err := tx.Run(Exec(begin)); err != nil {
		return err
	}
	defer func() {
		if !tx.committed {
			_ = c.execute(ctx, Exec("ROLLBACK")) // fails if SQLite has rolled back by itself
		}
	}()
	return body(tx)
}

func (tx *sqliteTx) Run(statements ...Statement) error {
	for _, statement := range statements {
		if err := tx.ctx.Err(); err != nil {
			return err
		}
		if err := tx.execute(tx.ctx, statement); err != nil {
			return classifySQLite(err)
		}
	}
	return nil
}

func (tx *sqliteTx) Commit(statements ...Statement) error {
	err := tx.Run(append(statements, Exec("COMMIT"))...)
	tx.committed = err == nil
	return err
}

func (c *sqliteConn) execute(ctx context.Context, s Statement) (err error) {
	// Cancellation is checked between statements. Within one it would cost a
	// goroutine each time, and an interrupted connection is thrown away.
	ctx = context.WithoutCancel(ctx)
	prepared := c.prepared[s.sql]
	if prepared == nil {
		if prepared, err = c.conn.PrepareContext(ctx, sqliteWords.Replace(s.sql)); err != nil { //nolint:sqlclosecheck // kept until close
			return err
		}
		c.prepared[s.sql] = prepared
	}
	if s.row == nil {
		_, err = prepared.ExecContext(ctx, s.args...)
		return err
	}
	rows, err := prepared.QueryContext(ctx, s.args...) //nolint:rowserrcheck // read checks it
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	return s.read(rows)
}

func (c *sqliteConn) close() (err error) {
	for _, statement := range c.prepared {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.conn.Close())
}

func classifySQLite(err error) error {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok && cause.Code() == codes.SQLITE_FULL {
		return fmt.Errorf("%w: %w", ErrFull, err)
	}
	return err
}
