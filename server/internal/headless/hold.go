package headless

import (
	"fmt"

	"github.com/wayfare/wayfare/server/internal/room"
)

// Hold shows a traveler a text, as for a cutscene. Their client's input is neutral, and they
// cannot leave their room, until each owner has called [Region.Release] or the room restarts.
func (r *Region) Hold(name, owner, text string) error {
	if h := r.roomWith(name); h != nil {
		return h.Hold(keyOf(name), owner, text)
	}
	return fmt.Errorf("%s is in no room", name)
}

// Release ends an owner's hold on a traveler, if there is one.
func (r *Region) Release(name, owner string) {
	if h := r.roomWith(name); h != nil {
		h.Release(keyOf(name), owner)
	}
}

func (r *Region) roomWith(name string) *room.Room {
	for _, h := range r.rooms {
		if !h.State().ByKey(keyOf(name)).IsZero() {
			return h.Room
		}
	}
	return nil
}
