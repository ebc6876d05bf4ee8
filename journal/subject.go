package journal

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
)

// AccountName names an account for good.
type AccountName string

// Subject is whom a ban or a dismissal is about: an account, or one traveler.
type Subject string

// The key of an account's traveler is account:<name>:<random>. So a room tells it from a
// guest's without asking, and an account's travelers are a range of the primary key.
const accountPrefix = "account:"

var accountNames = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,31}$`)

// Check returns ErrInvalid unless an account can have the name.
func (a AccountName) Check() error {
	if !accountNames.MatchString(string(a)) {
		return fmt.Errorf("%w account name %.40q: use 1 to 32 of a-z, 0-9, '.', '_' and '-', starting with a letter or digit", ErrInvalid, a)
	}
	return nil
}

// Subject returns the account as a whole.
func (a AccountName) Subject() Subject { return Subject(accountPrefix + a) }

// NewTraveler returns a key for one more traveler of the account.
func (a AccountName) NewTraveler() Key {
	return Key(string(a.Subject()) + ":" + strings.ToLower(rand.Text()))
}

// Account returns the account that a traveler belongs to, or "" for a guest.
func (k Key) Account() AccountName { return Subject(k).Account() }

// Player returns who plays a traveler: their account, or a guest, who is known by the traveler alone.
func (k Key) Player() Subject {
	if account := k.Account(); account != "" {
		return Subject(k[:len(accountPrefix)+len(account)])
	}
	return Subject(k)
}

// Account returns the account that the subject is or belongs to, or "" for a guest.
func (s Subject) Account() AccountName {
	rest, found := strings.CutPrefix(string(s), accountPrefix)
	if !found {
		return ""
	}
	name, _, _ := strings.Cut(rest, ":")
	return AccountName(name)
}

// Covers reports whether the subject is a traveler, or their account.
func (s Subject) Covers(traveler Key) bool { return s == Subject(traveler) || s == traveler.Player() }
