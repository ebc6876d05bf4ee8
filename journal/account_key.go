package journal

import (
	"context"
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// MaxSignIns is how many browsers an account can be signed in on. One more replaces the oldest.
const MaxSignIns = 64

// CreateAccount makes an account that is invited to the scopes. The journal never sees the key itself.
func (s *Store) CreateAccount(ctx context.Context, name AccountName, keyHash [32]byte, scopes ...Scope) error {
	invitations, err := (&Account{Name: name}).invite(scopes)
	if err := errors.Join(name.Check(), err); err != nil {
		return err
	}
	return s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		var created bool
		err := tx.Run(database.Query(`INSERT INTO accounts (name, key_hash) VALUES ($1, $2) ON CONFLICT (name) DO NOTHING RETURNING 1`,
			string(name), keyHash[:]).Into(&created, new(int64)))
		switch {
		case err != nil:
			return err
		case !created:
			return fmt.Errorf("%w account name %q: it is taken", ErrInvalid, name)
		}
		return tx.Commit(invitations...)
	})
}

// SetAccountKey replaces an account's key, or with nil revokes it. That signs the account out, with the reason.
func (s *Store) SetAccountKey(ctx context.Context, name AccountName, keyHash *[32]byte, reason string) error {
	var hash any
	if keyHash != nil {
		hash = keyHash[:]
	}
	return s.changeAccount(ctx, name, func(*Account) ([]database.Statement, error) {
		return append(signOut(name, reason), database.Exec(`UPDATE accounts SET key_hash = $2 WHERE name = $1`, string(name), hash)), nil
	})
}

// SignIn stores a token for the account that has the key, or returns ErrUnknown.
func (s *Store) SignIn(ctx context.Context, keyHash, tokenHash [32]byte) error {
	return s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		var name string
		var known bool
		// The lock keeps a token from outliving a key that is being replaced.
		err := tx.Run(database.Query(`SELECT name FROM accounts WHERE key_hash = $1 {lock}`, keyHash[:]).Into(&known, &name))
		switch {
		case err != nil:
			return err
		case !known:
			return ErrUnknown
		}
		const latest = `(SELECT COALESCE(MAX(serial), 0) FROM sign_ins WHERE account = $1)`
		return tx.Commit(
			database.Exec(`INSERT INTO sign_ins (account, hash, serial) VALUES ($1, $2, `+latest+` + 1)`, name, tokenHash[:]),
			database.Exec(`DELETE FROM sign_ins WHERE account = $1 AND serial <= `+latest+` - $2`, name, int64(MaxSignIns)))
	})
}

// SignedIn returns a token's account and the generation of access that it was read in, or ErrUnknown.
func (s *Store) SignedIn(ctx context.Context, tokenHash [32]byte) (account Account, generation int64, err error) {
	err = s.db.Transact(ctx, database.Read, func(tx database.Tx) error {
		var name AccountName
		err := tx.Run(readGeneration(&generation),
			database.Query(`SELECT account FROM sign_ins WHERE hash = $1`, tokenHash[:]).Into(nil, (*string)(&name)))
		if err != nil {
			return err
		}
		found := accountSet{}
		if err := tx.Commit(found.read([]AccountName{name}, "")...); err != nil {
			return err
		}
		if found[name] == nil {
			return ErrUnknown
		}
		account = *found[name]
		return nil
	})
	return account, generation, err
}

// SignOut forgets all of an account's tokens, and dismisses its players with the reason.
func (s *Store) SignOut(ctx context.Context, name AccountName, reason string) error {
	return s.changeAccount(ctx, name, func(*Account) ([]database.Statement, error) { return signOut(name, reason), nil })
}

func signOut(name AccountName, reason string) []database.Statement {
	return append(dismiss(reason, name.Subject()), database.Exec(`DELETE FROM sign_ins WHERE account = $1`, string(name)))
}

// changeAccount commits the writes that change returns for a locked account. It returns ErrUnknown if there is none.
func (s *Store) changeAccount(ctx context.Context, name AccountName, change func(*Account) ([]database.Statement, error)) error {
	if err := name.Check(); err != nil {
		return err
	}
	return s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		found := accountSet{}
		if err := tx.Run(found.read([]AccountName{name}, withLock)...); err != nil {
			return err
		}
		if found[name] == nil {
			return fmt.Errorf("account %q is %w", name, ErrUnknown)
		}
		writes, err := change(found[name])
		if err != nil {
			return err
		}
		return tx.Commit(writes...)
	})
}
