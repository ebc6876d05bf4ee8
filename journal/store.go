package journal

import (
	"context"
	"fmt"
	"net"
	"time"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Config says where a journal is.
type Config struct {
	// URL selects PostgreSQL. The PG* variables supply what it leaves out.
	URL string
	// Dir is the folder of the embedded journal, used when URL is empty.
	Dir string
	// Shared opens the journal beside a running server: it takes no lock,
	// never creates or migrates, and cannot acquire rooms.
	Shared bool
}

// Store is an open journal. It is safe for concurrent use.
type Store struct {
	db       database.DB
	shared   bool
	contact  contact
	unstored unstoredReceipts // nil unless this process is the only writer
}

// Open opens a journal and, unless it is shared, creates or migrates it. Its
// errors are one line, and never contain a password.
func Open(ctx context.Context, config Config) (*Store, error) {
	db, err := config.open(ctx)
	if err != nil {
		return nil, err
	}
	s := newStore(db)
	s.shared = config.Shared
	var restoring bool
	if err = s.run(ctx, database.Read, findRestore(&restoring)); restoring {
		err = ErrRestoring
	}
	if err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("cannot open the journal: %w", err)
	}
	if config.URL == "" && !config.Shared {
		s.unstored = unstoredReceipts{}
		if err := s.retireAllNodes(ctx); err != nil {
			_ = db.Close()
			return nil, fmt.Errorf("cannot write to the journal in %s: %w", config.Dir, err)
		}
	}
	return s, nil
}

func (c Config) open(ctx context.Context) (database.DB, error) {
	if c.URL != "" {
		return database.OpenPostgres(ctx, c.URL, c.Shared)
	}
	return database.OpenSQLite(ctx, c.Dir, c.Shared)
}

// OpenMemory returns an empty journal that has the same rules and is lost on Close.
func OpenMemory(ctx context.Context) (*Store, error) {
	db, err := database.OpenMemory(ctx)
	if err != nil {
		return nil, err
	}
	return newStore(db), nil
}

func newStore(db database.DB) *Store {
	return &Store{db: db, contact: contact{now: time.Now}}
}

// Close waits for running calls and closes the journal. It does not resign.
func (s *Store) Close() error { return s.db.Close() }

// LocalIP returns the address from which this process reaches the database, or nil if that is not over IP.
func (s *Store) LocalIP() net.IP { return s.db.LocalIP() }

// run executes statements as one transaction.
func (s *Store) run(ctx context.Context, mode database.Mode, statements ...database.Statement) error {
	return s.db.Transact(ctx, mode, func(tx database.Tx) error { return tx.Commit(statements...) })
}
