package lobby

import (
	"context"
	"net/netip"
	"slices"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// Caller is who a request says that it is from.
type Caller struct {
	Bearer string
	// Address is what its rates are counted under. The zero value has no limits.
	Address netip.Addr
}

// visitor is a member, a person or a guest, as the journal has them now.
type visitor struct {
	member     *Member
	person     *person
	credential credential // A guest's or a person's.
	issued     string     // The secret of one who came with none.
	address    netip.Addr
	journeys   []journal.Row // The last played first.
}

func (l *Lobby) identify(ctx context.Context, caller Caller) (*visitor, error) {
	v := &visitor{address: caller.Address}
	if err := l.identifyMember(ctx, v, caller.Bearer); err != nil || v.member != nil {
		return v, err
	}
	ok := true
	switch err := l.identifyPerson(ctx, v, caller.Bearer); {
	case err != nil:
		return v, err
	case v.person != nil:
	case caller.Bearer == "":
		v.issued = NewCredential()
		v.credential, _ = parseCredential(v.issued)
		return v, nil
	default:
		v.credential, ok = parseCredential(caller.Bearer)
	}
	if !ok {
		return v, Refuse(BadCredential, "That is not a recovery code, which has 26 letters and digits.")
	}
	return v, l.Consult(ctx, func() error { return l.findJourneys(ctx, v) })
}

func (l *Lobby) identifyMember(ctx context.Context, v *visitor, bearer string) error {
	if bearer == "" {
		return nil
	}
	return l.Consult(ctx, func() (err error) {
		if v.member, err = l.config.Gatekeeper.Identify(ctx, bearer); err != nil || v.member == nil {
			return err
		}
		v.journeys, err = l.config.Journal.JourneysOf(ctx, v.member.Travelers)
		return err
	})
}

// findJourneys takes a credential that has none too, as that of a first join which was cut short.
func (l *Lobby) findJourneys(ctx context.Context, v *visitor) (err error) {
	if v.journeys, err = l.config.Journal.Journeys(ctx, v.credential); err != nil || len(v.journeys) == 0 {
		return err
	}
	travelers := make([]journal.Key, len(v.journeys))
	for i, row := range v.journeys {
		travelers[i] = row.Key
	}
	return l.config.Gatekeeper.CheckGuest(ctx, travelers...)
}

// journey returns the first of the visitor's journeys that will do, or nil.
func (v *visitor) journey(will func(journal.Row) bool) *journal.Row {
	if i := slices.IndexFunc(v.journeys, will); i >= 0 {
		return &v.journeys[i]
	}
	return nil
}

func (v *visitor) journeyIn(id journal.RoomID) *journal.Row {
	return v.journey(func(row journal.Row) bool { return row.Owner.Room == id })
}

func (v *visitor) mayBeIn(site *atlas.Site) bool {
	if v.member != nil {
		return slices.Contains(v.member.Rooms, site.ID)
	}
	return !site.NoGuests
}

func (v *visitor) generation() int64 {
	if v.member == nil {
		return 0
	}
	return v.member.Generation
}

func isLocked(release *atlas.Release) bool { return release.Requires.Keepsake != "" }

func notOpen() error {
	return Refuse(Forbidden, "That room is open only to the accounts that are invited.")
}

// mayStartIn returns why a new traveler of the visitor's cannot start in a room, or nil.
func (v *visitor) mayStartIn(site *atlas.Site, release *atlas.Release) error {
	switch {
	case !v.mayBeIn(site):
		return notOpen()
	case isLocked(release):
		return Refuse(Locked, site.Title+" is locked: nobody starts there, and the way in is found by playing.")
	default:
		return nil
	}
}
