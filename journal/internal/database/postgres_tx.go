package database

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

var postgresWords = strings.NewReplacer(
	"{now}", "(extract(epoch FROM clock_timestamp()) * 1000)::bigint", "{lock}", "FOR UPDATE")

// Both last for one transaction. Where that can lock a running room, the idle timeout is
// shorter than a lease, so the rooms of a stopped process are unlocked before they can be taken over.
const setTimeouts = `SELECT set_config('statement_timeout', $1, true), set_config('idle_in_transaction_session_timeout', $2, true)`

// Neither timeout ends a transaction whose client falls silent within a batch, or stops reading
// its answers: it would keep its locks until TCP gave up, which takes hours. So a node
// whose write has been held up ends those whose last statement began stalledAfter ago.
const (
	stalledAfter = 5 * time.Second
	endStalled   = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND usename = session_user AND application_name = current_setting('application_name')
		AND backend_xid IS NOT NULL AND state = 'active' AND wait_event_type = 'Client'
		AND query_start < clock_timestamp() - $1::bigint * interval '1 ms'`
)

// postgresMode is how a transaction starts and how long it may take.
type postgresMode struct {
	begin            string
	statementTimeout string
	idleTimeout      string
	patience         time.Duration // the client's own limit, for a link that goes silent
}

var postgresModes = [...]postgresMode{
	Write:     {"BEGIN ISOLATION LEVEL READ COMMITTED", "5s", "2s", 15 * time.Second},
	Heartbeat: {"BEGIN ISOLATION LEVEL READ COMMITTED", "2s", "2s", 3 * time.Second},
	Read:      {"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", "5s", "2s", 15 * time.Second},
	Scan:      {"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", "1h", "1min", 2 * time.Hour},
	Bulk:      {"BEGIN ISOLATION LEVEL READ COMMITTED", "1h", "1min", 24 * time.Hour},
}

type postgresTx struct {
	ctx     context.Context
	conn    *pgx.Conn
	opening []Statement // sent with the first batch, to save a round trip
}

func (db *postgresDB) Transact(ctx context.Context, mode Mode, body func(Tx) error) error {
	settings, pool := postgresModes[mode], db.pool
	if mode == Heartbeat {
		pool = db.heartbeats
	}
	ctx, cancel := context.WithTimeout(ctx, settings.patience)
	defer cancel()
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return redact(fmt.Errorf("%w: %w", ErrAway, err), pool.Config().ConnConfig.Password)
	}
	defer conn.Release() // closes a connection that is still in a transaction
	opening := []Statement{Exec(settings.begin), Exec(setTimeouts, settings.statementTimeout, settings.idleTimeout)}
	if mode == Heartbeat {
		// A slow disk must not cost a node its lease, and a crash of the database ends all leases anyway.
		opening = append(opening, Exec(`SET LOCAL synchronous_commit = off`))
	}
	writes := mode == Write || mode == Heartbeat
	if writes && db.heldUp.Swap(false) {
		opening = append(opening, Exec(endStalled, db.stalledAfter.Milliseconds()))
	}
	if err = body(&postgresTx{ctx, conn.Conn(), opening}); writes && ranOutOfTime(err) {
		db.heldUp.Store(true)
	}
	if err != nil && conn.Conn().IsClosed() {
		return fmt.Errorf("%w: %w", ErrAway, err)
	}
	const idle = 'I'
	if conn.Conn().PgConn().TxStatus() != idle {
		_, _ = conn.Exec(ctx, "ROLLBACK")
	}
	return err
}

func (tx *postgresTx) Run(statements ...Statement) error {
	if len(statements) == 0 {
		return nil
	}
	var batch pgx.Batch
	for _, s := range append(tx.opening, statements...) {
		queued := batch.Queue(postgresWords.Replace(s.sql), s.args...)
		if s.row != nil {
			queued.Query(func(rows pgx.Rows) error { return s.read(rows) })
		}
	}
	tx.opening = nil
	return classifyPostgres(tx.conn.SendBatch(tx.ctx, &batch).Close())
}

// Commit relies on the server skipping the rest of a batch after an error. One in reading a row is too late to stop it.
func (tx *postgresTx) Commit(statements ...Statement) error {
	return tx.Run(append(statements, Exec("COMMIT"))...)
}

func ranOutOfTime(err error) bool {
	const queryCanceled = "57014"
	cause, refused := errors.AsType[*pgconn.PgError](err)
	return refused && cause.Code == queryCanceled || errors.Is(err, context.DeadlineExceeded)
}

func classifyPostgres(err error) error {
	const uniqueViolation, deadlock, diskFull = "23505", "40P01", "53100"
	// After a FATAL or a PANIC, the commit may have been written all the same.
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok && cause.SeverityUnlocalized == "ERROR" {
		switch cause.Code {
		case uniqueViolation, deadlock:
			return fmt.Errorf("%w: %w", ErrCollision, err)
		case diskFull:
			return fmt.Errorf("%w: %w", ErrFull, err)
		}
	}
	return err
}
