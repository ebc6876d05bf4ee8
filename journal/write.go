package journal

import (
	"errors"
	"fmt"
	"strings"
)

// The limits of the shared store.
const (
	MaxValueBytes = 64 << 10  // one entry's value
	MaxNumber     = 1<<53 - 1 // either way from 0, so that JavaScript and Lua hold it exactly
	MaxWrites     = 256       // in one operation
	MaxListed     = 1000      // entries in one listing
)

// ErrConflict means that an entry was not as a write expected. See [Receipt.Err].
var ErrConflict = errors.New("the store has changed")

// Entry is what the store that a region's rooms and nodes share has under one key.
type Entry struct {
	Key    string
	Value  string // any bytes
	Number int64  // what Add changes, and listings rank by
	// Version is different after every write, and 0 for a key that is absent. It has no order.
	Version int64
}

// Verb says what a [Write] does.
type Verb uint8

// The verbs. Those that change a number keep the value, and create an absent entry.
const (
	Expect Verb = iota + 1 // Refuse the operation unless the entry's version is Number.
	Set                    // Replace the value and the number.
	Add                    // Add Number to the number.
	Spend                  // Subtract Number, and refuse the operation if that leaves less than 0.
	Raise                  // Set, if the entry is absent or has a lower number.
	Lower                  // Set, if it is absent or has a higher one.
	Delete
)

// Write is one step of an operation in the store. Each sees the result of those before it.
type Write struct {
	Verb   Verb
	Key    string
	Value  string
	Number int64
}

func (op Operation) checkWrites() error {
	if len(op.Writes) == 0 {
		return nil
	}
	if len(op.Writes) > MaxWrites {
		return fmt.Errorf("%w operation: it has %d writes to the store, and the limit is %d", ErrInvalid, len(op.Writes), MaxWrites)
	}
	for _, w := range op.Writes {
		if err := w.check(); err != nil {
			return err
		}
	}
	return checkName("region", op.Region)
}

func (w Write) check() error {
	switch {
	case w.Verb < Expect || w.Verb > Delete:
		return fmt.Errorf("%w write to %.80q: %d is not a verb", ErrInvalid, w.Key, w.Verb)
	case len(w.Value) > MaxValueBytes:
		return fmt.Errorf("%w write to %.80q: its value has %d bytes, and the limit is %d", ErrInvalid, w.Key, len(w.Value), MaxValueBytes)
	case w.Verb == Spend && w.Number < 0:
		return fmt.Errorf("%w write to %.80q: it spends %d, which is negative", ErrInvalid, w.Key, w.Number)
	case !fits(w.Number):
		return fmt.Errorf("%w write to %.80q: its number is beyond ±%d", ErrInvalid, w.Key, MaxNumber)
	}
	return checkName("key", w.Key)
}

func fits(number int64) bool { return number >= -MaxNumber && number <= MaxNumber }

// apply returns the entry after the write, which has the given version if it has changed.
func (w Write) apply(e Entry, version int64) (Entry, error) {
	absent := e.Version == 0
	switch w.Verb {
	case Expect:
		if e.Version != w.Number {
			return e, fmt.Errorf("%w: %q is not as it was read", ErrConflict, w.Key)
		}
		return e, nil
	case Delete:
		return Entry{Key: w.Key}, nil
	case Spend:
		if e.Number < w.Number {
			return e, fmt.Errorf("%w: %q has %d, and %d are needed", ErrConflict, w.Key, e.Number, w.Number)
		}
		e.Number -= w.Number
	case Add:
		if e.Number += w.Number; !fits(e.Number) {
			return e, fmt.Errorf("the number of %q would be beyond ±%d", w.Key, MaxNumber)
		}
	case Set, Raise, Lower:
		if !absent && (w.Verb == Raise && w.Number <= e.Number || w.Verb == Lower && w.Number >= e.Number) {
			return e, nil
		}
		e.Value, e.Number = w.Value, w.Number
	}
	e.Version = version
	return e, nil
}

// Err returns nil if the operation was committed, and otherwise its reason, which may wrap ErrConflict.
func (r Receipt) Err() error {
	if r.Committed {
		return nil
	}
	if detail, ok := strings.CutPrefix(r.Reason, ErrConflict.Error()); ok {
		return fmt.Errorf("%w%s", ErrConflict, detail)
	}
	return errors.New(r.Reason)
}
