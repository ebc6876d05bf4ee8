package party

import (
	"errors"
	"slices"
)

var errArriving = errors.New("you are still arriving")

// leading is what a leader's room keeps to itself.
type leading struct {
	session  uint64   // The connection that the trip depends on.
	finished []string // The members who are through with the trip.
	led      bool     // Former members have yet to be told.
}

// OpenMap starts a trip, which holds the traveler's party if they lead one. For
// a member it does nothing: they travel alone.
func (m *Machine) OpenMap(key string) error {
	t, facts := m.track(key), m.room.Facts(key)
	switch {
	case t.follows() || t.trip.phase == choosing && !t.entering:
		return nil
	case facts.Presence != Resident:
		return errArriving
	}
	t.trip, t.session, t.entering = trip{id: m.newID()}, facts.Session, false
	m.begin(t, choosing)
	m.announce(t, facts)
	return nil
}

// CloseMap cancels a trip, unless its leader has left already.
func (m *Machine) CloseMap(key string) {
	if t := m.find(key); t != nil && !t.follows() && t.trip.phase == choosing && !t.entering {
		m.begin(t, resting)
		m.advance(t)
	}
}

// Size returns how many would arrive if the traveler went by the map.
func (m *Machine) Size(key string) int {
	if t := m.find(key); t != nil && t.leads() {
		return len(t.roster)
	}
	return 1
}

func (m *Machine) begin(t *traveler, next phase) {
	if t.trip.phase, t.age, t.finished = next, 0, nil; next == resting {
		t.trip = trip{}
	}
	t.announceSoon()
	m.save(t)
}

// lead ends a trip that is over, or that its leader can no longer end.
func (m *Machine) lead(t *traveler, facts Facts) {
	if t.trip.phase == resting || facts.Presence != Resident {
		return
	}
	if t.session == 0 {
		t.session = facts.Session
	}
	disconnected := facts.Session == 0 || facts.Session != t.session
	switch {
	case disconnected, t.entering: // One who is a resident and never arrived was restored or put back.
	case t.trip.phase == landed && (len(t.finished) >= len(t.roster)-1 || t.age >= followingTicks):
	case t.trip.phase == choosing && t.leads() && t.age >= choosingTicks:
		m.emit(Tell{t.key, "Your party has waited for 5 minutes, and is free to move."})
	default:
		return
	}
	m.begin(t, resting)
}

// wordOf states a traveler's party. To those who think that they lead one and do not, it is empty.
func (m *Machine) wordOf(t *traveler, facts Facts) message {
	msg := message{kind: word, leader: t.key}
	if t.leads() {
		if t.trip.phase == landed && facts.Presence == Resident {
			t.trip.progress = progress{}.plus(m.room.Keepsakes(t.key))
		}
		msg.roster, msg.trip = t.roster, t.trip
	}
	msg.heard = m.stamp(facts)
	return msg
}

func (m *Machine) stamp(leader Facts) stamp {
	m.counter++
	return stamp{version: leader.Version, epoch: m.self.Epoch, number: m.counter}
}

func (m *Machine) hearReport(msg *message) {
	facts := m.room.Facts(msg.leader)
	if facts.Presence != Resident {
		return
	}
	t := m.track(msg.leader)
	switch key := msg.member.Key; {
	case !t.leads() || t.entry(key) != msg.member:
	case msg.gone:
		m.strike(t, msg.member)
	case t.trip.phase != landed || slices.Contains(t.finished, key):
	case msg.done == t.trip.id:
		t.finished = append(t.finished, key)
	case msg.synced != t.trip.progress:
		m.sendDelta(t, msg)
	}
	if msg.asking {
		m.reply(msg, m.wordOf(t, facts))
	}
}

// strike takes a member off the roster. Nobody is a party alone.
func (m *Machine) strike(t *traveler, gone Member) {
	t.finished = slices.DeleteFunc(t.finished, func(key string) bool { return key == gone.Key })
	if t.roster = slices.DeleteFunc(slices.Clone(t.roster), func(m Member) bool { return m == gone }); len(t.roster) == 1 {
		t.roster = nil
	}
	m.emit(Tell{t.key, gone.Name + " has left the party."})
	t.announceSoon()
	m.save(t)
}
