// Package deputy plays a traveler for an agent. It is an ordinary client, which knows
// and can do only what a player's does: it turns intents into controls, and views
// into observations. It does no I/O, reads no clock and is not safe for concurrent use.
package deputy

import (
	"time"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/autopilot"
)

// Deputy stands between an agent and its client.
type Deputy struct {
	// Client is for the deputy's owner to connect, and to give what arrives.
	Client *netcode.Client

	fetch  func(release string) []byte
	closed *netcode.Closed
	held   bool

	view           *netcode.View // Of the newest snapshot, and nil unless it has the level and the traveler.
	tick, observed uint64
	surroundings   surroundings
	inbox          inbox

	// intents have been taken, and obeyed of them have reached the controls.
	intents, obeyed uint64
	intent          agent.Intent // The lasting one, if any.
	expires         time.Duration
	braking         agent.Reason
	route           string
	goal            agent.Point
	// trip is along route, and errand to goal.
	trip, errand *autopilot.Trip
}

// New returns a deputy that is not connected. fetch gives it what GET /releases/{name} would.
func New(fetch func(release string) []byte, shared *rules.Rules) *Deputy {
	// It does not predict, which would cost its host a second simulation.
	return &Deputy{Client: netcode.NewClient(netcode.Config{Rules: shared}), fetch: fetch}
}

// Update acts on what the client has been given. Call it on every tick.
func (d *Deputy) Update(now time.Duration) {
	d.Client.Update(now)
	d.listen()
	changed := d.obeyed != d.intents
	if d.intent.Do != "" && now >= d.expires {
		d.intent, d.braking, changed = agent.Intent{}, agent.Expired, true
	}
	if tick := d.Client.Tick(); tick != d.tick {
		d.tick, changed = tick, true
		d.look(now)
	}
	if changed {
		d.control(now)
	}
}

// look takes the newest snapshot, and makes the observation that is due.
func (d *Deputy) look(now time.Duration) {
	due := d.tick - d.tick%agent.ObserveEvery
	if d.observed == 0 && due < d.tick {
		d.observed = due // It was not here then.
	}
	// If that tick's own snapshot was overtaken, the view is between its neighbours.
	if due > d.observed && d.see(due, now) {
		if d.observed != 0 {
			d.inbox.skip((due-d.observed)/agent.ObserveEvery - 1)
		}
		d.observed = due
		d.inbox.put(d.observation(due))
		if due == d.tick {
			return
		}
	}
	d.see(d.tick, now)
}

func (d *Deputy) see(tick uint64, now time.Duration) bool {
	if d.view = d.Client.ViewAt(tick, now); tick == 0 || d.view.Self == nil || d.view.Level == nil {
		d.view = nil
		return false
	}
	d.surroundings.survey(d.view)
	for _, trip := range [...]*autopilot.Trip{d.trip, d.errand} {
		if trip != nil {
			trip.Locate(d.body().Pose.Position)
		}
	}
	return true
}

// body returns the traveler's vehicle, or else the traveler.
func (d *Deputy) body() *netcode.Thing {
	if vehicle := d.view.Thing(d.view.Self.Vehicle); vehicle != nil {
		return vehicle
	}
	return d.view.Self
}

// Closed returns why the connection has ended, or nil.
func (d *Deputy) Closed() *netcode.Closed { return d.closed }

// Moving reports whether the traveler is driving a vehicle that has yet to stop.
func (d *Deputy) Moving() bool {
	const still = 0.1 // m/s
	return d.view != nil && d.view.Self.Seat == 0 && max(d.body().Wheels.Speed, -d.body().Wheels.Speed) > still
}
