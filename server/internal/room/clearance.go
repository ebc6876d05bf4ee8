package room

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
)

func (r *Room) travelerKey(traveler ecs.Entity) journal.Key {
	if !r.state.World.Alive(traveler) {
		return "" // A rider who has left since places were asked for.
	}
	return journal.Key(r.state.KeyOf(traveler))
}

// obstacle returns what keeps a traveler out of a room, as words that follow their name, or "".
func (r *Room) obstacle(traveler journal.Key, to journal.RoomID) string {
	if name := traveler.Account(); name != "" {
		if known := r.accountOf(name); known.Account != nil {
			return known.Obstacle(traveler, to)
		}
		return "is still being checked"
	}
	if site := r.site.Neighbour(to); traveler != "" && site != nil && site.NoGuests {
		return "needs an account with an invitation"
	}
	return ""
}

// obstacleToAll returns "" if a traveler may enter any of the rooms, and else the most telling obstacle.
func (r *Room) obstacleToAll(traveler journal.Key, rooms []journal.RoomID) string {
	if len(rooms) == 0 || slices.ContainsFunc(rooms, func(to journal.RoomID) bool { return r.obstacle(traveler, to) == "" }) {
		return ""
	}
	invited := slices.IndexFunc(rooms, func(to journal.RoomID) bool { return r.maySee(traveler, to) })
	return r.obstacle(traveler, rooms[max(invited, 0)])
}

// maySee reports whether a traveler has access to a room, even if their account's other traveler is in the way.
func (r *Room) maySee(traveler journal.Key, to journal.RoomID) bool {
	if name := traveler.Account(); name != "" {
		known := r.accountOf(name)
		return known.Account != nil && known.Obstacle(known.TravelerIn(to), to) == ""
	}
	return r.obstacle(traveler, to) == ""
}

// viewOf returns which of a doorway's rooms a traveler sees through it, or "".
func (r *Room) viewOf(traveler journal.Key, rooms []journal.RoomID) (view journal.RoomID) {
	for _, to := range rooms {
		if r.obstacle(traveler, to) == "" {
			return to
		}
		if view == "" && r.maySee(traveler, to) {
			view = to
		}
	}
	return view
}

func (r *Room) opensToAll(riders []ecs.Entity, to journal.RoomID) bool {
	return !slices.ContainsFunc(riders, func(rider ecs.Entity) bool { return r.obstacle(r.travelerKey(rider), to) != "" })
}

// openTo returns the rooms of a departure that all its riders may enter: only those
// that their companions may enter too, if there are any.
func (r *Room) openTo(d *departure) []journal.RoomID {
	rooms := without(d.to, func(to journal.RoomID) bool { return !r.opensToAll(d.riders, to) })
	together := without(rooms, func(to journal.RoomID) bool {
		return slices.ContainsFunc(r.companionsOf(d), func(p host.Person) bool { return r.obstacle(journal.Key(p.Key), to) != "" })
	})
	if len(together) > 0 {
		return together
	}
	return rooms
}

// without copies rooms only if it has to leave some out.
func without(rooms []journal.RoomID, closed func(journal.RoomID) bool) []journal.RoomID {
	if !slices.ContainsFunc(rooms, closed) {
		return rooms
	}
	return slices.DeleteFunc(slices.Clone(rooms), closed)
}

// companionsOf returns the party that will follow a departure, wherever its members are.
func (r *Room) companionsOf(d *departure) []host.Person {
	if d.companions > 0 {
		if p := r.playerOf(d.root); p != nil {
			return p.status.Party
		}
	}
	return nil
}

// destinationFor returns the first of the rooms that all the riders may enter, or else why there is none.
func (r *Room) destinationFor(riders []ecs.Entity, rooms []journal.RoomID) (to journal.RoomID, refusal string) {
	if i := slices.IndexFunc(rooms, func(to journal.RoomID) bool { return r.opensToAll(riders, to) }); i >= 0 {
		return rooms[i], ""
	}
	for _, rider := range riders {
		if obstacle := r.obstacleToAll(r.travelerKey(rider), rooms); obstacle != "" {
			return "", r.nameOf(rider) + " " + obstacle
		}
	}
	return "", "no room there is open to everyone aboard"
}
