package room

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// objection returns this room's reason not to let an island go, or "". Whoever rides
// is checked as they would be on foot. The destination has checks of its own.
func (r *Room) objection(d *departure, island []ecs.Entity) string {
	doorway := r.doorway(d.doorway)
	switch {
	case len(d.to) > 0 && r.site.Neighbour(d.to[0]) == nil:
		return "there is no such room"
	case d.entry.Way == sim.CalledHome:
		return r.inUse(island)
	case doorway != nil && r.state.Breadth(island) > doorway.Width:
		return sim.ErrTooWide.Error()
	case !d.walksThrough() && len(d.riders) > 0 && !slices.Contains(island, d.riders[0]):
		return r.nameOf(d.riders[0]) + " is no longer aboard"
	}
	riders, rooms := r.ridersOf(island), d.to
	if r.crossings.Holding(d.id) {
		rooms = []journal.RoomID{r.crossings.Destination(d.id)}
	}
	to, barred := r.destinationFor(riders, rooms)
	if len(rooms) > 0 && barred != "" {
		return barred
	}
	for _, rider := range riders {
		if refusal := cmp.Or(r.mayLeave(rider), r.mayCross(rider, d)); refusal != "" {
			return refusal
		}
		if doorway == nil {
			continue // Only near a doorway does a client try a release again, so elsewhere an old failure says nothing.
		}
		if !r.state.Satisfies(rider, &doorway.Requires) {
			return r.nameOf(rider) + " " + r.state.Lacks(rider, &doorway.Requires)
		}
		if to != "" && slices.Contains(r.playerOf(rider).unstaged, r.site.Neighbour(to).Runs().Hash) {
			return r.nameOf(rider) + " could not load the other room"
		}
	}
	return ""
}

func (r *Room) nameOf(traveler ecs.Entity) string {
	if t := r.state.Travelers.Get(traveler); t != nil {
		return t.Name
	}
	return "the driver"
}

// maxUnstaged is how many failed releases are remembered for a player.
const maxUnstaged = 8

// noteStaging notes whether a player's client has been able to stage a release.
func (p *player) noteStaging(release string, failed bool) {
	if p.unstaged = slices.DeleteFunc(p.unstaged, func(other string) bool { return other == release }); failed {
		p.unstaged = append(p.unstaged[max(0, len(p.unstaged)-maxUnstaged+1):], release)
	}
}
