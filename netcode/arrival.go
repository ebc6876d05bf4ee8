package netcode

import (
	"time"

	"github.com/wayfare/wayfare/physics"
)

// maxArrivalWait is how long the last room stays in view while the next is not ready.
const maxArrivalWait = time.Second

// arrival is the time from an Enter until its room has the traveler and a snapshot.
// Meanwhile the last room is still drawn and predicted, so that no frame is empty.
type arrival struct {
	since  time.Duration
	events []Event // Those of the next room.
	// reconnected says that the room in view is from an earlier connection.
	reconnected bool
}

// arrive shows the next room if it is ready.
func (c *Client) arrive() error {
	p, last := c.replica, c.shown
	if p == last {
		p.dropStandIns(c.updated)
		return nil
	}
	self := p.track(p.Self)
	ready := self != nil && len(self.received) > 0 && p.snapshots.header.Capture > 0
	if !ready && c.updated-c.arrival.since < maxArrivalWait {
		return nil
	}
	if err := c.predictOn(); err != nil {
		return err
	}
	bearing, stayed := c.bearing, c.staysIn(last)
	switch c.show(); {
	case ready && p.Through.To != "":
		c.bearing = bearing.passed(p.Through.Shift())
		c.comeThrough(last)
	case ready && stayed:
		p.carryOnFrom(last, c.updated)
	}
	return nil
}

// predictOn starts the next room's prediction on the collision that was staged for
// it, and notes how far that is from where the last room's had come to.
func (c *Client) predictOn() error {
	p, before, after := c.replica, c.shown.predictor, c.replica.predictor
	if after == nil {
		return nil
	}
	var foreseen physics.Vec3
	passed := p.Through.To != ""
	seamless := (passed || c.staysIn(c.shown)) && before != nil && before.active()
	if seamless {
		if foreseen = before.position(); passed {
			foreseen = p.Through.Shift().Apply(foreseen)
		}
	}
	for _, l := range c.shown.outlook.links {
		if l.room.Room == p.Room && l.room.hash == p.hash && p.staged == nil {
			p.staged, l.room.staged = l.room.staged, nil
		}
	}
	_, err := after.reconcile()
	if seamless && after.active() && before.reached == after.reached {
		if c.stats.noteCorrection(foreseen.Sub(after.position()).Length()); passed {
			c.stats.Arrival, c.stats.Arrivals = c.stats.Correction, c.stats.Arrivals+1
		}
	}
	return err
}

func (c *Client) show() {
	c.shown, c.events, c.arrival, c.bearing = c.replica, append(c.events, c.arrival.events...), arrival{}, bearing{shift: inPlace}
}

// comeThrough has the room that has just been shown go on from the last.
func (c *Client) comeThrough(last *replica) {
	p, shift := c.replica, c.replica.Through.Shift()
	// Each input takes one tick, whichever room's it is.
	ticks := func(p *replica) float64 {
		return float64(p.snapshots.header.Tick()) - float64(p.snapshots.header.Applied)
	}
	later := ticks(p) - ticks(last)
	if last.snapshots.header.Applied > 0 {
		p.clock.lag, p.clock.stride = last.clock.lag-later, last.clock.stride
	}
	if glimpsed := last.outlook.room(p.Room); glimpsed != nil {
		p.inherit(glimpsed, inPlace, 0)
	} else if last.Room == p.Room {
		p.inherit(last, inPlace, 0)
	}
	p.inherit(last, shift, later)
	p.inheritHeading(last)

	last.stopPredicting()
	if last.outlook, p.outlook.came = (outlook{}), last.Room; last.Room != p.Room {
		last.glimpsed, last.live, p.outlook.behind = true, true, last
		if room := p.outlook.room(last.Room); room != nil && room.live {
			p.outlook.behind = nil
		}
	}
	p.relink()
}

// bearing is how the coordinates of the last view relate to those of the room that is shown.
type bearing struct {
	// ahead is how many apertures that view was beyond the room: 1 after a
	// predicted crossing, and -1 after one that was not predicted.
	ahead int
	shift physics.Pose
}

func (b bearing) passed(shift physics.Pose) bearing { return bearing{b.ahead - 1, shift.Mul(b.shift)} }
