package party

// following is what a member's room keeps to itself.
type following struct {
	silence int      // Ticks since the leader's last word.
	delta   *message // Its keepsakes are being committed.
	sent    string   // The trip for which a Follow awaits its answer.
	came    bool     // They have arrived here during the trip.
	left    message  // Their last leader has yet to be told.
}

func (m *Machine) hearWord(msg *message) {
	for _, t := range m.travelers {
		if t.follows() && t.roster[0].Key == msg.leader && msg.heard.after(t.heard) && m.room.Facts(t.key).Presence >= Guest {
			m.obey(t, msg)
		}
	}
	// The roster may list someone whose parting was lost, or whose joining a crash undid.
	for _, listed := range msg.roster {
		if listed.Key == msg.leader || m.room.Facts(listed.Key).Presence != Resident {
			continue
		}
		if t := m.find(listed.Key); t == nil || t.entry(t.key) != listed {
			m.reply(msg, message{kind: report, leader: msg.leader, member: listed, gone: true})
		}
	}
}

func (m *Machine) obey(t *traveler, msg *message) {
	facts := m.room.Facts(t.key)
	if msg.entry(t.key) != t.entry(t.key) {
		m.emit(Tell{t.key, "The party has ended."})
		t.record = record{}
		m.save(t)
		return
	}
	if t.held() && t.trip.phase == landed && msg.trip.phase == resting && !t.came && facts.Presence == Resident {
		m.emit(Tell{t.key, "You cannot follow: the host is no longer waiting."})
	}
	if msg.trip.id != t.trip.id {
		t.came = false
	}
	t.roster, t.trip, t.heard, t.silence = msg.roster, msg.trip, msg.heard, 0
	m.save(t)
	if m.follow(t, facts); t.trip.phase == landed {
		m.reply(msg, t.report(false))
	}
}

// follow takes a held member's next step. The leader's progress comes before
// the crossing, as it may be what opens the leader's world.
func (m *Machine) follow(t *traveler, facts Facts) {
	switch {
	case !t.held() || facts.Presence == Frozen:
	case t.silence >= leaseTicks:
		m.emit(Tell{t.key, "The host does not answer."})
		t.trip.phase = resting
		t.announceSoon()
		m.save(t)
	case !t.ready(facts) || t.synced != t.trip.progress:
	case t.came && t.trip.room == m.self.Room:
		m.finish(t)
	default:
		t.sent = t.trip.id
		m.emit(Follow{Key: t.key, Room: t.trip.room, Door: t.trip.door})
	}
}

// ready reports whether a member is to follow, and waits for nothing in this room.
func (t *traveler) ready(facts Facts) bool {
	return t.held() && t.trip.phase == landed && facts.Presence == Resident && t.delta == nil && t.sent == ""
}

// Refused answers [Follow] with the text for the player. They are released.
func (m *Machine) Refused(key, text string) {
	t := m.find(key)
	if t == nil {
		return
	}
	// One who was put back has entered afresh, with nothing sent.
	if t.sent == t.trip.id || t.sent == "" {
		m.giveUp(t, text)
	}
	t.sent = ""
}

func (m *Machine) giveUp(t *traveler, text string) {
	if t.held() && t.trip.phase == landed {
		m.emit(Tell{t.key, text})
		m.finish(t)
	}
}

func (m *Machine) finish(t *traveler) {
	t.done = t.trip.id
	t.announceSoon()
	m.save(t)
}

func (t *traveler) report(asking bool) message {
	return message{kind: report, leader: t.roster[0].Key, member: t.entry(t.key), record: record{done: t.done, synced: t.synced}, asking: asking}
}
