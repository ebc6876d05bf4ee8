package journal

import (
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Errors that a caller can act on. They come wrapped: test with [errors.Is].
var (
	// ErrHeld means that a room cannot be acquired yet.
	ErrHeld = errors.New("held by another node")
	// ErrNoSlot means that the region is running as many rooms as it may.
	ErrNoSlot = errors.New("the region is running as many rooms as it may")
	// ErrOtherSecret means that a node cannot join, as the region's live nodes have another secret.
	ErrOtherSecret = errors.New("has another secret")
	// ErrFenced means that a room was released or acquired again, so its old writer must stop.
	ErrFenced = errors.New("this writer has been retired")
	// ErrUnknown means that no traveler has the given credential, or no row the given key.
	ErrUnknown = errors.New("unknown to the journal")
	// ErrDestroyed means that an operation has destroyed the thing.
	ErrDestroyed = errors.New("destroyed")
	// ErrDamaged means that stored bytes fail their checksum or cannot be decoded.
	ErrDamaged = errors.New("damaged")
	// ErrInvalid means that an argument is malformed or over a limit, so a retry cannot help.
	ErrInvalid = errors.New("invalid")
	// ErrOtherProtocol means that a node cannot join, as the region's live nodes are of a build that it cannot work with.
	ErrOtherProtocol = errors.New("these builds cannot work together")
	// ErrRestoring means that a [Restore] has begun, and none has succeeded since.
	ErrRestoring = errors.New("a restore into it is unfinished: wait for that, or run it again")
	// ErrOccupied means that a [Restore] would overwrite something.
	ErrOccupied = errors.New("the journal is not empty")
	// ErrBehind means that a shared [Open] found a journal that has yet to be migrated.
	ErrBehind = database.ErrBehind
	// ErrNoJournal means that a shared [Open] found no journal.
	ErrNoJournal = database.ErrNoJournal
	// ErrAway means that the database could not be reached, or that the link to it failed.
	ErrAway = database.ErrAway
	// ErrFull means that the database has no space for a write, which changed nothing.
	ErrFull = database.ErrFull
)

// HeldError is ErrHeld, and says by whom.
type HeldError struct {
	Holding
	// Expired is set if the holder's lease has run out, but this Store is not [Store.Steady] yet.
	Expired bool
}

func (e *HeldError) Error() string {
	if e.Expired {
		return fmt.Sprintf("%v, whose lease has expired; a takeover needs %v of unbroken database contact", ErrHeld, LeaseLasts)
	}
	return ErrHeld.Error()
}

func (e *HeldError) Unwrap() error { return ErrHeld }
