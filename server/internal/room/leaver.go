package room

import (
	"slices"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// leaverTicks is how long a dismissal is remembered: until the player's own node has heard
// of it too, and a crossing that was under way has landed.
const leaverTicks = 10 * physics.TickRate

// leaver is a player who has been dismissed.
type leaver struct {
	subject journal.Subject
	until   uint64
}

// Dismissed makes the travelers of dismissed players dormant as soon as their connections
// have ended, so that they keep no seat or place. Ending those is up to the gateway, which
// alone can tell a connection from a later one.
func (r *Room) Dismissed(dismissals []journal.Dismissal) {
	for _, d := range dismissals {
		r.access.leavers = append(r.access.leavers, leaver{d.Subject, r.state.Tick + leaverTicks})
	}
}

func (r *Room) stowLeavers() {
	a := &r.access
	if len(a.leavers) == 0 {
		return
	}
	for _, p := range r.players {
		if p.viewer != nil || p.inTransit {
			continue
		}
		key := r.travelerKey(p.traveler)
		if slices.ContainsFunc(a.leavers, func(l leaver) bool { return l.subject.Covers(key) }) {
			p.absent = max(p.absent, absenceTicks)
		}
	}
	a.leavers = slices.DeleteFunc(a.leavers, func(l leaver) bool { return r.state.Tick >= l.until })
}
