package journal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// facts are what the journal says about all that an operation names.
//
// Of these only the rooms are locked. That is enough: a row changes only under the lock
// of the room it is in, and the rules refuse a row that is in any other. Two
// operations that create the same key collide on its primary key instead.
type facts struct {
	epochs  map[RoomID]int64 // of the fenced rooms that are running
	places  map[Key]place
	entries entries
	stacks  stacks
	shelves shelves
}

// place is a row without its payload.
type place struct {
	kind      Kind
	version   int64
	owner     Owner
	destroyed bool
}

// end returns where a move leaves its thing.
func (m Move) end() place { return place{m.Kind, m.Version + 1, m.To, m.Destroyed} }

// gather returns empty facts, and the statements that lock op's rooms and fill them.
func gather(op Operation) (*facts, []database.Statement) {
	f := &facts{epochs: map[RoomID]int64{}, places: make(map[Key]place, len(op.Moves)), stacks: stacks{}}
	var rooms []RoomID
	for _, fence := range op.Fences {
		rooms = append(rooms, fence.Room)
	}
	var keys []Key
	for _, move := range op.Moves {
		keys = append(keys, move.Key, move.From.Holder, move.To.Holder)
	}
	// Locking in id order is what keeps opposite crossings from deadlock.
	reads := database.QueryIn(`SELECT id, epoch FROM rooms WHERE id IN ({list}) AND node IS NOT NULL ORDER BY id {lock}`,
		distinct(rooms), f.scanEpoch)
	reads = append(reads, database.QueryIn(`SELECT key, kind, version, COALESCE(room, ''), COALESCE(holder, ''), dormant
		FROM things WHERE key IN ({list})`, distinct(keys), f.scanPlace)...)
	return f, slices.Concat(reads, f.stacks.gather(op), f.entries.gather(op), f.shelves.gather(op))
}

// distinct sorts names, and drops repeats and the empty one.
func distinct[T ~string](names []T) []T {
	names = slices.DeleteFunc(names, func(name T) bool { return name == "" })
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *facts) scanEpoch(s database.Scanner) error {
	var room string
	var epoch int64
	err := s.Scan(&room, &epoch)
	f.epochs[RoomID(room)] = epoch
	return err
}

func (f *facts) scanPlace(s database.Scanner) error {
	var key string
	var kind int64
	var p place
	var dormant bool
	err := s.Scan(&key, &kind, &p.version, (*string)(&p.owner.Room), (*string)(&p.owner.Holder), &dormant)
	p.kind, p.destroyed = Kind(kind), isDestroyed(Kind(kind), dormant)
	f.places[Key(key)] = p
	return err
}

// refusal says why op may not commit, or returns nil.
func (f *facts) refusal(op Operation) error {
	for _, fence := range op.Fences {
		switch epoch, running := f.epochs[fence.Room]; {
		case !running:
			return fmt.Errorf("room %q is not running", fence.Room)
		case epoch != fence.Epoch:
			return fmt.Errorf("room %q is at epoch %d, not %d", fence.Room, epoch, fence.Epoch)
		}
	}
	for _, move := range op.Moves {
		if err := f.matchRow(move); err != nil {
			return err
		}
		f.places[move.Key] = move.end()
	}
	// Holders are judged where the moves leave them, so a new traveler can be given items.
	for _, move := range op.Moves {
		for _, owner := range move.owners() {
			if err := f.fenced(owner); err != nil {
				return fmt.Errorf("%q cannot move: %w", move.Key, err)
			}
		}
	}
	return cmp.Or(f.entries.refusal(op), f.shelves.refusal(op))
}

func (f *facts) matchRow(move Move) error {
	switch row, exists := f.places[move.Key]; {
	case row.destroyed:
		return fmt.Errorf("%q has been destroyed", move.Key)
	case row.version != move.Version:
		return fmt.Errorf("%q is at version %d, not %d", move.Key, row.version, move.Version)
	case exists && row.kind != move.Kind:
		return fmt.Errorf("%q is of kind %v, not %v", move.Key, row.kind, move.Kind)
	case exists && row.owner != move.From:
		return fmt.Errorf("%q belongs to %v, not %v", move.Key, row.owner, move.From)
	}
	return f.stacks.refusal(move)
}

// fenced checks that owner is a fenced room, or a traveler in one.
func (f *facts) fenced(owner Owner) error {
	room := owner.Room
	if owner.Holder != "" {
		holder := f.places[owner.Holder]
		if holder.kind != Traveler {
			return fmt.Errorf("there is no traveler %q", owner.Holder)
		}
		room = holder.owner.Room
	}
	if _, ok := f.epochs[room]; !ok {
		return fmt.Errorf("the operation has no fence for room %q", room)
	}
	return nil
}
