package deputy

import (
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

// listen handles the client's events, and those that come of that.
func (d *Deputy) listen() {
	for events := d.Client.Events(); len(events) > 0; events = d.Client.Events() {
		for _, event := range events {
			d.hear(event)
		}
	}
}

func (d *Deputy) hear(event netcode.Event) {
	switch e := event.(type) {
	case netcode.Entered:
		d.enter(e)
	case netcode.LevelWanted:
		// What is not there is asked for again, or has been replaced.
		if encoded := d.fetch(e.Release); encoded != nil && d.Client.LoadLevel(encoded) != nil {
			d.Client.LevelFailed(e.Release)
		}
	case netcode.Held:
		d.held = e.Text != ""
	case netcode.Closed:
		d.closed = &e
	case netcode.Notice:
		d.inbox.note(agent.Event{Kind: agent.Notice, Text: e.Text})
	case netcode.Cast:
		d.surroundings.expect(e)
		d.inbox.note(agent.Event{Kind: agent.Cast, Skill: e.Skill, Number: e.Number, Caster: e.Caster, At: new(vector(e.At))})
	case netcode.Impact:
		d.surroundings.forget(e.Number)
		d.inbox.note(agent.Event{Kind: agent.Impact, Skill: e.Skill, Number: e.Number, At: new(vector(e.At)), Radius: e.Radius})
	case netcode.Refused:
		d.inbox.note(agent.Event{Kind: agent.Refused, Skill: e.Skill, Text: e.Reason})
	}
}

func (d *Deputy) enter(e netcode.Entered) {
	d.view, d.tick, d.closed, d.surroundings = nil, 0, nil, surroundings{}
	if !e.Crossed && d.observed != 0 {
		return // The client has only been started afresh.
	}
	d.observed, d.trip, d.errand = 0, nil, nil
	// Places mean nothing in another room, but the controls can be held through a doorway.
	if d.intent.Do == agent.Follow || d.intent.Do == agent.GoTo {
		d.intent, d.braking = agent.Intent{}, agent.Stopped
	}
	d.inbox.note(agent.Event{Kind: agent.Entered, Text: shortName(e.Room)})
}

func shortName(room string) string { return atlas.ShortName(journal.RoomID(room)) }
