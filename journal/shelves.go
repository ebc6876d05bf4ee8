package journal

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// shelves are the entries that an operation's writes name. Each is locked, present or not,
// until the transaction ends, which makes operations serializable.
type shelves struct {
	region        string
	before, after []Entry // in key order
}

// shelfOf returns a key up to its first slash. Each shelf has its own run of the index of numbers.
func shelfOf(key string) string { return key[:strings.IndexByte(key, '/')+1] }

// gather locks in key order, after the rooms and accounts, so that operations cannot deadlock.
// An absent key is locked by a row of version 0, which is never committed.
func (s *shelves) gather(op Operation) (locks []database.Statement) {
	s.region = op.Region
	var keys []string
	for _, w := range op.Writes {
		keys = append(keys, w.Key)
	}
	for _, key := range distinct(keys) {
		locks = append(locks, database.Query(`INSERT INTO entries (region, key, shelf, version, number, value) VALUES ($1, $2, $3, 0, 0, $4)
			ON CONFLICT (region, key) DO UPDATE SET version = entries.version RETURNING key, value, number, version`,
			s.region, key, shelfOf(key), []byte{}).Each(scanEntries(&s.before)))
	}
	return locks
}

func scanEntries(list *[]Entry) func(database.Scanner) error {
	return func(row database.Scanner) error {
		var e Entry
		var value []byte
		err := row.Scan(&e.Key, &value, &e.Number, &e.Version)
		e.Value = string(value)
		*list = append(*list, e)
		return err
	}
}

// refusal works out what op leaves, or says why it may not commit.
func (s *shelves) refusal(op Operation) (err error) {
	s.after = slices.Clone(s.before)
	for _, w := range op.Writes {
		i, _ := slices.BinarySearchFunc(s.after, w.Key, func(e Entry, key string) int { return strings.Compare(e.Key, key) })
		if s.after[i], err = w.apply(s.after[i], versionBy(op.ID)); err != nil {
			return err
		}
	}
	return nil
}

// versionBy is not a counter, which would start again when a key is deleted and
// set: a buyer who had read the old listing would then get the new one.
func versionBy(id OperationID) int64 { return int64(xxhash.Sum64String(string(id))%MaxNumber) + 1 }

// leave returns the statements that turn the locked entries into others.
func (s *shelves) leave(entries []Entry) (writes []database.Statement) {
	for i, e := range entries {
		switch {
		case e.Version == 0:
			writes = append(writes, database.Exec(`DELETE FROM entries WHERE region = $1 AND key = $2`, s.region, e.Key))
		case e != s.before[i]:
			writes = append(writes, database.Exec(`UPDATE entries SET value = $3, number = $4, version = $5 WHERE region = $1 AND key = $2`,
				s.region, e.Key, append([]byte{}, e.Value...), e.Number, e.Version))
		}
	}
	return writes
}
