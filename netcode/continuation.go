package netcode

// A room that has moved to another node, or repairs a client's copy, says Enter again.
// Its serials, its ticks and its vistas may all be new, yet nothing on screen should show it.

import (
	"slices"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
)

// maxStandIn is how long the rooms beyond are shown as they were, while their news is awaited.
const maxStandIn = 2 * time.Second

// staysIn reports whether the next room is the one in view, on the same connection.
func (c *Client) staysIn(last *replica) bool {
	return c.replica.Room == last.Room && c.replica.hash == last.hash && !c.arrival.reconnected && c.bearing.ahead == 0
}

// carryOnFrom has a room go on from where its earlier replica was last drawn.
func (p *replica) carryOnFrom(last *replica, now time.Duration) {
	for _, t := range p.tracks {
		p.succeed(t, last, inPlace, last.clock.lag-p.clock.lag)
	}
	p.inheritHeading(last)
	last.stopPredicting()

	o := &p.outlook
	o.lapse = now + maxStandIn
	for l := range last.linked {
		if room := o.room(l.room.Room); room == nil || !room.live {
			o.standIns = append(o.standIns, l.room)
		}
	}
	if !o.told {
		for _, opening := range last.outlook.openings {
			opening.Passage = protocol.Undecided // Its places were reserved by the room that was.
			o.openings = append(o.openings, opening)
		}
	}
	p.relink()
}

// relieveStandIn follows the first news of a room beyond.
func (p *replica) relieveStandIn(room *replica) {
	o := &p.outlook
	if earlier := named(o.standIns, room.Room); earlier != nil {
		room.clock = earlier.clock
		room.inherit(earlier, inPlace, 0)
		o.standIns = slices.DeleteFunc(o.standIns, func(r *replica) bool { return r.Room == room.Room })
		if len(o.standIns) == 0 {
			o.lapse = 0
		}
		p.relink()
	}
}

// dropStandIns forgets what the room has not confirmed in time.
func (p *replica) dropStandIns(now time.Duration) {
	o := &p.outlook
	if o.lapse == 0 && len(o.standIns) > 0 {
		o.lapse = now + maxStandIn
	}
	if o.lapse == 0 || now < o.lapse {
		return
	}
	if o.standIns, o.lapse = nil, 0; !o.told {
		o.openings = nil
	}
	p.relink()
}
