package journal

import (
	"fmt"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Recount is what a move does to the number of goods that an item stands for.
// The zero Recount leaves that as it is.
type Recount struct {
	Goods         string // what is counted; it never changes for one item
	Before, After int64  // After is 0 if, and only if, the move destroys the item
}

// Supply is how many of each kind of goods are created, less those consumed.
type Supply map[string]int64

// stack is a row of stacks. An item has one from its first Recount until it is destroyed.
type stack struct {
	goods string
	count int64
}

// stacks are the facts about the items that an operation recounts or destroys.
type stacks map[Key]stack

func (m Move) checkRecount() error {
	switch r := m.Recount; {
	case r == Recount{}:
		return nil
	case m.Kind != Item || r.Before < 0 || r.After < 0 || max(r.Before, r.After) > MaxNumber || m.Destroyed != (r.After == 0):
		return fmt.Errorf("%w recount of %v %q from %d to %d: only an item has a count, which is 0 once it is destroyed",
			ErrInvalid, m.Kind, m.Key, r.Before, r.After)
	default:
		return checkName("goods", r.Goods)
	}
}

func (op Operation) counts() bool {
	return len(op.Supply) > 0 || slices.ContainsFunc(op.Moves, func(m Move) bool { return m.Recount.Goods != "" })
}

// checkBalance proves that goods only move, apart from those that op says it creates or consumes.
func (op Operation) checkBalance() error {
	if !op.counts() {
		return nil
	}
	surplus := Supply{}
	for goods, count := range op.Supply {
		surplus[goods] -= count
	}
	for _, move := range op.Moves {
		surplus[move.Recount.Goods] += move.Recount.After - move.Recount.Before
	}
	for _, goods := range slices.Sorted(maps.Keys(surplus)) {
		if surplus[goods] != 0 {
			return fmt.Errorf("%w operation: its stacks of %q are out by %d", ErrInvalid, goods, surplus[goods])
		}
	}
	return nil
}

func (s stacks) gather(op Operation) []database.Statement {
	var keys []Key
	for _, move := range op.Moves {
		if move.Version > 0 && (move.Destroyed || move.Recount.Goods != "") {
			keys = append(keys, move.Key)
		}
	}
	return database.QueryIn(`SELECT key, goods, count FROM stacks WHERE key IN ({list})`, keys, s.scan)
}

func (s stacks) scan(row database.Scanner) error {
	var key string
	var found stack
	err := row.Scan(&key, &found.goods, &found.count)
	s[Key(key)] = found
	return err
}

func (s stacks) refusal(move Move) error {
	if row, counted := s[move.Key]; counted && row != (stack{move.Recount.Goods, move.Recount.Before}) {
		return fmt.Errorf("%q is %d of %q, not %d of %q", move.Key, row.count, row.goods, move.Recount.Before, move.Recount.Goods)
	}
	return nil
}

// supply returns op's own, and what it is the first to count: items that a world authored.
func (s stacks) supply(op Operation) Supply {
	if !op.counts() {
		return nil
	}
	supply := Supply{}
	maps.Copy(supply, op.Supply)
	for _, move := range op.Moves {
		if _, counted := s[move.Key]; !counted && move.Recount.Before > 0 {
			supply[move.Recount.Goods] += move.Recount.Before
		}
	}
	return supply
}

func (r Recount) write(key Key) database.Statement {
	if r.After == 0 {
		return database.Exec(`DELETE FROM stacks WHERE key = $1`, string(key))
	}
	return database.Exec(`INSERT INTO stacks (key, goods, count) VALUES ($1, $2, $3)
		ON CONFLICT (key) DO UPDATE SET count = excluded.count`, string(key), r.Goods, r.After)
}
