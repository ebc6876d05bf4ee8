package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
)

const (
	sqliteFile    = "journal.db"
	sqliteLock    = "journal.lock"
	sqliteReaders = 2 // so that an audit does not hold up a returning guest
	// keptLogBytes is twice what the write-ahead log reaches between checkpoints. Left to itself, SQLite
	// keeps the log as large as an asset, or the writes beside a backup, have ever made it.
	keptLogBytes = 8 << 20
)

// The driver applies these to each connection.
var sqliteOptions = fmt.Sprintf("mode=rw&_pragma=busy_timeout(5000)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_pragma=journal_size_limit(%d)", keptLogBytes)

var sqliteSchema = schema{goose.DialectSQLite3, "migrations/sqlite", `SELECT COUNT(*) FROM sqlite_schema WHERE name = $1`, SchemaVersion}

// sqliteDB queues writers on one connection, which is fairer and quicker than
// SQLite's own sleeping and retrying.
type sqliteDB struct {
	schema           schema
	pool             *sql.DB
	lock             *flock.Flock // nil if shared or in memory
	writer, readers  chan *sqliteConn
	conns            []*sqliteConn
	urgent           chan *sqliteConn // Hands the writer to a heartbeat, ahead of the queue.
	mu               sync.RWMutex     // held for reading by each transaction, so that Close waits
	closed, inMemory bool
}

// OpenSQLite opens the journal in dir. Unless shared, it creates, locks and migrates it.
func OpenSQLite(ctx context.Context, dir string, shared bool) (DB, error) {
	if dir == "" {
		return nil, errors.New("the journal needs a data folder or a database URL")
	}
	db := &sqliteDB{schema: sqliteSchema}
	if err := db.openFile(ctx, dir, shared); err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("cannot open the journal in %s: %w", dir, classifySQLite(err))
	}
	return db, nil
}

// OpenMemory returns an empty database that lives as long as its one connection.
func OpenMemory(ctx context.Context) (DB, error) {
	db := &sqliteDB{schema: sqliteSchema, inMemory: true}
	if err := db.connect(ctx, ":memory:", false); err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("cannot open a journal in memory: %w", err)
	}
	return db, nil
}

func (db *sqliteDB) openFile(ctx context.Context, dir string, shared bool) error {
	path, err := filepath.Abs(filepath.Join(dir, sqliteFile))
	if err != nil {
		return err
	}
	options := sqliteOptions
	if shared {
		if _, err = os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return ErrNoJournal
		}
	} else {
		options += "&_pragma=journal_mode(WAL)"
		err = db.lockAndCreate(path)
	}
	if err != nil {
		return err
	}
	// A Windows path needs the leading slash that a Unix one has.
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return db.connect(ctx, name.String(), shared)
}

func (db *sqliteDB) lockAndCreate(path string) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	db.lock = flock.New(filepath.Join(dir, sqliteLock), flock.SetPermissions(0o600))
	switch locked, err := db.lock.TryLock(); {
	case err != nil:
		return err
	case !locked:
		return errors.New("another server or a restore is using it; stop that, choose another folder, or share a PostgreSQL database")
	}
	// SQLite would make the file readable by all. Its side files copy this mode.
	// One that exists is never opened here: closing it would drop the locks that SQLite has on it in this process.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

func (db *sqliteDB) connect(ctx context.Context, name string, shared bool) (err error) {
	if db.pool, err = sql.Open("sqlite", name); err != nil {
		return err
	}
	if db.inMemory {
		db.pool.SetMaxOpenConns(1)
	}
	if err := db.schema.migrate(ctx, db.pool, shared); err != nil {
		return err
	}
	db.urgent = make(chan *sqliteConn)
	if db.writer, err = db.pin(ctx, 1); err != nil || db.inMemory {
		db.readers = db.writer
		return err
	}
	db.readers, err = db.pin(ctx, sqliteReaders)
	return err
}

// pin takes n connections out of the pool for good, and returns them as a queue.
func (db *sqliteDB) pin(ctx context.Context, n int) (chan *sqliteConn, error) {
	queue := make(chan *sqliteConn, n)
	for range n {
		conn, err := db.pool.Conn(ctx)
		if err != nil {
			return nil, err
		}
		pinned := &sqliteConn{conn: conn, prepared: map[string]*sql.Stmt{}}
		db.conns = append(db.conns, pinned)
		queue <- pinned
	}
	return queue, nil
}

func (db *sqliteDB) Transact(ctx context.Context, mode Mode, body func(Tx) error) error {
	db.mu.RLock()
	defer db.mu.RUnlock()
	if db.closed {
		return errClosed
	}
	queue, begin := db.writer, "BEGIN IMMEDIATE"
	if mode == Read || mode == Scan {
		queue, begin = db.readers, "BEGIN"
	}
	var conn *sqliteConn
	var urgent chan *sqliteConn
	if mode == Heartbeat {
		urgent = db.urgent // Behind a crowd's writes, a lease would lapse.
	}
	select {
	case conn = <-queue:
	case conn = <-urgent:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer db.giveBack(conn, queue)
	return conn.transact(ctx, begin, body)
}

func (db *sqliteDB) giveBack(conn *sqliteConn, queue chan *sqliteConn) {
	if queue == db.writer {
		select {
		case db.urgent <- conn:
			return
		default:
		}
	}
	queue <- conn
}

func (*sqliteDB) LocalIP() net.IP { return nil }

func (db *sqliteDB) Close() (err error) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if db.closed {
		return nil
	}
	db.closed = true
	for _, conn := range db.conns {
		err = errors.Join(err, conn.close())
	}
	if db.pool != nil {
		err = errors.Join(err, db.pool.Close())
	}
	if db.lock != nil {
		err = errors.Join(err, db.lock.Unlock())
	}
	return err
}
