package database

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	connectTimeout = 5 * time.Second
	defaultConns   = 8
	// pingTimeout is for a connection that has been idle, which a firewall may have forgotten.
	pingTimeout = time.Second
	// closeTimeout is how long a connection that has been given up may take to say goodbye.
	closeTimeout = 250 * time.Millisecond

	migrationLock = 0x77617966617265 // "wayfare"
	migrationPoll = 50 * time.Millisecond
)

var postgresSchema = schema{goose.DialectPostgres, "migrations/postgres", `SELECT COUNT(to_regclass($1::text))`, SchemaVersion}

type postgresDB struct {
	pool, heartbeats *pgxpool.Pool
	localIP          net.IP

	stalledAfter time.Duration
	heldUp       atomic.Bool // A write has run out of time since stalled transactions were last ended.
}

// OpenPostgres connects to the database at url and, unless shared, migrates it.
func OpenPostgres(ctx context.Context, url string, shared bool) (DB, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	db, err := connectPostgres(ctx, config, shared)
	if err != nil {
		c := config.ConnConfig
		return nil, redact(fmt.Errorf("cannot open the journal in PostgreSQL at %s:%d: %w", c.Host, c.Port, err), c.Password)
	}
	return db, nil
}

func connectPostgres(ctx context.Context, config *pgxpool.Config, shared bool) (DB, error) {
	pooled, localIP, err := probe(ctx, config.ConnConfig)
	if err != nil {
		return nil, err
	}
	if pooled && config.ConnConfig.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	if err := migratePostgres(ctx, config.ConnConfig, shared); err != nil {
		return nil, err
	}
	config.PingTimeout, config.BeforeClose = cmp.Or(config.PingTimeout, pingTimeout), hurry
	single := config.Copy()
	single.MaxConns, single.MinConns, single.MinIdleConns = 1, 0, 0
	db := &postgresDB{localIP: localIP, stalledAfter: stalledAfter}
	if db.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	if db.heartbeats, err = pgxpool.NewWithConfig(ctx, single); err != nil {
		db.pool.Close()
		return nil, err
	}
	return db, nil
}

// hurry cuts short pgx's wait of 15 s for a silent server to hang up, for which a connection keeps its place in the pool.
func hurry(conn *pgx.Conn) {
	socket := conn.PgConn().Conn()
	time.AfterFunc(closeTimeout, func() { _ = socket.Close() }) // It has most likely been closed by then.
}

// probe reports whether a connection may change its server between
// transactions, which would lose named prepared statements. A pooler gives
// itself away by greeting the client with a process id of its own making.
func probe(ctx context.Context, config *pgx.ConnConfig) (pooled bool, localIP net.IP, err error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, nil, err
	}
	defer func() { _ = conn.Close(ctx) }()
	if local, ok := conn.PgConn().Conn().LocalAddr().(*net.TCPAddr); ok {
		localIP = local.IP
	}
	var pid uint32
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&pid)
	return pid != conn.PgConn().PID(), localIP, err
}

func migratePostgres(ctx context.Context, config *pgx.ConnConfig, shared bool) error {
	db := stdlib.OpenDB(*config)
	defer func() { _ = db.Close() }()
	for {
		if behind, err := postgresSchema.needsMigration(ctx, db, shared); !behind {
			return err
		}
		if done, err := tryMigration(ctx, db); done || err != nil {
			return err
		}
		select {
		case <-time.After(migrationPoll):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// tryMigration migrates unless another node is doing so. The lock belongs to a
// transaction, and nobody waits on it: waiters could use up a pooler's connections.
func tryMigration(ctx context.Context, db *sql.DB) (done bool, err error) {
	guard, err := db.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer func() { _ = guard.Rollback() }()
	err = guard.QueryRowContext(ctx, `SELECT pg_try_advisory_xact_lock($1),
		set_config('idle_in_transaction_session_timeout', '10min', true)`, int64(migrationLock)).Scan(&done, new(string))
	if !done || err != nil {
		return false, err
	}
	return true, postgresSchema.migrate(ctx, db, false)
}

func (db *postgresDB) LocalIP() net.IP { return db.localIP }

func (db *postgresDB) Close() error {
	db.pool.Close()
	db.heartbeats.Close()
	return nil
}
