package journal

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Audit checks, on one consistent snapshot, that every thing has exactly one
// owner, and that rows, stacks, checkpoints, receipts, credentials and accounts agree. It
// writes nothing, and may run beside a server. An error means that it could not look.
func (s *Store) Audit(ctx context.Context) (Report, error) {
	a := &audit{
		rooms: map[RoomID]bool{}, rows: map[Key]place{}, promised: map[Key]promise{}, credited: map[Key]bool{},
		hasCredential: map[Key]bool{}, entries: map[RoomID][]Thing{}, problems: map[string]Problem{},
		stacks: stacks{}, supply: Supply{},
	}
	err := s.run(ctx, database.Scan, append(a.access.reads(),
		database.Query(`SELECT id FROM rooms`).Each(collect(a.rooms)),
		database.Query(selectRows).Each(scanRows(a.readRow)),
		database.Query(`SELECT id, committed, effects FROM receipts`).Each(a.readReceipt),
		database.Query(`SELECT goods, count FROM supplies`).Each(a.readSupply),
		database.Query(`SELECT key, goods, count FROM stacks`).Each(a.stacks.scan),
		database.Query(`SELECT traveler FROM credentials`).Each(a.readCredential),
		database.Query(`SELECT room, data FROM checkpoints`).Each(a.readCheckpoint))...)
	if err != nil {
		return Report{}, fmt.Errorf("audit the journal: %w", err)
	}
	// One fault upsets several checks, so those nearest to the cause go first.
	a.checkOwners()
	a.checkReceipts()
	a.checkCheckpoints()
	a.checkStacks()
	a.checkCredentials()
	a.checkAccounts()
	a.report.Rooms = len(a.rooms)
	for _, subject := range slices.Sorted(maps.Keys(a.problems)) {
		a.report.Problems = append(a.report.Problems, a.problems[subject])
	}
	return a.report, nil
}

// audit is a snapshot of the journal without its payloads.
type audit struct {
	rooms         map[RoomID]bool
	rows          map[Key]place
	promised      map[Key]promise
	credited      map[Key]bool // travelers whom a receipt gave a credential
	hasCredential map[Key]bool
	entries       map[RoomID][]Thing
	stacks        stacks
	supply        Supply // of all receipts, swept ones too
	access        accountAudit
	problems      map[string]Problem
	report        Report
}

// promise is what the latest committed receipt that moved a thing says of it.
type promise struct {
	place
	by OperationID
}

// flag records the first problem of each subject.
func flag[T ~string](a *audit, subject T, cause Cause, format string, args ...any) {
	if _, flagged := a.problems[string(subject)]; !flagged {
		a.problems[string(subject)] = Problem{string(subject), cause, fmt.Sprintf(format, args...)}
	}
}

func (a *audit) readRow(row storedRow) {
	a.rows[row.Key] = place{row.Kind, row.Version, row.Owner, isDestroyed(row.Kind, row.Dormant)}
	if !a.rows[row.Key].destroyed {
		a.report.count(row.Kind)
	}
	if row.verify() != nil {
		flag(a, row.Key, DamagedPayload, "its row fails its checksum")
	}
}

func (a *audit) readReceipt(s database.Scanner) error {
	var id string
	var committed bool
	var data []byte
	if err := s.Scan(&id, &committed, &data); err != nil {
		return err
	}
	a.report.Receipts++
	if !committed {
		if len(data) > 0 {
			flag(a, id, DamagedReceipt, "it is marked aborted, but it moved rows")
		}
		return nil
	}
	effects, fault := decodeEffects(data)
	if fault != nil {
		flag(a, id, DamagedReceipt, "%v", fault)
	}
	if effects.credited != "" {
		a.credited[effects.credited] = true
	}
	for goods, count := range effects.supply {
		a.supply[goods] += count
	}
	for _, arrival := range effects.arrivals {
		if arrival.version > a.promised[arrival.key].version {
			a.promised[arrival.key] = promise{arrival.place, OperationID(id)}
		}
	}
	return nil
}

func (a *audit) readCredential(s database.Scanner) error {
	a.report.Credentials++
	return collect(a.hasCredential)(s)
}

func (a *audit) readCheckpoint(s database.Scanner) error {
	var room string
	var data []byte
	if err := s.Scan(&room, &data); err != nil {
		return err
	}
	checkpoint, fault := decodeCheckpoint(data)
	if fault != nil {
		flag(a, room, DamagedCheckpoint, "%v", fault)
	}
	for i := range checkpoint.Things {
		checkpoint.Things[i].Payload = nil
	}
	a.entries[RoomID(room)] = checkpoint.Things
	return nil
}
