package room

import (
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// visit takes a player to another room's spawn: a driver with the vehicle and all aboard, anyone else alone.
func (r *Room) visit(p *player, to journal.RoomID) {
	root := p.traveler
	if seat := r.state.Seats.Get(root); seat != nil && seat.Seat == 0 {
		root = seat.Vehicle
	}
	var refusal string
	switch site := r.site.Neighbour(to); {
	case site == nil:
		refusal = "there is no such room"
	case site.ID == r.site.ID:
		refusal = "you are in that room already"
	case r.menuRefusal() != "":
		refusal = r.menuRefusal()
	case r.departureOf(root, noDoorway) != nil:
		refusal = "you are on your way already"
	default:
		r.travel(root, []journal.RoomID{to}, sim.Entry{Way: sim.Visiting}, nil)
		return
	}
	r.tellRefusal(p.traveler, refusal)
}
