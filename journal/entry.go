package journal

import (
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// entries are the travelers whom an operation brings into a room, and what the journal says of their access.
//
// An account is locked after the rooms, and read after that. So a commit and an uninvite
// take turns: either the commit is refused, or the uninvite finds the traveler in their new
// room and dismisses them. A guest needs no lock, since their ban does not depend on where they are.
type entries struct {
	moves    []Move
	accounts accountSet
	bans     []Ban // of guests
}

// gather notes op's entries, and returns the statements that read their access.
func (e *entries) gather(op Operation) []database.Statement {
	var names []AccountName
	var guests []Key
	for _, move := range op.Moves {
		if move.Kind != Traveler || move.Version > 0 && move.From == move.To {
			continue
		}
		e.moves = append(e.moves, move)
		if name := move.Key.Account(); name != "" {
			names = append(names, name)
		} else if move.Version > 0 {
			guests = append(guests, move.Key)
		}
	}
	reads := database.QueryIn(selectBans+`WHERE subject IN ({list})`, guests, scanBans(&e.bans))
	if len(names) == 0 {
		return reads
	}
	e.accounts = accountSet{}
	return append(reads, e.accounts.read(names, withLock)...)
}

// refusal says who may not enter, in words for the riders, or returns nil.
func (e *entries) refusal(op Operation) error {
	if len(e.bans) > 0 {
		return errors.New("one of the riders is banned")
	}
	for _, move := range e.moves {
		name := move.Key.Account()
		switch account := e.accounts[name]; {
		case name == "" && op.NoGuests:
			return errors.New("that world is closed to guests")
		case name == "":
		case account == nil:
			return fmt.Errorf("there is no account %q", name)
		default:
			if obstacle := account.Obstacle(move.Key, move.To.Room); obstacle != "" {
				return fmt.Errorf("%s %s", name, obstacle)
			}
			// So that one operation cannot bring two.
			account.Travelers = append(account.Travelers, Stay{move.Key, move.To.Room})
		}
	}
	return nil
}
