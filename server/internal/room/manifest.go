package room

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/journal"
)

// manifest lists departures by their roots and riders. Everyone near a doorway looks
// theirs up on every tick, so a search of them all would cost a crowd's square.
type manifest map[ecs.Entity][]*departure

func (m manifest) add(e ecs.Entity, d *departure) {
	if !slices.Contains(m[e], d) {
		m[e] = append(m[e], d)
	}
}

func (m manifest) remove(e ecs.Entity, d *departure) {
	if m[e] = slices.DeleteFunc(m[e], func(other *departure) bool { return other == d }); len(m[e]) == 0 {
		delete(m, e)
	}
}

func (d *departure) eachListed(visit func(ecs.Entity, *departure)) {
	visit(d.root, d)
	for _, rider := range d.riders {
		visit(rider, d)
	}
}

// enlist gives a departure the root and riders of an island.
func (r *Room) enlist(d *departure, island []ecs.Entity) {
	d.eachListed(r.manifest.remove)
	d.root, d.riders = island[0], r.ridersOf(island)
	d.eachListed(r.manifest.add)
}

func (r *Room) drop(d *departure) {
	r.crossings.Cancel(d.id)
	d.eachListed(r.manifest.remove)
	r.departures = slices.DeleteFunc(r.departures, func(other *departure) bool { return other == d })
}

func (r *Room) departureOf(root ecs.Entity, doorway int) *departure {
	return findDeparture(r.manifest[root], func(d *departure) bool { return d.root == root && d.doorway == doorway })
}

func (r *Room) departureByID(id journal.OperationID) *departure {
	return findDeparture(r.departures, func(d *departure) bool { return d.id == id })
}

func findDeparture(among []*departure, match func(*departure) bool) *departure {
	if i := slices.IndexFunc(among, match); i >= 0 {
		return among[i]
	}
	return nil
}
