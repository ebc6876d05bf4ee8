package netcode

import "time"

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
	p := c.replica
	if p == c.shown {
		return nil
	}
	self := p.track(p.Self)
	if ready := self != nil && len(self.received) > 0 && p.snapshots.header.Capture > 0; !ready && c.updated-c.arrival.since < maxArrivalWait {
		return nil
	}
	if c.show(); p.predictor == nil {
		return nil
	}
	_, err := p.predictor.reconcile()
	return err
}

func (c *Client) show() {
	c.shown, c.events, c.arrival = c.replica, append(c.events, c.arrival.events...), arrival{}
}
