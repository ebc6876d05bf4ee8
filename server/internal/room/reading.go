package room

import (
	"context"
	"errors"
	"slices"

	"github.com/wayfare/wayfare/journal"
)

// storeJournal is how a room reads its region's store.
type storeJournal interface {
	// ReadStore calls read off the tick, and is answered by [Room.StoreRead].
	ReadStore(read StoreReader)
}

// StoreReader reads from the store, on any goroutine.
type StoreReader func(context.Context, *journal.Store) ([]journal.Entry, error)

// reading is one question to the store, and in time its answer.
type reading struct {
	read    StoreReader
	entries []journal.Entry
	done    func(error)
}

// Get reads one key of the store, after the writes that the room has been given so far.
// Done is called as for [Room.Commit].
func (r *Room) Get(key string, done func(journal.Entry, error)) {
	region := r.site.Region()
	r.read(func(ctx context.Context, store *journal.Store) ([]journal.Entry, error) {
		entry, err := store.Entry(ctx, region, key)
		return []journal.Entry{entry}, err
	}, func(entries []journal.Entry, err error) { done(append(entries, journal.Entry{})[0], err) })
}

// List is [Room.Get] for a query.
func (r *Room) List(q journal.Query, done func([]journal.Entry, error)) {
	region := r.site.Region()
	r.read(func(ctx context.Context, store *journal.Store) ([]journal.Entry, error) {
		return store.Entries(ctx, region, q)
	}, done)
}

func (r *Room) read(read StoreReader, done func([]journal.Entry, error)) {
	asked := &reading{read: read}
	r.post(&posting{reading: asked, done: func(err error) { done(asked.entries, err) }})
}

func (r *Room) startReading(p *posting) {
	if refusal := r.stage.Refusal(); refusal != "" {
		p.done(errors.New(refusal))
		return
	}
	p.reading.done = p.done
	r.ledger.readings = append(r.ledger.readings, p.reading)
	r.journal.ReadStore(p.reading.read)
}

// StoreRead takes the journal's answer to the oldest ReadStore.
func (r *Room) StoreRead(entries []journal.Entry, err error) {
	asked := r.ledger.readings[0]
	r.ledger.readings = slices.Delete(r.ledger.readings, 0, 1)
	asked.entries = entries
	asked.done(err)
}
