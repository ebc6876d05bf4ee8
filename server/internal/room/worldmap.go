package room

import (
	"strconv"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/internal/crossing"
)

func (r *Room) obeyMap(p *player, command host.Command) {
	switch key := r.state.KeyOf(p.traveler); command.Verb {
	case host.ListWorlds, host.ListRooms:
		page, _ := strconv.Atoi(command.Subject) // What is no number asks for this room's page.
		p.browsing.wanted, p.browsing.rooms, p.browsing.page = true, command.Verb == host.ListRooms, page
	case host.OpenMap:
		// Where the map leads nowhere it keeps nobody waiting. A guest's opens when they choose.
		if r.menuRefusal() == "" {
			_ = r.parties.OpenMap(key)
		}
	case host.CloseMap:
		if !p.heldBy(partyOwner) {
			r.endJourney(p)
		}
		r.parties.CloseMap(key)
	default:
		if refusal := r.chooseWorld(p, command.Subject); refusal != "" {
			r.tellRefusal(p.traveler, refusal)
		}
	}
	r.runPartyEffects()
}

func (r *Room) chooseWorld(p *player, world string) (refusal string) {
	key, route := r.state.KeyOf(p.traveler), level.Route{World: world}
	switch {
	case r.menuRefusal() != "":
		return r.menuRefusal()
	case world == r.site.World():
		return "you are in that world already"
	case len(r.site.Destinations(route)) == 0:
		return "there is no such world"
	case r.departureOf(p.traveler, noDoorway) != nil:
		return "you are on your way already"
	}
	if lock := r.lockOf(p, r.site.Neighbour(r.site.Destinations(route)[0])); lock != "" {
		return r.nameOf(p.traveler) + " " + lock
	}
	if err := r.parties.OpenMap(key); err != nil {
		return err.Error()
	}
	r.embark(p, route, r.parties.Size(key)-1)
	return ""
}

// embark sends a player to a room with places for their companions too, or failing that to any.
func (r *Room) embark(p *player, route level.Route, companions int) {
	d := &departure{to: r.site.Destinations(route), entry: sim.Entry{Way: sim.Visiting}, companions: companions}
	r.startJourney(p, d, func(reason string) {
		if putBack := d.root != p.traveler; companions > 0 && !putBack && reason == crossing.ErrFull.Error() {
			r.embark(p, route, 0)
		} else {
			r.tellRefusal(d.root, reason)
		}
	})
}

// startJourney sends a player off on foot, by the map or after their leader. Whatever they
// ride stays, since those aboard may be of other parties, or lack what the world requires.
func (r *Room) startJourney(p *player, d *departure, refused func(reason string)) {
	r.endJourney(p)
	p.journey, d.root, d.doorway = d, p.traveler, noDoorway
	d.refused = func(reason string) {
		p.journey = nil
		refused(reason)
	}
	r.start(d)
}

func (r *Room) endJourney(p *player) {
	if p.journey != nil {
		r.drop(p.journey)
		p.journey = nil
	}
}
