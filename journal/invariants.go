package journal

import (
	"maps"
	"slices"
)

// checkOwners proves that each row leads to exactly one room.
func (a *audit) checkOwners() {
	for key, row := range a.rows {
		room, holderKey := row.owner.Room, row.owner.Holder
		holder, holderExists := a.rows[holderKey]
		switch {
		case room == "" && holderKey == "":
			flag(a, key, NoOwner, "its row names neither a room nor a holder")
		case room != "" && holderKey != "":
			flag(a, key, TwoOwners, "it belongs to %v", row.owner)
		case room != "":
			if !a.rooms[room] {
				flag(a, key, UnknownRoom, "it is in room %q, which does not exist", room)
			}
		case !holderExists:
			flag(a, key, UnknownHolder, "it is held by %q, which does not exist", holderKey)
		case holder.kind != Traveler || row.kind != Item:
			flag(a, key, WrongHolder, "this %v is held by %v %q, but only travelers hold, and only items", row.kind, holder.kind, holderKey)
		}
	}
}

// checkReceipts proves that nothing acknowledged was undone.
func (a *audit) checkReceipts() {
	for key, want := range a.promised {
		switch row, exists := a.rows[key]; {
		case !exists:
			flag(a, key, absence(want.kind), "operation %q gave it to %v, but it has no row", want.by, want.owner)
		case want.destroyed && !row.destroyed:
			flag(a, key, Revived, "operation %q destroyed it, but its row is in play", want.by)
		case row.version == want.version && row.destroyed && !want.destroyed:
			flag(a, key, MissingRow, "operation %q gave it to %v, but its row says that it is destroyed", want.by, want.owner)
		case row.version < want.version:
			flag(a, key, StaleRow, "operation %q left it at version %d, but its row is at %d", want.by, want.version, row.version)
		case row.version == want.version && row.owner != want.owner:
			flag(a, key, MisplacedRow, "operation %q gave it to %v, but its row says %v", want.by, want.owner, row.owner)
		}
	}
}

func absence(kind Kind) Cause {
	if kind == Traveler {
		return LostTraveler
	}
	return MissingRow
}

// checkCheckpoints proves that no two rooms would restore the same thing.
func (a *audit) checkCheckpoints() {
	rowless := map[Key]RoomID{}
	for _, room := range slices.Sorted(maps.Keys(a.entries)) {
		if !a.rooms[room] {
			flag(a, room, UnknownRoom, "it has a checkpoint, but does not exist")
		}
		listed := map[Key]bool{}
		for _, entry := range a.entries[room] {
			_, hasRow := a.rows[entry.Key]
			switch {
			case listed[entry.Key]:
				flag(a, entry.Key, Duplicate, "room %q saved it twice", room)
			case hasRow || entry.Version > 0:
				a.checkEntry(room, entry)
			case rowless[entry.Key] != "":
				flag(a, entry.Key, Duplicate, "it has no row, and rooms %q and %q both saved it", rowless[entry.Key], room)
			default:
				rowless[entry.Key] = room
				a.report.count(entry.Kind)
			}
			listed[entry.Key] = true
		}
	}
}

// checkEntry compares an entry with its row. An entry that is behind is normal:
// the thing moved after the autosave. So is a held item's current entry in any
// room, since it follows its holder without a new version.
func (a *audit) checkEntry(room RoomID, entry Thing) {
	switch row, exists := a.rows[entry.Key]; {
	case !exists:
		flag(a, entry.Key, absence(entry.Kind), "room %q saved it at version %d, but it has no row", room, entry.Version)
	case row.version < entry.Version:
		flag(a, entry.Key, StaleRow, "room %q saved it at version %d, but its row is at %d", room, entry.Version, row.version)
	case row.version == entry.Version && row.owner.Holder == "" && row.owner.Room != room:
		flag(a, entry.Key, Duplicate, "room %q saved its current version, but it belongs to %v", room, row.owner)
	}
}

// checkCredentials proves that every guest can return.
func (a *audit) checkCredentials() {
	for key := range a.hasCredential {
		if a.rows[key].kind != Traveler {
			flag(a, key, OrphanCredential, "a credential names it, but there is no such traveler")
		}
	}
	for key := range a.credited {
		if !a.hasCredential[key] {
			flag(a, key, LostCredential, "it was given a credential, but has none")
		}
	}
}
