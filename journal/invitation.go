package journal

import (
	"context"
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// MaxInvitations is how many one account can hold. One to a world covers all of its rooms.
const MaxInvitations = 2048

// Invite opens the scopes to an account. An invitation that it has already is no error.
func (s *Store) Invite(ctx context.Context, name AccountName, scopes ...Scope) error {
	return s.changeAccount(ctx, name, func(a *Account) ([]database.Statement, error) { return a.invite(scopes) })
}

func (a *Account) invite(scopes []Scope) (writes []database.Statement, err error) {
	for _, scope := range slices.Compact(slices.Sorted(slices.Values(scopes))) {
		if err := scope.Check(); err != nil {
			return nil, err
		}
		if !a.holds(scope) {
			writes = append(writes, database.Exec(`INSERT INTO invitations (account, scope) VALUES ($1, $2)`, string(a.Name), string(scope)))
		}
	}
	if total := len(a.Invitations) + len(writes); total > MaxInvitations {
		return nil, fmt.Errorf("%w invitations: %s would have %d, and the limit is %d", ErrInvalid, a.Name, total, MaxInvitations)
	}
	return writes, nil
}

// Uninvite withdraws an account's invitations that lie within the scopes, and dismisses its
// travelers there with the reason. It returns ErrInvalid, and changes nothing, if a scope has
// none, or would stay open through a wider one.
func (s *Store) Uninvite(ctx context.Context, name AccountName, reason string, scopes ...Scope) error {
	return s.changeAccount(ctx, name, func(a *Account) (writes []database.Statement, err error) {
		kept := Account{}
		for _, held := range a.Invitations {
			if slices.ContainsFunc(scopes, func(scope Scope) bool { return scope.Includes(held) }) {
				writes = append(writes, database.Exec(`DELETE FROM invitations WHERE account = $1 AND scope = $2`, string(name), string(held)))
			} else {
				kept.Invitations = append(kept.Invitations, held)
			}
		}
		for _, scope := range scopes {
			if err := a.checkClosed(scope, kept.Invitations); err != nil {
				return nil, err
			}
		}
		var shutOut []Subject
		for _, stay := range a.Travelers {
			if !kept.Invited(stay.Room) {
				shutOut = append(shutOut, Subject(stay.Traveler))
			}
		}
		return append(writes, dismiss(reason, shutOut...)...), nil
	})
}

// checkClosed says why keeping only some invitations is not what was meant by closing a scope.
func (a *Account) checkClosed(scope Scope, kept []Scope) error {
	if err := scope.Check(); err != nil {
		return err
	}
	if i := slices.IndexFunc(kept, func(held Scope) bool { return held.Includes(scope) }); i >= 0 {
		return fmt.Errorf("%w request: %s is invited to %v, which includes %v; withdraw that, and invite them to the rest", ErrInvalid, a.Name, kept[i], scope)
	}
	if !slices.ContainsFunc(a.Invitations, scope.Includes) {
		return fmt.Errorf("%w request: %s has no invitation in %v", ErrInvalid, a.Name, scope)
	}
	return nil
}
