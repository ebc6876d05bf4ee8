package journal

import (
	"cmp"
	"fmt"
)

// OperationID names one operation for good. A retry uses the same id.
type OperationID string

// Operation is a set of moves that happen together or not at all.
type Operation struct {
	ID         OperationID
	Fences     []Fence // of every room that a move touches, directly or through a holder
	Moves      []Move  // each key at most once
	Credential *Credential
	NoGuests   bool // only accounts' travelers may enter a room by it
	// Supply must be what the moves' recounts add up to.
	Supply Supply
	// Writes go to the shared store of Region. An operation that has only these needs no fence.
	Writes []Write
	Region string
	// Release, if set, is what the room of its one fence runs from now on: see [Store.Supersede].
	Release string
}

// Move gives a thing a new owner and payload, and its row the next version.
// The Thing's Version is the one that the row must have now; 0 creates the row.
//
// From and To may be equal, which is how a traveler goes dormant or wakes.
// Items follow their holder, and need a move only to store a new payload.
type Move struct {
	Thing
	From    Owner // may be left empty when Version is 0
	To      Owner
	Home    RoomID // read only when the row is created
	Dormant bool   // only for a traveler
	// Destroyed ends anything but a traveler. Its row stays in To, a room, so that it never comes back.
	Destroyed bool
	// Spawned says that no world authors it and its key is never used again, so that row need not stay for ever.
	Spawned bool
	Recount Recount
}

// Credential lets a guest return to a traveler, which the same operation must move or create.
type Credential struct {
	Hash     [32]byte // of the guest's secret, which the journal never sees
	Traveler Key
}

// check finds the faults that show without reading the journal.
func (op Operation) check() error {
	switch {
	case len(op.Fences) == 0 && (len(op.Moves) > 0 || len(op.Writes) == 0) || len(op.Fences) > MaxFences:
		return fmt.Errorf("%w operation: it has %d fences, and needs 1 to %d", ErrInvalid, len(op.Fences), MaxFences)
	case op.Release != "" && (len(op.Fences) != 1 || !isHash(op.Release)):
		return fmt.Errorf("%w operation: a release is a hash, and for one room", ErrInvalid)
	case len(op.Moves) > MaxMoves:
		return fmt.Errorf("%w operation: it has %d moves, and the limit is %d", ErrInvalid, len(op.Moves), MaxMoves)
	}
	for _, fence := range op.Fences {
		if err := checkName("room", fence.Room); err != nil {
			return err
		}
	}
	size, kinds := 0, make(map[Key]Kind, len(op.Moves))
	for _, move := range op.Moves {
		if err := move.check(); err != nil {
			return err
		}
		if kinds[move.Key] != 0 {
			return fmt.Errorf("%w operation: it moves %q twice", ErrInvalid, move.Key)
		}
		kinds[move.Key] = move.Kind
		size += len(move.Payload)
	}
	switch {
	case size > MaxOperationBytes:
		return fmt.Errorf("%w operation: its payloads have %d bytes, and the limit is %d", ErrInvalid, size, MaxOperationBytes)
	case op.Credential != nil && kinds[op.Credential.Traveler] != Traveler:
		return fmt.Errorf("%w credential: the operation moves no traveler %.80q", ErrInvalid, op.Credential.Traveler)
	}
	return cmp.Or(op.checkBalance(), op.checkWrites())
}

func (m Move) check() error {
	if err := m.Thing.check(); err != nil {
		return err
	}
	if m.Dormant && m.Kind != Traveler {
		return fmt.Errorf("%w move of %v %q: only a traveler can be dormant", ErrInvalid, m.Kind, m.Key)
	}
	if m.Destroyed && (m.Kind == Traveler || m.To.Room == "") {
		return fmt.Errorf("%w move of %v %q: what is destroyed is left in a room, and is no traveler", ErrInvalid, m.Kind, m.Key)
	}
	if m.Home != "" {
		if err := checkName("home", m.Home); err != nil {
			return err
		}
	}
	for _, owner := range m.owners() {
		if err := m.checkOwner(owner); err != nil {
			return err
		}
	}
	return m.checkRecount()
}

func (m Move) checkOwner(owner Owner) error {
	switch {
	case (owner.Room == "") == (owner.Holder == ""):
		return fmt.Errorf("%w move of %q: an owner is either a room or a traveler", ErrInvalid, m.Key)
	case owner.Room != "":
		return checkName("room", owner.Room)
	case m.Kind != Item:
		return fmt.Errorf("%w move of %v %q: only an item can be held", ErrInvalid, m.Kind, m.Key)
	}
	return checkName("holder", owner.Holder)
}

// owners returns those whose consent the move needs.
func (m Move) owners() []Owner {
	if m.Version == 0 && m.From == (Owner{}) {
		return []Owner{m.To}
	}
	return []Owner{m.From, m.To}
}
