package lobby

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/node"
	"github.com/wayfare/wayfare/server/internal/room"
)

// resume reserves a traveler's place in their own room, whatever its release or load.
func (l *Lobby) resume(ctx context.Context, v *visitor, row *journal.Row) (*Grant, error) {
	site := l.config.Atlas.Site(row.Owner.Room)
	switch {
	case site == nil:
		return nil, Refuse(NoSuchRoom, fmt.Sprintf("That journey is kept, but its room, %s, is not being served.", atlas.ShortName(row.Owner.Room)))
	case !v.mayBeIn(site):
		return nil, notOpen()
	}
	t := &ticket{Pass: Pass{Traveler: row.Key}, standing: room.Awake}
	if row.Dormant {
		t.standing = room.Dormant
	}
	grant, err := l.reserveIn(ctx, v, t, site)
	if err != nil || v.member != nil || row == &v.journeys[0] {
		return grant, err
	}
	played := journal.Credential{Hash: v.credential, Traveler: row.Key}
	if err := l.Consult(ctx, func() error { return l.config.Journal.Played(ctx, played) }); err != nil {
		l.config.Log.Warn("cannot note a journey as the last played", "error", err)
	}
	return grant, nil
}

// reserveIn reserves a place in one room, and in no other.
func (l *Lobby) reserveIn(ctx context.Context, v *visitor, t *ticket, site *atlas.Site) (*Grant, error) {
	asking, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	answer, err := l.ask(asking, site.ID, &room.Request{Verb: room.Reserve, Traveler: t.Traveler, Standing: t.standing})
	if err != nil {
		return nil, err
	}
	l.vacancies.hear(site, answer)
	switch answer.Outcome {
	case room.Granted:
		return l.issue(v, t, site, answer), nil
	case room.Moving:
		return nil, errMoving
	case room.Full:
		refusal := Refuse(Full, "That room is full.")
		refusal.Offer = l.vacancies.offer(v, site)
		return nil, refusal
	default:
		return nil, errors.New(answer.Reason)
	}
}

const (
	// How long a room has to answer before it is passed over, if it is running and if it is not.
	answerPatience, startPatience = 1500 * time.Millisecond, 5 * time.Second
	// maxPassedOver is how many rooms may fail one request. Those that are only full do not count.
	maxPassedOver = 16
)

// search reserves a place in the best room that will have the traveler, in the first world that has one.
func (l *Lobby) search(ctx context.Context, v *visitor, t *ticket, worlds []*world) (*Grant, error) {
	var obstacle error
	passedOver := 0
	for _, w := range worlds {
		for c := l.vacancies.claim(w); c != nil; c = l.vacancies.claim(w) {
			switch answer, err := l.try(ctx, t, c); {
			case err == nil && answer.Outcome == room.Granted:
				return l.issue(v, t, c.site, answer), nil
			case err == nil && answer.Outcome == room.Moving:
				return nil, errMoving
			case err == nil:
			case isOfTheNode(err), ctx.Err() != nil, passedOver == maxPassedOver:
				return nil, err
			default:
				passedOver++
			}
		}
		if found := l.obstacleIn(w); obstacle == nil {
			obstacle = found
		}
	}
	if obstacle == nil {
		obstacle = Refuse(Full, "Every room is full.")
	}
	return nil, obstacle
}

func (l *Lobby) try(ctx context.Context, t *ticket, c *claim) (room.Answer, error) {
	patience := answerPatience
	if !c.running {
		end, err := l.starts.take(ctx)
		if err != nil {
			l.vacancies.abandon(c)
			return room.Answer{}, err
		}
		defer end()
		patience = startPatience
	}
	asking, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := l.ask(asking, c.site.ID, &room.Request{Verb: room.Reserve, Traveler: t.Traveler, Release: c.site.Current().Hash})
	switch {
	case err != nil && (isOfTheNode(err) || ctx.Err() != nil):
		l.vacancies.abandon(c)
	case err == nil && answer.Outcome == room.Failed:
		err = errors.New(answer.Reason)
		fallthrough
	default:
		l.vacancies.settle(c, answer, err)
	}
	return answer, err
}

// isOfTheNode reports whether an error would be the same for any room.
func isOfTheNode(err error) bool {
	return errors.Is(err, node.ErrNoJournal) || errors.Is(err, node.ErrStopping) || errors.Is(err, node.ErrCutOff)
}

// obstacleIn returns why a world has no place to give, or nil if it is simply full.
func (l *Lobby) obstacleIn(w *world) error {
	outdated, failure := l.vacancies.trouble(w)
	if failure != nil || outdated == nil {
		return failure
	}
	remedy := outdated.Remedy()
	l.config.Log.Warn("no room can take a world's current release", "world", outdated.World(), "remedy", remedy)
	return Refuse(NoSlot, fmt.Sprintf("No room of %s with space can take its current release. For its operator: %s.", outdated.Title, remedy))
}

func (l *Lobby) issue(v *visitor, t *ticket, site *atlas.Site, answer room.Answer) *Grant {
	region, place := l.config.Atlas.Region, placeOf(site)
	t.region, t.Room, t.Generation, t.Credential = region, site.ID, v.generation(), v.credential
	t.release, t.epoch, t.number, t.expires = answer.Release, answer.Epoch, answer.Number, time.Now().Add(ticketLasts)
	place.Release = answer.Release
	return &Grant{
		Ticket: l.tickets.sign(t), Credential: v.issued, Journey: t.Traveler, Region: region, Place: place,
		Invitation: "/?region=" + url.QueryEscape(region) + "&room=" + place.Room, Nodes: l.otherNodes(),
	}
}

func placeOf(site *atlas.Site) Place {
	return Place{Room: atlas.ShortName(site.ID), Title: site.Title, Release: site.Runs().Hash}
}
