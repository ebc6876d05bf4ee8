package journal

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Ban keeps an account or a guest out until it is lifted.
type Ban struct {
	Subject Subject
	Reason  string // for the player
}

// Kick dismisses an account, or a guest with all their travelers. They may come back.
// It returns ErrUnknown if there is no such player.
func (s *Store) Kick(ctx context.Context, player Subject, reason string) error {
	return s.changePlayer(ctx, player, dismissPlayer(reason, player))
}

// Ban is a Kick that lasts. Their travelers and belongings are kept.
func (s *Store) Ban(ctx context.Context, player Subject, reason string) error {
	return s.changePlayer(ctx, player, append(dismissPlayer(reason, player), database.Exec(`INSERT INTO bans (subject, reason) VALUES ($1, $2)
		ON CONFLICT (subject) DO UPDATE SET reason = excluded.reason`, string(player), storableReason(reason))))
}

func dismissPlayer(reason string, player Subject) []database.Statement {
	return append(dismiss(reason, player), database.Exec(`INSERT INTO dismissals (subject, reason, generation)
		SELECT others.traveler, $2, (SELECT generation FROM access_clock) FROM credentials own JOIN credentials others ON others.hash = own.hash
		WHERE own.traveler = $1`+replaceDismissal, string(player), storableReason(reason)))
}

// Unban lifts a ban, and reports whether there was one.
func (s *Store) Unban(ctx context.Context, player Subject) (lifted bool, err error) {
	err = s.changePlayer(ctx, player, []database.Statement{
		database.Query(`DELETE FROM bans WHERE subject = $1 RETURNING 1`, string(player)).Into(&lifted, new(int64)),
	})
	return lifted, err
}

// Bans returns them all, in order.
func (s *Store) Bans(ctx context.Context) (bans []Ban, err error) {
	if err := s.run(ctx, database.Scan, database.Query(selectBans+`ORDER BY subject`).Each(scanBans(&bans))); err != nil {
		return nil, fmt.Errorf("read bans: %w", err)
	}
	return bans, nil
}

// BansOn returns those on some guests' travelers.
func (s *Store) BansOn(ctx context.Context, travelers []Key) (bans []Ban, err error) {
	if err := s.run(ctx, database.Read, database.QueryIn(selectBans+`WHERE subject IN ({list})`, travelers, scanBans(&bans))...); err != nil {
		return nil, fmt.Errorf("read bans: %w", err)
	}
	return bans, nil
}

func scanBans(into *[]Ban) func(database.Scanner) error {
	return scanPair(func(subject Subject, reason string) { *into = append(*into, Ban{subject, reason}) })
}

// changePlayer commits writes about a player who exists.
func (s *Store) changePlayer(ctx context.Context, player Subject, writes []database.Statement) error {
	if name := player.Account(); player == name.Subject() {
		return s.changeAccount(ctx, name, func(*Account) ([]database.Statement, error) { return writes, nil })
	} else if name != "" {
		return fmt.Errorf("%w player %.80q: it is one traveler of account %.40q", ErrInvalid, player, name)
	}
	if err := checkName("traveler", player); err != nil {
		return err
	}
	return s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		var known bool
		err := tx.Run(database.Query(`SELECT 1 FROM things WHERE key = $1 AND kind = $2`, string(player), int64(Traveler)).Into(&known, new(int64)))
		switch {
		case err != nil:
			return err
		case !known:
			return fmt.Errorf("traveler %q is %w", player, ErrUnknown)
		}
		return tx.Commit(writes...)
	})
}

// Present returns the travelers who are in running rooms and not dormant, by room and key.
func (s *Store) Present(ctx context.Context) (travelers []Row, err error) {
	err = s.run(ctx, database.Scan, database.Query(selectRows+`JOIN rooms r ON r.id = t.room
		WHERE NOT t.dormant AND t.kind = $1 AND r.node IS NOT NULL ORDER BY t.room, t.key`, int64(Traveler)).
		Each(scanRows(func(r storedRow) { travelers = append(travelers, r.Row) })))
	if err != nil {
		return nil, fmt.Errorf("read who is present: %w", err)
	}
	return travelers, nil
}
