package journal

import "github.com/wayfare/wayfare/journal/internal/database"

// accountAudit is what an audit reads of accounts and bans.
type accountAudit struct {
	accounts          accountSet
	signedIn, invited map[AccountName]bool
	bans              []Ban
}

func (a *accountAudit) reads() []database.Statement {
	*a = accountAudit{accounts: accountSet{}, signedIn: map[AccountName]bool{}, invited: map[AccountName]bool{}}
	return append(a.accounts.readAll(),
		database.Query(`SELECT DISTINCT account FROM sign_ins`).Each(collect(a.signedIn)),
		database.Query(`SELECT DISTINCT account FROM invitations`).Each(collect(a.invited)),
		database.Query(selectBans).Each(scanBans(&a.bans)))
}

// checkAccounts proves that whatever names an account has one, and that none has two travelers in a room.
func (a *audit) checkAccounts() {
	accounts := a.access.accounts
	a.report.Accounts, a.report.Bans = len(accounts), len(a.access.bans)
	for key := range a.rows {
		if name := key.Account(); name != "" && accounts[name] == nil {
			flag(a, key, UnknownAccount, "it belongs to account %q, which does not exist", name)
		}
	}
	for name, account := range accounts {
		for _, stay := range account.Travelers {
			if first := account.TravelerIn(stay.Room); first != stay.Traveler {
				flag(a, name.Subject(), SharedRoom, "its travelers %q and %q are both in room %q", first, stay.Traveler, stay.Room)
			}
		}
	}
	for name := range a.access.signedIn {
		if account := accounts[name]; account == nil || account.Revoked {
			flag(a, name.Subject(), OrphanSignIn, "it is signed in, but is revoked or does not exist")
		}
	}
	for name := range a.access.invited {
		if accounts[name] == nil {
			flag(a, name.Subject(), UnknownAccount, "it is invited, but does not exist")
		}
	}
	for _, ban := range a.access.bans {
		if accounts[ban.Subject.Account()] == nil && a.rows[Key(ban.Subject)].kind != Traveler {
			flag(a, ban.Subject, OrphanBan, "it is banned, but is neither an account nor a traveler")
		}
	}
}
