package netcode

import (
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
)

// AwayVehicle is a vehicle that the traveler's room authors, and that is elsewhere.
type AwayVehicle struct {
	Key, Label string
}

// AwayVehicles lists what [Client.CallHome] can ask for, in the level's order.
// It is empty until the level has been loaded.
func (c *Client) AwayVehicles() (away []AwayVehicle) {
	p := c.shown
	if p == nil || p.level == nil {
		return nil
	}
	for i := range p.level.Objects {
		if o := &p.level.Objects[i]; o.Vehicle != nil && o.Joint == nil {
			if key := sim.KeyIn(p.Room, o); p.entities.ByKey(key).IsZero() {
				away = append(away, AwayVehicle{Key: key, Label: o.Label})
			}
		}
	}
	return away
}

// CallHome asks for a vehicle that was abandoned in another room to come back to its
// place in this one, with its trailers and cargo. A [Notice] says how that went.
func (c *Client) CallHome(key string) { c.command(protocol.CallHome, key, "") }
