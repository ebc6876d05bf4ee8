package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/wayfare/wayfare/journal"
)

const (
	// slowJournal is a round trip at which a crossing's two begin to keep a guest waiting.
	slowJournal = 50 * time.Millisecond
	// With less than leastSpace the server may not even start.
	leastSpace, ampleSpace = 16 << 20, 1 << 30
)

// Database checks a journal, given what came of opening it beside any server.
func Database(ctx context.Context, store *journal.Store, opening error, isPostgres bool) Finding {
	const subject = "database"
	switch {
	case errors.Is(opening, journal.ErrNoJournal):
		return pass(subject, "there is no journal yet, and the server will make one")
	case errors.Is(opening, journal.ErrBehind):
		return Warn(subject, "the journal is of an earlier build, and the server will migrate it", "back it up first, with that build")
	case errors.Is(opening, journal.ErrRestoring):
		return fail(subject, opening.Error(), "run `wayfare restore` to its end")
	case opening != nil && isPostgres:
		return fail(subject, opening.Error(), "check --database and the PG* variables, and that PostgreSQL runs and lets this user in")
	case opening != nil:
		return fail(subject, opening.Error(), "check --data and who owns it, or restore a backup")
	}
	quickest := time.Hour
	for range 3 { // The first one connects.
		began := time.Now()
		if _, err := store.Condition(ctx); err != nil {
			return fail(subject, err.Error(), "read the database's log")
		}
		quickest = min(quickest, time.Since(began))
	}
	fact := fmt.Sprint("the journal answers in ", quickest.Round(10*time.Microsecond))
	if quickest > slowJournal {
		return Warn(subject, fact+", so joins and pickups will lag", "run the server nearer to its database")
	}
	return pass(subject, fact)
}

// Disk checks the data folder, or the nearest that exists above it, if the journal is embedded.
func Disk(dir string, embedded bool) Finding {
	const subject = "disk"
	if !embedded {
		return pass(subject, "the server stores nothing here; watch the space on PostgreSQL's machine")
	}
	for _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) && filepath.Dir(dir) != dir; _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	trial, err := os.CreateTemp(dir, ".trial")
	if err == nil {
		err = errors.Join(trial.Close(), os.Remove(trial.Name()))
	}
	if err != nil {
		return fail(subject, fmt.Sprintf("%s cannot be written: %v", dir, errors.Unwrap(err)), "give it to this user, or choose another folder with --data")
	}
	free, err := freeBytes(dir)
	if err != nil {
		return Warn(subject, err.Error(), "see for yourself that the disk has space")
	}
	return space(dir, free)
}

func space(dir string, free uint64) Finding {
	fact, remedy := fmt.Sprintf("%s can be written, and has %d MiB free", dir, free>>20), "free some space: on a full disk, joins, pickups and crossings are refused"
	switch {
	case free < leastSpace:
		return fail("disk", fact, remedy)
	case free < ampleSpace:
		return Warn("disk", fact, remedy)
	default:
		return pass("disk", fact)
	}
}
