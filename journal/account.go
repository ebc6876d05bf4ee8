package journal

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Account is an account as of one moment.
type Account struct {
	Name        AccountName
	Revoked     bool // it has no key
	Banned      bool
	BanReason   string
	Invitations []Scope // in order
	Travelers   []Stay  // in key order; one in a room at most
}

// Stay is where one of an account's travelers is.
type Stay struct {
	Traveler Key
	Room     RoomID
}

// Invited reports whether an invitation covers the room.
func (a *Account) Invited(room RoomID) bool {
	scope := room.Scope()
	return a.holds(Everywhere) || a.holds(scope.world()) || a.holds(scope)
}

func (a *Account) holds(scope Scope) bool {
	_, found := slices.BinarySearch(a.Invitations, scope)
	return found
}

// TravelerIn returns the account's traveler in a room, dormant or not, or "".
func (a *Account) TravelerIn(room RoomID) Key {
	for _, stay := range a.Travelers {
		if stay.Room == room {
			return stay.Traveler
		}
	}
	return ""
}

// Obstacle returns what keeps one of the account's travelers from arriving in a room, as
// words that follow their name, or "". Rooms ask on approach, and a commit asks again.
func (a *Account) Obstacle(traveler Key, room RoomID) string {
	switch {
	case a.Banned:
		return "is banned"
	case a.Revoked:
		return "no longer has an account"
	case !a.Invited(room):
		return "is not invited there"
	}
	if other := a.TravelerIn(room); other != "" && other != traveler {
		return "already has another traveler there"
	}
	return ""
}

// Accounts returns the named accounts that exist, or with no names all, in order.
func (s *Store) Accounts(ctx context.Context, names ...AccountName) ([]Account, error) {
	found := accountSet{}
	mode, reads := database.Scan, found.readAll()
	if len(names) > 0 {
		mode, reads = database.Read, found.read(slices.Clone(names), "")
	}
	if err := s.run(ctx, mode, reads...); err != nil {
		return nil, fmt.Errorf("read accounts: %w", err)
	}
	accounts := make([]Account, 0, len(found))
	for _, name := range slices.Sorted(maps.Keys(found)) {
		accounts = append(accounts, *found[name])
	}
	return accounts, nil
}

// accountSet gathers accounts from their four tables.
type accountSet map[AccountName]*Account

const (
	selectAccounts    = `SELECT name, key_hash IS NULL FROM accounts `
	selectInvitations = `SELECT account, scope FROM invitations `
	selectBans        = `SELECT subject, reason FROM bans `
	withLock          = ` {lock}`
)

// read returns the statements that fill the set. They lock the accounts, in order, if told
// withLock, and then read the rest afresh: whatever changes an account holds that lock.
func (set accountSet) read(names []AccountName, lock string) []database.Statement {
	names = distinct(names)
	reads := database.QueryIn(selectAccounts+`WHERE name IN ({list}) ORDER BY name`+lock, names, set.scanAccount)
	reads = append(reads, database.QueryIn(selectInvitations+`WHERE account IN ({list}) ORDER BY scope`, names, set.scanInvitation)...)
	subjects := make([]Subject, len(names))
	for i, name := range names {
		subjects[i] = name.Subject()
		reads = append(reads, set.readStays(string(subjects[i])))
	}
	return append(reads, database.QueryIn(selectBans+`WHERE subject IN ({list})`, subjects, set.scanBan)...)
}

func (set accountSet) readAll() []database.Statement {
	return []database.Statement{
		database.Query(selectAccounts).Each(set.scanAccount),
		database.Query(selectInvitations + `ORDER BY scope`).Each(set.scanInvitation),
		database.Query(selectBans).Each(set.scanBan),
		set.readStays(accountPrefix[:len(accountPrefix)-1]),
	}
}

// readStays reads the travelers whose keys start with stem and a colon, which ';' follows.
func (set accountSet) readStays(stem string) database.Statement {
	return database.Query(`SELECT key, COALESCE(room, '') FROM things WHERE key > $1 AND key < $2 ORDER BY key`, stem+":", stem+";").
		Each(scanPair(func(key Key, room RoomID) {
			if a := set[key.Account()]; a != nil {
				a.Travelers = append(a.Travelers, Stay{key, room})
			}
		}))
}

func (set accountSet) scanAccount(s database.Scanner) error {
	a := new(Account)
	err := s.Scan((*string)(&a.Name), &a.Revoked)
	set[a.Name] = a
	return err
}

func (set accountSet) scanInvitation(s database.Scanner) error {
	return scanPair(func(name AccountName, scope Scope) {
		if a := set[name]; a != nil {
			a.Invitations = append(a.Invitations, scope)
		}
	})(s)
}

func (set accountSet) scanBan(s database.Scanner) error {
	return scanPair(func(subject Subject, reason string) {
		if a := set[subject.Account()]; a != nil {
			a.Banned, a.BanReason = true, reason
		}
	})(s)
}

// scanPair reads a query's two columns of text.
func scanPair[A, B ~string](visit func(A, B)) func(database.Scanner) error {
	return func(s database.Scanner) error {
		var a, b string
		err := s.Scan(&a, &b)
		if err == nil {
			visit(A(a), B(b))
		}
		return err
	}
}
