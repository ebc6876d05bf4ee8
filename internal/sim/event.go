package sim

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// EventKind says what an [Event] tells of.
type EventKind uint8

// The kinds of event.
const (
	// EventEnter, EventLeave: Other, whose key is Key, has come into or gone out of the sensor Thing.
	// One that has gone from the room altogether leaves too, and is no longer alive.
	EventEnter EventKind = iota + 1
	EventLeave
	// EventSit, EventStand: the traveler Other, whose key is Key, has taken or left a Seat of the vehicle Thing.
	EventSit
	EventStand
	// EventHit: the projectile Thing, whose label is Key and which By launched, has hit Other.
	// The projectile is there until the next step.
	EventHit
)

// Event is something that has happened, for a game to hear of. Unlike a [Request], it needs no answer.
type Event struct {
	Kind         EventKind
	Thing, Other ecs.Entity
	Key          string
	Seat         int
	By           ecs.Entity
	// A hit's point, the normal out of Other there, and the projectile's velocity.
	Point, Normal, Velocity physics.Vec3
}

// Events returns those of the last step, and of the verbs just before it, in order.
// They are valid until the next step, whatever verbs are called meanwhile.
func (s *State) Events() []Event { return s.events }

func (s *State) report(e Event) {
	if !s.predicting {
		s.coming = append(s.coming, e)
	}
}
