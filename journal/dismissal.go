package journal

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Dismissal ends every connection of a subject that was granted in an earlier generation.
// Only a subject's latest is kept, since it covers the others.
type Dismissal struct {
	Subject    Subject
	Generation int64
	Reason     string // for the player
}

// dismiss starts a generation. The clock's row stays locked until the commit, so generations
// become visible in order, and a reader who has seen one cannot miss an earlier one.
func dismiss(reason string, subjects ...Subject) []database.Statement {
	writes := []database.Statement{database.Exec(`UPDATE access_clock SET generation = generation + 1`)}
	for _, subject := range subjects {
		writes = append(writes, database.Exec(`INSERT INTO dismissals (subject, reason, generation) VALUES ($1, $2, (SELECT generation FROM access_clock))
			ON CONFLICT (subject) DO UPDATE SET reason = excluded.reason, generation = excluded.generation`, string(subject), storableReason(reason)))
	}
	return writes
}

func readGeneration(into *int64) database.Statement {
	return database.Query(`SELECT generation FROM access_clock`).Into(nil, into)
}

const selectDismissals = `SELECT subject, generation, reason FROM dismissals `

func scanDismissals(into *[]Dismissal) func(database.Scanner) error {
	return func(s database.Scanner) error {
		var d Dismissal
		err := s.Scan((*string)(&d.Subject), &d.Generation, &d.Reason)
		*into = append(*into, d)
		return err
	}
}

// Dismissals returns those after a generation, in order, and the present generation.
func (s *Store) Dismissals(ctx context.Context, after int64) (dismissals []Dismissal, generation int64, err error) {
	err = s.run(ctx, database.Read, readGeneration(&generation),
		database.Query(selectDismissals+`WHERE generation > $1 ORDER BY generation`, after).Each(scanDismissals(&dismissals)))
	if err != nil {
		return nil, 0, fmt.Errorf("read dismissals: %w", err)
	}
	return dismissals, generation, nil
}

// Standing is all that bears on whether someone may play some travelers.
type Standing struct {
	Generation int64
	Bans       []Ban
	Dismissals []Dismissal // in no order
	Accounts   map[AccountName]*Account
}

// Standing reads that of the travelers, who need not exist yet, in one round trip.
func (s *Store) Standing(ctx context.Context, travelers ...Key) (Standing, error) {
	var subjects []Subject
	var names []AccountName
	for _, key := range travelers {
		if err := checkName("key", key); err != nil {
			return Standing{}, err
		}
		subjects, names = append(subjects, Subject(key), key.Player()), append(names, key.Account())
	}
	subjects = distinct(subjects)
	found := Standing{Accounts: accountSet{}}
	reads := append(accountSet(found.Accounts).read(names, ""), readGeneration(&found.Generation))
	reads = append(reads, database.QueryIn(selectBans+`WHERE subject IN ({list})`, subjects, scanBans(&found.Bans))...)
	reads = append(reads, database.QueryIn(selectDismissals+`WHERE subject IN ({list})`, subjects, scanDismissals(&found.Dismissals))...)
	if err := s.run(ctx, database.Read, reads...); err != nil {
		return Standing{}, fmt.Errorf("read a player's standing: %w", err)
	}
	return found, nil
}
