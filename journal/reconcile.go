package journal

import (
	"maps"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// readClaim reads a locked room's checkpoint and reconciles it with the rows.
func readClaim(tx database.Tx, room RoomID) (claim Claim, err error) {
	var data []byte
	present, homed := map[Key]storedRow{}, map[Key]bool{}
	keep := scanRows(func(r storedRow) { present[r.Key] = r })
	err = tx.Run(
		database.Query(`SELECT data FROM checkpoints WHERE room = $1`, string(room)).Into(&claim.Saved, &data),
		database.Query(selectRows+`WHERE t.room = $1 AND NOT t.dormant`, string(room)).Each(keep),
		database.Query(selectRows+`JOIN things h ON h.key = t.holder WHERE h.room = $1 AND NOT h.dormant`, string(room)).Each(keep),
		database.Query(`SELECT key FROM things WHERE home = $1`, string(room)).Each(collect(homed)))
	if err != nil {
		return Claim{}, err
	}
	if claim.Saved {
		if claim.Checkpoint, err = decodeCheckpoint(data); err != nil {
			return Claim{}, err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(homed)) {
		if _, here := present[key]; !here {
			claim.Away = append(claim.Away, key)
		}
	}
	if claim.Records, err = takeRecords(present); err != nil {
		return Claim{}, err
	}
	moved, err := movedSinceSaved(tx, claim.Checkpoint.Things)
	if err != nil {
		return Claim{}, err
	}
	entries := claim.Checkpoint.Things
	claim.Checkpoint.Things, err = reconcile(entries, present, moved)
	claim.Amended = !slices.EqualFunc(entries, claim.Checkpoint.Things, func(a, b Thing) bool { return a.Key == b.Key && a.Version == b.Version })
	return claim, err
}

// takeRecords takes the records out of a room's rows.
func takeRecords(present map[Key]storedRow) (records []Thing, err error) {
	for _, key := range slices.Sorted(maps.Keys(present)) {
		if row := present[key]; row.Kind == Record {
			if err := row.verify(); err != nil {
				return nil, err
			}
			records = append(records, row.Thing)
			delete(present, key)
		}
	}
	return records, nil
}

// movedSinceSaved returns the entries that were saved without a row and have one now.
func movedSinceSaved(tx database.Tx, entries []Thing) (map[Key]bool, error) {
	var rowless []Key
	for _, entry := range entries {
		if entry.Version == 0 {
			rowless = append(rowless, entry.Key)
		}
	}
	moved := map[Key]bool{}
	return moved, tx.Run(database.QueryIn(`SELECT key FROM things WHERE key IN ({list})`, rowless, collect(moved))...)
}

// reconcile returns a room's contents, given its saved entries and the rows present in it.
func reconcile(entries []Thing, present map[Key]storedRow, moved map[Key]bool) ([]Thing, error) {
	var things []Thing
	unsaved := maps.Clone(present)
	for _, entry := range entries {
		row, here := present[entry.Key]
		delete(unsaved, entry.Key)
		switch {
		case here && row.Version != entry.Version:
			if err := row.verify(); err != nil {
				return nil, err
			}
			things = append(things, row.Thing)
		case here, entry.Version == 0 && !moved[entry.Key]:
			things = append(things, entry)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(unsaved)) {
		if err := unsaved[key].verify(); err != nil {
			return nil, err
		}
		things = append(things, unsaved[key].Thing)
	}
	return things, nil
}

// collect adds a query's one column of names to set.
func collect[T ~string](set map[T]bool) func(database.Scanner) error {
	return func(s database.Scanner) error {
		var name string
		err := s.Scan(&name)
		set[T(name)] = true
		return err
	}
}
