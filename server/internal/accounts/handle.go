package accounts

import (
	"strings"

	"github.com/wayfare/wayfare/journal"
)

// Handle returns what an operator calls a player: an account by its name, a guest by their traveler's key.
func Handle(player journal.Subject) string {
	if name := player.Account(); name != "" {
		return string(name)
	}
	return string(player)
}

// Player is the reverse of Handle. The key of an account's traveler stands for the account.
func Player(handle string) journal.Subject {
	if strings.Contains(handle, ":") {
		return journal.Key(handle).Player()
	}
	return journal.AccountName(handle).Subject()
}
