package journal

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Order is that of a listing.
type Order uint8

// The orders. Entries with equal numbers go by key, in the same direction.
const (
	ByKey Order = iota // as bytes
	HighestFirst
	LowestFirst
)

// defaultListed is the limit of a query that gives none.
const defaultListed = 100

// Query chooses entries of the shared store.
type Query struct {
	Prefix string
	Order  Order
	// After, if it has a key, is the last entry of the page before.
	After Entry
	// Limit is at most MaxListed, and 100 if it is 0.
	Limit int
}

// Entry reads one key of a region's store. If that is absent, the entry has only the key.
func (s *Store) Entry(ctx context.Context, region, key string) (Entry, error) {
	if err := checkName("key", key); err != nil {
		return Entry{}, err
	}
	found := []Entry{{Key: key}}
	query := database.Query(`SELECT key, value, number, version FROM entries WHERE region = $1 AND key = $2`, region, key)
	if err := s.run(ctx, database.Read, query.Each(scanEntries(&found))); err != nil {
		return Entry{}, fmt.Errorf("read %q from the store: %w", key, err)
	}
	return found[len(found)-1], nil
}

// Entries lists from one snapshot of a region's store.
func (s *Store) Entries(ctx context.Context, region string, q Query) (found []Entry, err error) {
	if err := q.check(); err != nil {
		return nil, err
	}
	if err := s.run(ctx, database.Read, q.statement(region).Each(scanEntries(&found))); err != nil {
		return nil, fmt.Errorf("list %q in the store: %w", q.Prefix, err)
	}
	return found, nil
}

func (q Query) check() error {
	switch {
	case q.Limit < 0 || q.Limit > MaxListed:
		return fmt.Errorf("%w query: its limit is %d, and may be 0 to %d", ErrInvalid, q.Limit, MaxListed)
	case q.Order > LowestFirst:
		return fmt.Errorf("%w query: %d is not an order", ErrInvalid, q.Order)
	}
	return cmp.Or(checkName("prefix", cmp.Or(q.Prefix, "none")), checkName("key", cmp.Or(q.After.Key, "none")))
}

// lastSuffix sorts after the rest of every key.
var lastSuffix = strings.Repeat(string(utf8.MaxRune), MaxNameBytes/utf8.UTFMax)

func (q Query) statement(region string) database.Result {
	args := []any{region, cmp.Or(q.Limit, defaultListed)}
	mark := func(arg any) string {
		args = append(args, arg)
		return fmt.Sprint("$", len(args))
	}
	sql, shelf := `SELECT key, value, number, version FROM entries WHERE region = $1`, shelfOf(q.Prefix)
	ranked := q.Order != ByKey && shelf != ""
	if ranked {
		sql += ` AND shelf = ` + mark(shelf)
	}
	// A range of keys would tempt the planner away from the index of numbers.
	if !ranked || shelf != q.Prefix {
		sql += ` AND key >= ` + mark(q.Prefix) + ` AND key <= ` + mark(q.Prefix+lastSuffix)
	}
	switch {
	case q.After.Key == "":
	case q.Order == ByKey:
		sql += ` AND key > ` + mark(q.After.Key)
	case q.Order == HighestFirst:
		sql += ` AND (number, key) < (` + mark(q.After.Number) + `, ` + mark(q.After.Key) + `)`
	default:
		sql += ` AND (number, key) > (` + mark(q.After.Number) + `, ` + mark(q.After.Key) + `)`
	}
	order := [...]string{ByKey: `key`, HighestFirst: `number DESC, key DESC`, LowestFirst: `number, key`}[q.Order]
	return database.Query(sql+` ORDER BY `+order+` LIMIT $2`, args...)
}
