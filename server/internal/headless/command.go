package headless

import "github.com/wayfare/wayfare/internal/host"

// Order gives a menu's command for a traveler who has no client. It is obeyed on the
// next tick, unless they are in no room.
func (r *Region) Order(name string, command host.Command) {
	for _, h := range r.rooms {
		if e := h.State().ByKey(keyOf(name)); !e.IsZero() {
			h.Order(e, command)
		}
	}
}
