package lobby

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/node"
)

// maxJourneys is how many travelers a guest can have.
const maxJourneys = 256

// errMoving means that what was read of a traveler is out of date.
var errMoving = fmt.Errorf("the traveler is on the move: %w", node.ErrNoAnswer)

// Enter starts a journey, unless the request leads to one that the caller has.
func (l *Lobby) Enter(ctx context.Context, caller Caller, q Request) (*Grant, error) {
	return l.grant(ctx, caller, q, func(v *visitor) (*Grant, error) {
		if row := v.journey(func(row journal.Row) bool { return row.Key == q.Journey || v.person != nil }); row != nil {
			return l.resume(ctx, v, row)
		}
		if q.Room == "" {
			return l.enterAnywhere(ctx, v, q)
		}
		site, err := l.siteOf(q.Room)
		if err != nil {
			return nil, err
		}
		return l.enterRoom(ctx, v, q, site)
	})
}

// Continue returns the caller to the request's journey, or else to the last played of those that they can reach.
func (l *Lobby) Continue(ctx context.Context, caller Caller, q Request) (*Grant, error) {
	return l.grant(ctx, caller, q, func(v *visitor) (*Grant, error) {
		row := v.journey(func(row journal.Row) bool {
			site := l.config.Atlas.Site(row.Owner.Room)
			return row.Key == q.Journey || q.Journey == "" && site != nil && v.mayBeIn(site)
		})
		if row == nil {
			return nil, Refuse(NoSuchJourney, "There is no such journey to continue in this region.")
		}
		return l.resume(ctx, v, row)
	})
}

// grant does what all requests share, and tries again while the traveler is between rooms.
func (l *Lobby) grant(ctx context.Context, caller Caller, q Request, try func(*visitor) (*Grant, error)) (*Grant, error) {
	if err := l.checkRegion(q.Region); err != nil {
		return nil, err
	}
	if err := l.addresses.mayConnect(caller.Address); err != nil {
		return nil, err
	}
	for {
		if err := l.config.Node.Ready(); err != nil {
			return nil, err
		}
		v, err := l.identify(ctx, caller)
		if err != nil {
			return nil, err
		}
		if grant, err := try(v); !errors.Is(err, errMoving) || !pause(ctx, movingRetry) {
			return grant, err
		}
	}
}

func (l *Lobby) checkRegion(asked string) error {
	if here := l.config.Atlas.Region; asked != "" && asked != here {
		return Refuse(OtherRegion, fmt.Sprintf("That is for the region %.40q, and this is %q.", asked, here))
	}
	return nil
}

func (l *Lobby) siteOf(name string) (*atlas.Site, error) {
	site := l.config.Atlas.Site(journal.RoomID(atlas.Prefix(l.config.Atlas.Region) + name))
	if site == nil {
		return nil, Refuse(NoSuchRoom, fmt.Sprintf("This region has no room %.48q.", name))
	}
	return site, nil
}

func (l *Lobby) enterRoom(ctx context.Context, v *visitor, q Request, site *atlas.Site) (*Grant, error) {
	if row := v.journeyIn(site.ID); row != nil {
		return l.resume(ctx, v, row)
	}
	if err := v.mayStartIn(site, site.Runs()); err != nil {
		return nil, err
	}
	return l.begin(v, q, func(t *ticket) (*Grant, error) { return l.reserveIn(ctx, v, t, site) })
}

func (l *Lobby) enterAnywhere(ctx context.Context, v *visitor, q Request) (*Grant, error) {
	if v.member != nil {
		return l.enterAsMember(ctx, v, q)
	}
	worlds, err := l.vacancies.openTo(v, q.World)
	if err != nil {
		return nil, err
	}
	return l.begin(v, q, func(t *ticket) (*Grant, error) { return l.search(ctx, v, t, worlds) })
}

// enterAsMember takes the first of a member's rooms that will have them.
func (l *Lobby) enterAsMember(ctx context.Context, v *visitor, q Request) (grant *Grant, err error) {
	err = Refuse(Forbidden, "No room here is open to this account yet.")
	for _, id := range v.member.Rooms {
		site := l.config.Atlas.Site(id)
		if site == nil || q.World != "" && q.World != site.World() {
			continue
		}
		grant, err = l.enterRoom(ctx, v, q, site)
		if refusal, ok := errors.AsType[*RefusalError](err); !ok || refusal.Code != Full && refusal.Code != Locked {
			break
		}
	}
	return grant, err
}

// begin makes the checks that a new traveler must pass before any room hears of them.
func (l *Lobby) begin(v *visitor, q Request, reserve func(*ticket) (*Grant, error)) (_ *Grant, err error) {
	t := &ticket{Pass: Pass{Traveler: q.Journey}}
	switch {
	case v.member != nil:
		t.Traveler = v.member.NewTraveler
	case v.person != nil:
		t.Traveler = v.person.traveler
	case len(v.journeys) >= maxJourneys:
		return nil, Refuse(ManyJourneys, fmt.Sprintf("A guest can have at most %d journeys: continue one of them.", maxJourneys))
	case q.Journey == "":
		t.Traveler = v.credential.newJourney()
	case !v.credential.made(q.Journey):
		return nil, Refuse(NoSuchJourney, "That journey is not this guest's.")
	}
	if t.name, err = l.nameFor(v, q.Name); err != nil {
		return nil, err
	}
	if err := l.checkPassphrase(v, q.Passphrase); err != nil {
		return nil, err
	}
	refund, err := l.addresses.beginJourney(v.address)
	if err != nil {
		return nil, err
	}
	grant, err := reserve(t)
	if err != nil {
		refund()
	}
	return grant, err
}

func (l *Lobby) needsPassphrase(v *visitor) bool {
	return l.config.Passphrase != "" && v.member == nil && v.person == nil
}

func (l *Lobby) checkPassphrase(v *visitor, given string) error {
	switch {
	case !l.needsPassphrase(v):
		return nil
	case given == "":
		return Refuse(BadPassphrase, "This region needs a passphrase.")
	}
	hash := sha256.Sum256([]byte(given))
	right := subtle.ConstantTimeCompare(hash[:], l.passphrase[:]) == 1
	if err := l.addresses.guess(v.address, right); err != nil || right {
		return err
	}
	return Refuse(BadPassphrase, "That is not the passphrase.")
}
