package party

// traveler is someone in this room who has, or has just had, to do with a party.
type traveler struct {
	key string
	record
	saved record // As the room last heard it.

	unsaid, quiet int // Announcements still owed, and ticks since the last.
	age           int // Ticks in the trip's present phase.
	entering      bool
	leading
	following
	invitation invitation
}

// announce speaks for a traveler if that is due. A guest waits, as their
// version does not yet outrank what their last room says.
func (m *Machine) announce(t *traveler, facts Facts) {
	fresh := t.unsaid == repeats && t.quiet >= gapTicks
	again := (t.unsaid > 0 || t.leads() && t.trip.phase != resting) && t.quiet >= repeatTicks
	if !fresh && !again || facts.Presence == Guest {
		return
	}
	t.unsaid, t.quiet = max(0, t.unsaid-1), 0
	if t.left.leader != "" {
		m.emit(Announce{m.encode(t.left)})
	}
	if t.follows() {
		m.emit(Announce{m.encode(t.report(true))})
	} else if t.leads() || t.led {
		m.emit(Announce{m.encode(m.wordOf(t, facts))})
	}
	if t.unsaid == 0 {
		t.left, t.led = message{}, false
	}
}

func (t *traveler) announceSoon() { t.unsaid = repeats }

func (t *traveler) idle() bool {
	return t.trip.phase == resting && t.unsaid == 0 && t.invitation.from.Key == ""
}

// save tells the room of a record that has changed in more than its stamp.
func (m *Machine) save(t *traveler) {
	if !t.held() {
		t.sent = ""
	}
	if !t.same(&t.saved) {
		m.show(t)
	}
}

func (m *Machine) show(t *traveler) {
	t.saved = t.record
	m.emit(Changed{Key: t.key, Record: t.encode(), Held: t.held(), Roster: t.roster, Inviter: t.invitation.from})
}

func (t *traveler) leads() bool { return len(t.roster) > 0 && t.roster[0].Key == t.key }

func (t *traveler) follows() bool { return len(t.roster) > 0 && !t.leads() }

func (t *traveler) held() bool { return t.follows() && t.trip.phase != resting && t.trip.id != t.done }
