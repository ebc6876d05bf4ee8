package host

import "github.com/wayfare/wayfare/internal/protocol"

// What a room tells a player for their menus.
type (
	// Status is a player's hold and party.
	Status = protocol.Status
	// Person is a traveler, wherever they are.
	Person = protocol.Person
	// Listing is one page of the region's worlds or rooms.
	Listing = protocol.Listing
	// Destination is a world or a room.
	Destination = protocol.Destination
)

// SetStatus tells the player their status, unless it is the one that they were last
// told. Call it on every tick, as a client that is far behind is told later. A status
// must not change once it has been given.
func (v *Viewer) SetStatus(status *Status) {
	if v.status != status && v.keepingUp() {
		v.status = status
		v.session.send(v.hop, *status)
	}
}

// List sends the player a page, and reports false if the client is too far behind.
func (v *Viewer) List(page Listing) bool {
	if !v.keepingUp() {
		return false
	}
	v.session.send(v.hop, page)
	return true
}
