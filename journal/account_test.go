package journal_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/wayfare/wayfare/journal" //nolint:revive // the tests read as stories
)

var adasKey, adasToken = [32]byte{'k'}, [32]byte{'t'}

// ada is one of account ada's travelers.
func ada(which string, version int64) Thing {
	return Thing{Key("account:ada:" + which), Traveler, version, []byte("ada")}
}

func (f *fixture) createAda(scopes ...Scope) {
	f.Helper()
	f.is(f.store.CreateAccount(f.Context(), "ada", adasKey, scopes...), nil)
}

func (f *fixture) account(name AccountName) Account {
	f.Helper()
	accounts, err := f.store.Accounts(f.Context(), name)
	f.is(err, nil)
	f.equal(len(accounts), 1)
	return accounts[0]
}

func (f *fixture) signedIn(token [32]byte, want error) {
	f.Helper()
	_, _, err := f.store.SignedIn(f.Context(), token)
	f.is(err, want)
}

// dismissed returns who has been since a generation and why, and moves the generation on.
func (f *fixture) dismissed(since *int64) (lines []string) {
	f.Helper()
	dismissals, generation, err := f.store.Dismissals(f.Context(), *since)
	f.is(err, nil)
	for _, d := range dismissals {
		lines = append(lines, fmt.Sprint(d.Subject, " ", d.Reason))
	}
	*since = generation
	return lines
}

func TestASignInLastsUntilSignOutOrANewKey(t *testing.T) {
	onBoth(t, func(f *fixture) {
		ctx, second, newKey, since := f.Context(), [32]byte{2}, [32]byte{'n'}, int64(0)
		f.createAda("a")
		f.is(f.store.CreateAccount(ctx, "ada", newKey), ErrInvalid)
		f.is(f.store.SignIn(ctx, newKey, adasToken), ErrUnknown)
		for reason, end := range map[string]func() error{
			"out":     func() error { return f.store.SignOut(ctx, "ada", "out") },
			"rotated": func() error { return f.store.SetAccountKey(ctx, "ada", &newKey, "rotated") },
			"revoked": func() error { return f.store.SetAccountKey(ctx, "ada", nil, "revoked") },
		} {
			f.is(f.store.SetAccountKey(ctx, "ada", &adasKey, "restored"), nil)
			f.is(f.store.SignIn(ctx, adasKey, adasToken), nil)
			f.is(f.store.SignIn(ctx, adasKey, second), nil)
			account, generation, err := f.store.SignedIn(ctx, adasToken)
			f.is(err, nil)
			f.equal(account, Account{Name: "ada", Invitations: []Scope{"a"}})
			since = generation
			f.is(end(), nil)
			f.signedIn(adasToken, ErrUnknown)
			f.signedIn(second, ErrUnknown)
			f.equal(f.dismissed(&since), []string{"account:ada " + reason})
			f.equal(f.dismissed(&since), []string(nil))
			f.equal(f.store.SignIn(ctx, adasKey, adasToken) == nil, reason == "out")
			f.equal(f.account("ada").Revoked, reason == "revoked")
			f.sound()
		}

		f.is(f.store.SetAccountKey(ctx, "ada", &adasKey, "restored"), nil)
		for i := range MaxSignIns + 1 {
			f.is(f.store.SignIn(ctx, adasKey, [32]byte{1: byte(i)}), nil)
		}
		f.signedIn([32]byte{1: 0}, ErrUnknown)
		f.signedIn([32]byte{1: 1}, nil)
	})
}

func TestInvitationsCoverARoomAWorldOrTheRegion(t *testing.T) {
	rooms := []RoomID{"route:west:court:1", "route:west:court:10", "route:west:court-2:1"}
	for scope, want := range map[Scope]string{"court:1": "yes no no", "court": "yes yes no", Everywhere: "yes yes yes", "west": "no no no"} {
		var got []string
		for _, room := range rooms {
			got = append(got, map[bool]string{true: "yes", false: "no"}[(&Account{Invitations: []Scope{scope}}).Invited(room)])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%v opens %v, want %s", scope, got, want)
		}
	}
}

func TestAChangeToAnAccountIsWholeOrRefused(t *testing.T) {
	onBoth(t, func(f *fixture) {
		ctx := f.Context()
		for _, name := range []AccountName{"", "Ada", "a:b", "-a", "a\x00", AccountName(strings.Repeat("a", 33))} {
			f.is(f.store.CreateAccount(ctx, name, adasKey), ErrInvalid)
		}
		f.is(f.store.CreateAccount(ctx, "ada", adasKey, "a", "a:0"), ErrInvalid)
		f.is(f.store.Invite(ctx, "ada", "a"), ErrUnknown)
		f.createAda("isle:2", "court", "court")
		f.is(f.store.Invite(ctx, "ada", "court", "court:1", "isle:1"), nil)
		many := make([]Scope, MaxInvitations)
		for i := range many {
			many[i] = Scope(fmt.Sprint("w", i))
		}
		f.is(f.store.Invite(ctx, "ada", many...), ErrInvalid)
		f.is(f.store.Uninvite(ctx, "ada", "", "isle:1", "court:1"), ErrInvalid) // The world would keep it open.
		f.is(f.store.Uninvite(ctx, "ada", "", "isle:1", "moor"), ErrInvalid)
		f.equal(f.account("ada").Invitations, []Scope{"court", "court:1", "isle:1", "isle:2"})
		f.is(f.store.Uninvite(ctx, "ada", "", "court", "isle:1"), nil)
		f.equal(f.account("ada").Invitations, []Scope{"isle:2"})
		f.is(f.store.Uninvite(ctx, "ada", "", Everywhere), nil)
		f.equal(f.account("ada").Invitations, []Scope(nil))
	})
}

func TestAccountsWithLikeNamesKeepTheirOwnTravelers(t *testing.T) {
	onBoth(t, func(f *fixture) {
		var want []Account
		for i, name := range []AccountName{"ada", "ada-b", "ada9", "adam"} {
			f.is(f.store.CreateAccount(f.Context(), name, [32]byte{byte(i)}, "a"), nil)
			key := name.NewTraveler()
			f.move(Move{Thing: Thing{Key: key, Kind: Traveler}, To: inA})
			want = append(want, Account{Name: name, Invitations: []Scope{"a"}, Travelers: []Stay{{key, "a"}}})
		}
		for _, account := range want {
			f.equal(f.account(account.Name), account)
		}
		all, err := f.store.Accounts(f.Context())
		f.is(err, nil)
		f.equal(all, want)
	})
}

func TestAuditCoversAccountsAndBans(t *testing.T) {
	onBoth(t, func(f *fixture) {
		for _, c := range []struct {
			damage, subject string
			cause           Cause
		}{
			{`UPDATE accounts SET key_hash = NULL`, "account:ada", OrphanSignIn},
			{`UPDATE sign_ins SET account = 'bo'`, "account:bo", OrphanSignIn},
			{`UPDATE invitations SET account = 'bo'`, "account:bo", UnknownAccount},
			{`UPDATE bans SET subject = 'bo'`, "bo", OrphanBan},
			{`UPDATE things SET room = 'a', version = 2 WHERE key = 'account:ada:2'`, "account:ada", SharedRoom},
			{`DELETE FROM accounts WHERE name = 'cy'`, "account:cy:1", UnknownAccount},
		} {
			f.wipe()
			for _, table := range []string{"accounts", "sign_ins", "invitations", "bans"} {
				f.exec(`DELETE FROM ` + table)
			}
			f.welcome()
			f.createAda(Everywhere)
			f.is(f.store.CreateAccount(f.Context(), "cy", [32]byte{}, "a"), nil)
			f.move(Move{Thing: ada("1", 0), To: inA}, Move{Thing: ada("2", 0), To: inB}, Move{Thing: Thing{Key: "account:cy:1", Kind: Traveler}, To: inA})
			f.is(f.store.Uninvite(f.Context(), "cy", "", "a"), nil)
			f.is(f.store.SignIn(f.Context(), adasKey, adasToken), nil)
			f.is(f.store.Ban(f.Context(), "ann", "no"), nil)
			if r := f.audit(); r.Accounts != 2 || r.Bans != 1 || len(r.Problems) > 0 {
				f.Fatalf("got %+v", r)
			}
			f.exec(c.damage)
			if got := f.audit().Problems; len(got) != 1 || got[0].Subject != c.subject || got[0].Cause != c.cause {
				f.Errorf("want %s of %q, got %v", c.cause, c.subject, got)
			}
		}
	})
}
