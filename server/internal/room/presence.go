package room

import (
	"iter"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/party"
)

// presence is who the games have been told is here. It is saved with all that they did about it,
// and compared with who is here, so Join and Leave alternate across crashes and moves too.
type presence struct {
	// visits are in the order of joining. Their World and Doorway are those of a crossing out.
	visits []*Visit
	byKey  map[string]*Visit
	// changed is set by whatever may call for a Join, Leave or Connect.
	changed bool
}

func (p *presence) add(v *Visit) {
	if p.byKey == nil {
		p.byKey = map[string]*Visit{}
	}
	p.visits, p.byKey[v.Key] = append(p.visits, v), v
}

// bound notes where a traveler is crossing to, or with no world that they are not.
func (p *presence) bound(key, world, doorway string) {
	if v := p.byKey[key]; v != nil {
		v.World, v.Doorway = world, doorway
	}
}

func appendVisit(b []byte, v *Visit) []byte {
	return wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(b, v.Key), v.Name), v.World), v.Doorway)
}

func readVisit(in *wire.Reader) *Visit {
	return &Visit{Key: in.Text(), Name: in.Text(), World: in.Text(), Doorway: in.Text()}
}

// Joined yields the travelers for whom [Game.Join] has been called, but for any who are crossing out.
func (r *Room) Joined() iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for _, p := range r.players {
			if p.joined && !yield(p.traveler) {
				return
			}
		}
	}
}

// IsPlayed reports whether a client is playing a traveler.
func (r *Room) IsPlayed(traveler ecs.Entity) bool {
	p := r.playerOf(traveler)
	return p != nil && p.viewer != nil
}

func (r *Room) visitOf(traveler ecs.Entity, world, doorway string) Visit {
	return Visit{Key: r.state.KeyOf(traveler), Name: r.nameOf(traveler), Entity: traveler, World: world, Doorway: doorway}
}

// worldOf returns "" for a room that the region does not have.
func (r *Room) worldOf(id journal.RoomID) string {
	if site := r.site.Neighbour(id); site != nil {
		return site.World()
	}
	return ""
}

// reviewPresence tells the games of all who have come or gone since the last tick.
func (r *Room) reviewPresence() {
	present := &r.games.presence
	if !present.changed || len(r.games.list) == 0 {
		return
	}
	present.changed = false
	r.seeOff(r.games.list)
	for _, p := range r.players {
		r.welcome(p)
	}
}

// introduce has games that are new to the room catch up with the others.
func (r *Room) introduce(fresh []Game) {
	r.seeOff(slices.DeleteFunc(slices.Clone(r.games.list), func(g Game) bool { return slices.Contains(fresh, g) }))
	for _, v := range r.games.presence.visits {
		for _, game := range fresh {
			game.Join(r.visitOf(r.state.ByKey(v.Key), "", ""))
		}
	}
}

func (r *Room) seeOff(games []Game) {
	present := &r.games.presence
	present.visits = slices.DeleteFunc(present.visits, func(v *Visit) bool {
		if (partyRoom{r}).Facts(v.Key) != (party.Facts{}) {
			return false
		}
		delete(present.byKey, v.Key)
		for _, game := range games {
			game.Leave(*v)
		}
		return true
	})
}

func (r *Room) welcome(p *player) {
	if r.state.IsGuest(p.traveler) {
		return
	}
	present, v := &r.games.presence, r.visitOf(p.traveler, p.cameFrom, p.cameBy)
	if p.joined = true; present.byKey[v.Key] == nil {
		present.add(&Visit{Key: v.Key, Name: v.Name})
		for _, game := range r.games.list {
			game.Join(v)
		}
	}
	present.bound(v.Key, "", "")
	if p.viewer != nil && p.viewer != p.greeted {
		p.greeted = p.viewer
		for _, game := range r.games.list {
			game.Connect(p.traveler)
		}
	}
}
