package journal

import (
	"context"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// MaxDocumentBytes is the size of the largest [Document].
const MaxDocumentBytes = 64 << 20

// Document is a server's own file, such as a key, kept where all nodes and every backup find it.
type Document struct {
	Name    string
	Data    []byte
	Changed time.Time
}

// Document returns the one with a name, or ErrUnknown.
func (s *Store) Document(ctx context.Context, name string) (Document, error) {
	var found []Document
	err := s.run(ctx, database.Read, database.Query(selectDocuments+`name = $1`, name).Each(collectDocuments(&found)))
	if err == nil && found == nil {
		err = ErrUnknown
	}
	if err != nil {
		return Document{}, fmt.Errorf("read %q: %w", name, err)
	}
	return found[0], nil
}

// Documents returns those whose names have a prefix, in order.
func (s *Store) Documents(ctx context.Context, prefix string) (found []Document, err error) {
	err = s.run(ctx, database.Read,
		database.Query(selectDocuments+`substr(name, 1, length($1)) = $1 ORDER BY name`, prefix).Each(collectDocuments(&found)))
	if err != nil {
		return nil, fmt.Errorf("list %q: %w", prefix, err)
	}
	return found, nil
}

const selectDocuments = `SELECT name, data, changed_ms FROM documents WHERE `

func collectDocuments(found *[]Document) func(database.Scanner) error {
	return func(row database.Scanner) error {
		var d Document
		var changed int64
		err := row.Scan(&d.Name, &d.Data, &changed)
		d.Changed = time.UnixMilli(changed)
		*found = append(*found, d)
		return err
	}
}

// PutDocument stores a document, in place of any with its name.
func (s *Store) PutDocument(ctx context.Context, name string, data []byte) error {
	return s.writeDocument(ctx, name, data, `UPDATE SET data = excluded.data, changed_ms = excluded.changed_ms WHERE documents.data <> excluded.data`)
}

// AddDocument stores a document, unless one has its name.
func (s *Store) AddDocument(ctx context.Context, name string, data []byte) error {
	return s.writeDocument(ctx, name, data, `NOTHING`)
}

func (s *Store) writeDocument(ctx context.Context, name string, data []byte, onConflict string) error {
	if err := checkName("document", name); err != nil {
		return err
	}
	if len(data) > MaxDocumentBytes {
		return fmt.Errorf("%w document %q: it has %d bytes, and the limit is %d", ErrInvalid, name, len(data), MaxDocumentBytes)
	}
	err := s.run(ctx, database.Write, database.Exec(`INSERT INTO documents (name, data, changed_ms) VALUES ($1, $2, {now})
		ON CONFLICT (name) DO `+onConflict, name, append([]byte{}, data...)))
	if err != nil {
		return fmt.Errorf("store %q: %w", name, err)
	}
	return nil
}

// DeleteDocument removes a document, if there is one.
func (s *Store) DeleteDocument(ctx context.Context, name string) error {
	if err := s.run(ctx, database.Write, database.Exec(`DELETE FROM documents WHERE name = $1`, name)); err != nil {
		return fmt.Errorf("delete %q: %w", name, err)
	}
	return nil
}

// TryLock takes or extends holder's lock of a name, for a time by the database's clock.
// It reports false while another holder's lasts.
func (s *Store) TryLock(ctx context.Context, name, holder string, lasts time.Duration) (held bool, err error) {
	err = s.run(ctx, database.Write, database.Query(`INSERT INTO locks (name, holder, expires_ms) VALUES ($1, $2, {now} + $3)
		ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires_ms = excluded.expires_ms
		WHERE locks.holder = excluded.holder OR locks.expires_ms < {now} RETURNING 1`, name, holder, lasts.Milliseconds()).Into(&held, new(int64)))
	if err != nil {
		return false, fmt.Errorf("lock %q: %w", name, err)
	}
	return held, nil
}

// Unlock ends a lock, if holder has it.
func (s *Store) Unlock(ctx context.Context, name, holder string) error {
	if err := s.run(ctx, database.Write, database.Exec(`DELETE FROM locks WHERE name = $1 AND holder = $2`, name, holder)); err != nil {
		return fmt.Errorf("unlock %q: %w", name, err)
	}
	return nil
}
