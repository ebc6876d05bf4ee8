// Package party is the protocol by which players form a party and follow its
// leader. It is a state machine with no I/O: events in, effects out.
//
//	leader's room                        a member's room
//	OpenMap ---------- word -----------> held, while words keep coming
//	Arrived ---------- word -----------> learns the room, the door and the progress
//	        <--------- report ---------- how much of that progress they have
//	        ---------- delta ----------> Grant, Granted (one commit)
//	                                     Follow, Arrived; released
//	the trip ends <--- report ----------
//
// Each traveler carries a record of their party, and the leader's outranks the
// rest. Any message may be lost, repeated or late, so each states all that its
// sender knows, and a hold is a lease that silence ends.
//
// Words are ordered by the version of the leader's row, then the room's epoch, then a counter, and only a newer one
// renews a hold. A member sets out once the version and hash of their keepsakes match the leader's.
package party

import (
	"fmt"
	"iter"
	"slices"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// MaxSize is the most travelers in a party, with its leader.
const MaxSize = 8

const (
	// repeatTicks is how often news is said again: repeats times, or for as long as a trip lasts.
	repeatTicks = physics.TickRate / 2
	repeats     = 4
	// gapTicks is the least time between one traveler's announcements, which every room must read.
	gapTicks = physics.TickRate / 10
	// leaseTicks is how long a hold lasts without a word from the leader.
	leaseTicks = repeats * repeatTicks
	// invitationTicks is how long an invitation stands.
	invitationTicks = 60 * physics.TickRate
	// choosingTicks is how long a leader on the map may keep the others waiting.
	choosingTicks = 5 * 60 * physics.TickRate
	// followingTicks outlasts the slowest crossing: 15 s for places and 20 s for a receipt.
	followingTicks = 40 * physics.TickRate
)

// Machine is one room's side of all its travelers' parties.
type Machine struct {
	self      journal.Fence
	room      Room
	travelers []*traveler
	counter   uint64
	effects   []Effect
}

// New returns the Machine of a room's present owner.
func New(self journal.Fence, room Room) *Machine { return &Machine{self: self, room: room} }

// Effects yields, and forgets, what the events so far call for. Events given
// meanwhile add to the sequence.
func (m *Machine) Effects() iter.Seq[Effect] {
	return func(yield func(Effect) bool) {
		for len(m.effects) > 0 {
			next := m.effects[0]
			m.effects = m.effects[1:]
			if !yield(next) {
				return
			}
		}
	}
}

// Enter takes a traveler who has come into the simulation, with the record of their
// last [Changed]. One whose record cannot be read is in no party.
func (m *Machine) Enter(key, saved string) error {
	m.travelers = slices.DeleteFunc(m.travelers, func(t *traveler) bool { return t.key == key })
	if saved == "" {
		return nil
	}
	t := m.track(key)
	r, err := decodeRecord(saved)
	t.record, t.entering = r, true
	t.announceSoon()
	m.show(t)
	return err
}

// Arrived says that a guest has become a resident, by a doorway or else by the spawn.
func (m *Machine) Arrived(key, door string) {
	t := m.find(key)
	if t == nil {
		return
	}
	t.entering, t.came = false, t.held()
	if !t.follows() && t.trip.phase == choosing {
		t.trip.room, t.trip.door = m.self.Room, door
		m.begin(t, landed)
	}
	m.advance(t)
}

// Deliver takes a message from a [Send] or an [Announce], this room's own included.
func (m *Machine) Deliver(data []byte) error {
	msg, err := decode(data)
	if err != nil {
		return err
	}
	switch msg.kind {
	case word:
		m.hearWord(&msg)
	case report:
		m.hearReport(&msg)
	case delta:
		m.hearDelta(&msg)
	}
	return nil
}

// Tick advances the timeouts by one tick, and notices who has gone.
func (m *Machine) Tick() {
	m.travelers = slices.DeleteFunc(m.travelers, m.forgets)
	for _, t := range m.travelers {
		t.age, t.quiet, t.silence = t.age+1, t.quiet+1, t.silence+1
		if !t.idle() {
			m.tickInvitation(t)
			m.advance(t)
		}
	}
}

// forgets asks the room only now and then about those whose party is at rest.
func (m *Machine) forgets(t *traveler) bool {
	if t.idle() && len(t.roster) == 0 {
		return true
	}
	return (!t.idle() || t.age%repeatTicks == 0) && m.room.Facts(t.key).Presence == Elsewhere
}

func (m *Machine) advance(t *traveler) {
	facts := m.room.Facts(t.key)
	if t.follows() {
		m.follow(t, facts)
	} else {
		m.lead(t, facts)
	}
	m.announce(t, facts)
}

func (m *Machine) find(key string) *traveler {
	if i := slices.IndexFunc(m.travelers, func(t *traveler) bool { return t.key == key }); i >= 0 {
		return m.travelers[i]
	}
	return nil
}

func (m *Machine) track(key string) *traveler {
	t := m.find(key)
	if t == nil {
		t = &traveler{key: key, quiet: gapTicks}
		m.travelers = append(m.travelers, t)
	}
	return t
}

// newID returns a name that no other owner of any room can make.
func (m *Machine) newID() string {
	m.counter++
	return fmt.Sprintf("%s/%d/%d", m.self.Room, m.self.Epoch, m.counter)
}

func (m *Machine) emit(e Effect) { m.effects = append(m.effects, e) }
