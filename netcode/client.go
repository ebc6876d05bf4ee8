package netcode

import (
	"errors"
	"time"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
)

// How long a client waits before it gives a connection up.
const (
	maxJoinWait = 20 * time.Second
	maxSilence  = 6 * time.Second
	// maxCountedPause keeps a stall of the client's own from counting as silence.
	maxCountedPause = 100 * time.Millisecond
)

// Link sends to the server. Neither method may block or keep its argument.
type Link interface {
	SendStream(data []byte)
	SendDatagram(data []byte)
}

// Config says how a Client plays.
type Config struct {
	// Build names the bundle that a browser runs. A server that has another tells it to reload.
	Build string
	// Predict runs the simulation ahead of the server, once the level has been loaded,
	// so that the controls act at once. Without it they show after a round trip.
	Predict bool
	// Rules are the game's own, which must be the server's.
	Rules *rules.Rules
}

// Client plays one traveler, over one connection after another. Times are read
// from any monotonic clock.
type Client struct {
	config Config
	link   Link // Nil while disconnected.
	stream []byte
	events []Event

	updated, viewed time.Duration
	excused         time.Duration // The part of the present silence that the server has explained.
	pilot           pilot
	replica         *replica // Of the room that the traveler is in. Nil until the first.
	shown           *replica // The one in view: see arrival.
	arrival         arrival
	bearing         bearing
	entered         bool // The replica belongs to this connection.
	doubting        bool // A doubt has been sent since the last heartbeat.
	library         library
	hold            hold
	party           Party
	purse           Purse
	talk            protocol.Allowance
	nowhere         *sim.Entities // Stands in for a replica until the first.
	view            View
	stats           Stats
}

// NewClient returns a Client that is not connected.
func NewClient(config Config) *Client { return &Client{config: config} }

// Connect is [Client.Join] for a server that has no lobby, and so no tickets.
func (c *Client) Connect(link Link, now time.Duration) { c.Join(link, "", now) }

// Join starts on a new connection, with the ticket that the lobby gave for it. It forgets any earlier
// one along with the controls that were held. The last room stays in view until the next [Entered].
func (c *Client) Join(link Link, ticket string, now time.Duration) {
	c.link, c.stream, c.updated, c.stats.Silence, c.entered = link, nil, now, 0, false
	c.pilot = pilot{controls: sim.Input{Gaze: sim.Gaze{Pitch: c.pilot.controls.Gaze.Pitch}}}
	c.hold.wished = sim.Input{}
	if c.shown != nil {
		c.shown.stopPredicting() // Its inputs are gone.
		c.arrival.reconnected = true
	}
	c.send(protocol.Hello{Version: protocol.Version, Build: c.config.Build, Ticket: ticket, Rules: c.book().Listing()})
}

// Silence returns how long the server has said nothing, without having explained why.
func (c *Client) Silence() time.Duration { return c.stats.Silence - min(c.excused, c.stats.Silence) }

// Disconnect tells the client that its connection has ended. Unless it had
// closed already, a [Closed] event follows, with Retry set.
func (c *Client) Disconnect(reason string) { c.close(Closed{Reason: reason, Retry: true}) }

// Update takes the controls, sends and predicts the inputs that are due, and notices
// a silent server. Calling it more often is harmless: call it before each view, and
// after datagrams too where timers are throttled.
func (c *Client) Update(now time.Duration) {
	if c.link == nil || now < c.updated {
		return
	}
	c.excused = min(c.excused, c.stats.Silence)
	c.stats.Silence += min(now-c.updated, maxCountedPause)
	c.updated = now
	switch {
	case c.entered && c.stats.Silence-c.excused > maxSilence, !c.entered && c.stats.Silence > maxJoinWait:
		c.Disconnect("The server stopped answering.")
	case c.entered:
		c.shown.overlay.current = false
		c.askForLevels()
		c.closeOn(errors.Join(c.fly(now), c.arrive()))
	}
}

func (c *Client) fly(now time.Duration) error {
	predictor, moment := c.shown.predictor, c.pilot.inputTime(c.pilot.updated)
	if c.pilot.amend() && predictor != nil {
		if err := predictor.redo(moment); err != nil {
			return err
		}
	}
	c.pilot.advance(now, c.replica.snapshots.ack, func(datagram []byte) {
		c.stats.BytesSent += len(datagram)
		c.link.SendDatagram(datagram)
	})
	if predictor != nil {
		predictor.advance()
	}
	return nil
}

func (c *Client) send(m protocol.Message) {
	frame := protocol.Frame(m)
	c.stats.BytesSent += len(frame)
	c.link.SendStream(frame)
}

func (c *Client) closeOn(err error) {
	if err != nil {
		c.close(Closed{Reason: "The server sent something that this client cannot read: " + err.Error()})
	}
}

func (c *Client) close(closed Closed) {
	if c.link != nil {
		c.link = nil
		if c.shown != c.replica {
			c.show()
		}
		c.emit(closed)
	}
}
