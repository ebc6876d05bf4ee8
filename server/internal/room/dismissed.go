package room

import "github.com/wayfare/wayfare/journal"

// Dismissed makes the absent travelers of dismissed players dormant without the usual wait, so
// that they keep no seat or place. Ending their connections is up to the gateway, which alone
// can tell a connection from a later one.
func (r *Room) Dismissed(subjects map[journal.Subject]bool) {
	for _, p := range r.players {
		if key := r.travelerKey(p.traveler); p.viewer == nil && !p.inTransit && (subjects[journal.Subject(key)] || subjects[key.Player()]) {
			p.absent = max(p.absent, absenceTicks)
		}
	}
}
