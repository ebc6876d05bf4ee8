package room

import (
	"slices"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

const (
	// An account that is in use is read again after rereadTicks, is no ground for a
	// decision after trustTicks, and is forgotten after forgetTicks.
	rereadTicks = physics.TickRate / 2
	trustTicks  = 2 * physics.TickRate
	forgetTicks = 5 * physics.TickRate
	// awaitTicks is how long a departure waits for its riders' accounts.
	awaitTicks = 5 * physics.TickRate
)

// accessJournal is what a room asks the journal about its players' access.
type accessJournal interface {
	// ReadAccounts is answered by [Room.AccountsRead], and may use names until then.
	ReadAccounts(names []journal.AccountName)
}

// access is what the room knows of where its players may go. It is only a cache, which
// lets a doorway be solid in good time: the commit has the last word. An account is read
// while its player is near a doorway or choosing a way, and at no other time.
type access struct {
	accounts map[journal.AccountName]*knownAccount
	wanted   []journal.AccountName
	reading  []journal.AccountName // Empty unless the journal has yet to answer.
	askedAt  uint64
	waiting  []waitingDeparture
}

type knownAccount struct {
	*journal.Account // Nil until it has been read.
	readAt, usedAt   uint64
	// dueAt is the tick from which a use has it read again.
	dueAt uint64
}

type waitingDeparture struct {
	id    journal.OperationID
	until uint64
}

// accountOf returns what is known of an account, and keeps that fresh.
func (r *Room) accountOf(name journal.AccountName) *knownAccount {
	a, now := &r.access, r.state.Tick
	known := a.accounts[name]
	if known == nil {
		if a.accounts == nil {
			a.accounts = map[journal.AccountName]*knownAccount{}
		}
		known = new(knownAccount)
		a.accounts[name] = known
	}
	if known.usedAt = now; now >= known.dueAt && !slices.Contains(a.wanted, name) {
		known.dueAt, a.wanted = now+rereadTicks, append(a.wanted, name)
	}
	return known
}

// knowsAccess reports whether what the room knows of a traveler's access is fresh enough to act on.
func (r *Room) knowsAccess(traveler journal.Key) bool {
	name := traveler.Account()
	if name == "" {
		return true
	}
	known := r.accountOf(name)
	return known.Account != nil && r.state.Tick-known.readAt <= trustTicks
}

func (r *Room) knowsAccessOfAll(d *departure) bool {
	knows := true
	for _, rider := range d.riders {
		knows = r.knowsAccess(r.travelerKey(rider)) && knows
	}
	for _, companion := range r.companionsOf(d) {
		knows = r.knowsAccess(journal.Key(companion.Key)) && knows
	}
	return knows
}

// awaitsAccess reports whether a departure must wait for the journal. If so, it is reserved again or denied later.
func (r *Room) awaitsAccess(d *departure) bool {
	if r.knowsAccessOfAll(d) {
		return false
	}
	r.access.waiting = append(r.access.waiting, waitingDeparture{d.id, r.state.Tick + awaitTicks})
	return true
}

func (r *Room) reviewAccess() {
	a := &r.access
	r.resumeWaiting()
	if len(a.wanted) > 0 && len(a.reading) == 0 {
		a.reading, a.wanted, a.askedAt = a.wanted, a.reading, r.state.Tick
		r.journal.ReadAccounts(a.reading)
	}
	if r.state.Tick%physics.TickRate == 0 {
		for name, known := range a.accounts {
			if r.state.Tick-known.usedAt > forgetTicks {
				delete(a.accounts, name)
			}
		}
	}
}

func (r *Room) resumeWaiting() {
	// Backwards, because a denial may start another departure, which waits in its turn.
	for i, w := range slices.Backward(r.access.waiting) {
		switch d := r.departureByID(w.id); {
		case d == nil || !r.state.World.Alive(d.root):
		case r.knowsAccessOfAll(d):
			r.reserve(d)
		case r.state.Tick >= w.until:
			r.deny(d, "the journal does not answer")
		default:
			continue
		}
		r.access.waiting = slices.Delete(r.access.waiting, i, i+1)
	}
}

// AccountsRead takes the journal's answer to ReadAccounts.
func (r *Room) AccountsRead(accounts []journal.Account, err error) {
	a := &r.access
	names := a.reading
	if a.reading = a.reading[:0]; err != nil {
		return // Whatever still uses them asks again.
	}
	for _, name := range names {
		if known := a.accounts[name]; known != nil {
			known.Account, known.readAt = &noAccount, a.askedAt
		}
	}
	for i, account := range accounts {
		if known := a.accounts[account.Name]; known != nil {
			known.Account = &accounts[i]
		}
	}
	r.recheckReservations()
}

// noAccount stands for one that the journal does not have.
var noAccount = journal.Account{Revoked: true}

// recheckReservations gives up the places of those who may no longer take them.
func (r *Room) recheckReservations() {
	for _, d := range r.departures {
		if d.walksThrough() && r.crossings.Holding(d.id) && r.state.World.Alive(d.root) && !r.opensToAll(d.riders, r.crossings.Destination(d.id)) {
			r.reserve(d)
		}
	}
}
