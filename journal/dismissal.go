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

const replaceDismissal = ` ON CONFLICT (subject) DO UPDATE SET reason = excluded.reason, generation = excluded.generation`

// dismiss starts a generation. The clock's row stays locked until the commit, so generations
// become visible in order, and a reader who has seen one cannot miss an earlier one.
func dismiss(reason string, subjects ...Subject) []database.Statement {
	writes := []database.Statement{database.Exec(`UPDATE access_clock SET generation = generation + 1`)}
	for _, subject := range subjects {
		writes = append(writes, database.Exec(`INSERT INTO dismissals (subject, reason, generation) VALUES ($1, $2, (SELECT generation FROM access_clock))`+
			replaceDismissal, string(subject), storableReason(reason)))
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

// Standing is all that bears on whether someone may play a traveler.
type Standing struct {
	Generation int64
	Bans       []Ban
	Latest     Dismissal // of an account or this traveler of it; zero if there is none
	Account    *Account  // nil for a guest
}

// Standing reads that of a traveler, who need not exist yet, in one round trip. A guest
// shares the bans of every traveler that has their credential.
func (s *Store) Standing(ctx context.Context, traveler Key, credentialHash [32]byte) (found Standing, err error) {
	if err := checkName("key", traveler); err != nil {
		return Standing{}, err
	}
	var dismissals []Dismissal
	name, accounts := traveler.Account(), accountSet{}
	reads := []database.Statement{readGeneration(&found.Generation)}
	if name == "" {
		reads = append(reads, database.Query(selectBans+`WHERE subject IN (SELECT traveler FROM credentials WHERE hash = $1 OR traveler = $2)`,
			credentialHash[:], string(traveler)).Each(scanBans(&found.Bans)))
	} else {
		reads = append(append(reads, accounts.read([]AccountName{name}, "")...), database.Query(selectDismissals+`WHERE subject IN ($1, $2)
			ORDER BY generation DESC`, string(traveler), string(name.Subject())).Each(scanDismissals(&dismissals)))
	}
	if err := s.run(ctx, database.Read, reads...); err != nil {
		return Standing{}, fmt.Errorf("read a player's standing: %w", err)
	}
	if len(dismissals) > 0 {
		found.Latest = dismissals[0]
	}
	if found.Account = accounts[name]; found.Account != nil && found.Account.Banned {
		found.Bans = []Ban{{name.Subject(), found.Account.BanReason}}
	}
	return found, nil
}
