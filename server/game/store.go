package game

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

type (
	// Entry is what the store has under one key: a value, a number and a version.
	Entry = journal.Entry
	// Query chooses entries by the start of their keys, and orders them.
	Query = journal.Query
)

// The orders of a [Query].
const (
	ByKey        = journal.ByKey
	HighestFirst = journal.HighestFirst
	LowestFirst  = journal.LowestFirst
)

// ErrConflict means that [Writes.Expect] or [Writes.Spend] found an entry otherwise than it needed.
var ErrConflict = journal.ErrConflict

// ErrUnknown means that the database stopped answering, so that writes may or may not have been made.
var ErrUnknown = errors.New("the store may or may not have been written")

// Writes are steps in the store that happen together or not at all. Each sees those before it.
// The zero value has none.
type Writes struct{ list []journal.Write }

func (w *Writes) add(verb journal.Verb, key, value string, number int64) {
	w.list = room.Extend(w.list, journal.Write{Verb: verb, Key: key, Value: value, Number: number})
}

// Expect refuses everything if an entry has been written since it was read, or if it was absent and is not.
func (w *Writes) Expect(read Entry) { w.add(journal.Expect, read.Key, "", read.Version) }

// Set replaces an entry.
func (w *Writes) Set(key, value string, number int64) { w.add(journal.Set, key, value, number) }

// Raise is Set, unless the entry has a number as high already: a high score.
func (w *Writes) Raise(key, value string, number int64) { w.add(journal.Raise, key, value, number) }

// Lower is Set, unless the entry has a number as low already: a best time.
func (w *Writes) Lower(key, value string, number int64) { w.add(journal.Lower, key, value, number) }

// Add adds to an entry's number, which starts at 0, and keeps its value.
func (w *Writes) Add(key string, number int64) { w.add(journal.Add, key, "", number) }

// Spend subtracts from an entry's number, and refuses everything if that would leave less than 0.
func (w *Writes) Spend(key string, number int64) { w.add(journal.Spend, key, "", number) }

// Delete removes an entry, if there is one.
func (w *Writes) Delete(key string) { w.add(journal.Delete, key, "", 0) }

// Store is the store that a region's rooms and nodes share, for routes. Its methods block, and
// are safe for concurrent use. A room uses [Room.Commit], [Room.StoreGet] and [Room.StoreList] instead.
type Store struct {
	journal *journal.Store
	region  string
}

// Get reads one key. If that is absent, the entry's Version is 0.
func (s *Store) Get(ctx context.Context, key string) (Entry, error) {
	return s.journal.Entry(ctx, s.region, key)
}

// List reads entries, as they all were at one moment. With none the slice is empty and not nil, so its JSON is [].
func (s *Store) List(ctx context.Context, q Query) ([]Entry, error) {
	entries, err := s.journal.Entries(ctx, s.region, q)
	if entries == nil && err == nil {
		entries = []Entry{}
	}
	return entries, err
}

// settleTimeout is how long Commit tries to learn what became of writes whose answer was lost.
const settleTimeout = 5 * time.Second

// Commit makes the writes in one transaction. After an error none has been made, unless
// that is [ErrUnknown]. If ctx ends meanwhile, it takes up to 5 s more to find out.
func (s *Store) Commit(ctx context.Context, w Writes) error {
	if len(w.list) == 0 {
		return nil
	}
	op := journal.Operation{ID: journal.OperationID("store/" + rand.Text()), Region: s.region, Writes: w.list}
	receipt, err := s.journal.Commit(ctx, op)
	if err == nil {
		return receipt.Err()
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTimeout)
	defer cancel()
	switch receipt, unsettled := s.journal.Abort(ctx, op.ID, "the store was not written"); {
	case unsettled != nil:
		return fmt.Errorf("%w: %w", ErrUnknown, err)
	case receipt.Committed:
		return nil
	default:
		return fmt.Errorf("%w: %w", receipt.Err(), errors.Unwrap(err))
	}
}

// StoreGet is [Store.Get] without blocking. It sees the room's earlier changes, and done is called as for [Room.Commit].
func (r *Room) StoreGet(key string, done func(Entry, error)) {
	r.room.Get(key, func(entry Entry, err error) { r.within("the callback of StoreGet", func() { done(entry, err) }) })
}

// StoreList is [Store.List] in the manner of [Room.StoreGet].
func (r *Room) StoreList(q Query, done func([]Entry, error)) {
	r.room.List(q, func(entries []Entry, err error) { r.within("the callback of StoreList", func() { done(entries, err) }) })
}
