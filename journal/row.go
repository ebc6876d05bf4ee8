package journal

import (
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal/internal/database"
)

// selectRows starts a query that scanRows can read.
const selectRows = `SELECT t.key, t.kind, t.version, t.payload, COALESCE(t.room, ''), COALESCE(t.holder, ''),
	COALESCE(t.home, ''), t.dormant, t.checksum FROM things t `

// storedRow is a row as it was read, before its payload is trusted.
type storedRow struct {
	Row
	checksum int64
}

func scanRows(visit func(storedRow)) func(database.Scanner) error {
	return func(s database.Scanner) error {
		var r storedRow
		var kind int64
		err := s.Scan((*string)(&r.Key), &kind, &r.Version, &r.Payload, (*string)(&r.Owner.Room),
			(*string)(&r.Owner.Holder), (*string)(&r.Home), &r.Dormant, &r.checksum)
		if err == nil {
			r.Kind, r.Payload = Kind(kind), nilIfEmpty(r.Payload)
			visit(r)
		}
		return err
	}
}

// isDestroyed says what the dormant column means: no room loads the row, and only a traveler wakes.
func isDestroyed(kind Kind, dormant bool) bool { return dormant && kind != Traveler }

func (r storedRow) verify() error {
	if r.checksum != checksumOf(r.Thing) {
		return fmt.Errorf("the payload of %q is %w: %w", r.Key, ErrDamaged, errChecksum)
	}
	return nil
}

// checksumOf covers the key and kind too, so that another thing's payload does not pass.
func checksumOf(t Thing) int64 {
	var digest xxhash.Digest
	digest.Reset()
	_, _ = digest.Write(append(wire.AppendBytes(make([]byte, 0, 64), t.Key), byte(t.Kind)))
	_, _ = digest.Write(t.Payload)
	return int64(digest.Sum64())
}

// write returns the statement that applies a move which the rules have passed.
func (m Move) write() database.Statement {
	payload := m.Payload
	if payload == nil {
		payload = []byte{} // nil would be stored as NULL
	}
	args := []any{string(m.Key), m.Version + 1, nullable(m.To.Room), nullable(m.To.Holder), m.Dormant || m.Destroyed, payload, checksumOf(m.Thing)}
	if m.Version == 0 {
		return database.Exec(`INSERT INTO things (key, version, room, holder, dormant, payload, checksum, kind, home)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`, append(args, int64(m.Kind), nullable(m.Home))...)
	}
	return database.Exec(`UPDATE things SET version = $2, room = $3, holder = $4, dormant = $5, payload = $6, checksum = $7
		WHERE key = $1`, args...)
}

func nullable[T ~string](name T) any {
	if name == "" {
		return nil
	}
	return string(name)
}

// nilIfEmpty gives an empty payload one form, wherever it was read from.
func nilIfEmpty(b []byte) []byte {
	if len(b) == 0 {
		return nil
	}
	return b
}
