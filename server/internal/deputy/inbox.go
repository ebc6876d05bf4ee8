package deputy

import (
	"slices"

	"github.com/wayfare/wayfare/server/agent"
)

// maxEvents is how many wait for an agent that does not read.
const maxEvents = 256

// inbox holds the newest observation until it is read, so that a slow agent acts on
// the present, and takes bounded memory.
type inbox struct {
	newest *agent.Observation
	events []agent.Event
	due    int // How many of the events came before newest.
	missed agent.Missed
}

func (b *inbox) note(e agent.Event) {
	if len(b.events) == maxEvents {
		b.events, b.due = slices.Delete(b.events, 0, 1), max(0, b.due-1)
		b.missed.Events++
	}
	b.events = append(b.events, e)
}

func (b *inbox) skip(observations uint64) { b.missed.Observations += observations }

func (b *inbox) put(o *agent.Observation) {
	if b.newest != nil {
		b.skip(1)
	}
	b.newest, b.due = o, len(b.events)
}

// Unread reports whether an observation waits.
func (d *Deputy) Unread() bool { return d.inbox.newest != nil }

// Observe takes the observation that waits, if one does.
func (d *Deputy) Observe() (o agent.Observation, ok bool) {
	b := &d.inbox
	if b.newest == nil {
		return o, false
	}
	o = *b.newest
	o.Events, o.Missed = append(o.Events, b.events[:b.due]...), b.missed
	*b = inbox{events: slices.Delete(b.events, 0, b.due)}
	return o, true
}
