package lobby

import (
	"net/http"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

func (l *Lobby) serveOverview(r *http.Request) (any, error) {
	query := r.URL.Query()
	if err := l.checkRegion(query.Get("region")); err != nil {
		return nil, err
	}
	v, err := l.identify(r.Context(), l.CallerOf(r))
	if err != nil {
		return nil, err
	}
	o := &Overview{Region: l.config.Atlas.Region, Passphrase: l.needsPassphrase(v), Nodes: l.otherNodes(), Journeys: []Journey{}}
	if name := query.Get("room"); name != "" {
		if o.Invitation, err = l.describeInvitation(v, name); err != nil {
			return nil, err
		}
	}
	for _, row := range v.journeys {
		o.Journeys = append(o.Journeys, l.describeJourney(row))
	}
	invited := map[string]bool{}
	if v.member != nil {
		o.Account = v.member.Name
		for _, id := range v.member.Rooms {
			if site := l.config.Atlas.Site(id); site != nil {
				o.Rooms, invited[site.World()] = append(o.Rooms, placeOf(site)), true
			}
		}
	}
	for _, w := range l.vacancies.worlds {
		id, release := w.first.World(), w.first.Current()
		open := invited[id] || v.member == nil && v.mayBeIn(w.first)
		o.Worlds = append(o.Worlds, World{ID: id, Name: w.first.Title, Release: release.Hash, Locked: !open || isLocked(release)})
	}
	return o, nil
}

func (l *Lobby) describeInvitation(v *visitor, name string) (*Place, error) {
	site, err := l.siteOf(name)
	if err != nil {
		return nil, err
	}
	if v.journeyIn(site.ID) == nil || !v.mayBeIn(site) {
		err = v.mayStartIn(site, site.Runs())
	}
	return new(placeOf(site)), err
}

func (l *Lobby) describeJourney(row journal.Row) Journey {
	j := Journey{ID: row.Key, Name: sim.NameIn(row.Payload), Place: Place{Room: atlas.ShortName(row.Owner.Room)}}
	if site := l.config.Atlas.Site(row.Owner.Room); site != nil {
		j.Place, j.Served = placeOf(site), true
	}
	return j
}
