package crossing

import (
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/journal"
)

type phase uint8

const (
	asking   phase = iota // No places yet.
	holding               // Places are held; the island still moves here.
	departed              // The island is frozen here, and sent.
	aborting              // The journal is being asked for the outcome.
)

type departure struct {
	id    journal.OperationID
	phase phase
	// destinations are tried in order while they are full or busy. The first is current.
	destinations []journal.RoomID
	ticket       ticket
	party        int
	island       []byte
	waited       int // Ticks since the last progress.
	// untried counts the destinations after the first that have not been asked since the last repeat.
	untried int
	// lastHitch is why the last busy destination was.
	lastHitch string
}

// Reserve starts a crossing by asking for places for a party of travelers. The
// island is a preview, for the destination to [Inspect].
func (m *Machine) Reserve(id journal.OperationID, destinations []journal.RoomID, party int, island []byte) {
	if len(destinations) == 0 {
		m.emit(Denied{ID: id, Reason: "this doorway leads nowhere"})
		return
	}
	d := &departure{id: id, destinations: destinations, party: party, island: island, untried: len(destinations) - 1}
	m.departures, m.byID[id] = append(m.departures, d), d
	m.say(d)
}

// Cancel drops a crossing that has not departed.
func (m *Machine) Cancel(id journal.OperationID) {
	if d := m.departure(id); d != nil && d.phase < departed {
		m.send(d.destinations[0], message{kind: cancel, id: id})
		m.forgetDeparture(d)
	}
}

// Holding reports whether the crossing may [Machine.Depart].
func (m *Machine) Holding(id journal.OperationID) bool {
	d := m.departure(id)
	return d != nil && d.phase == holding
}

// Destination returns the room in which a crossing that is [Machine.Holding] has its places.
func (m *Machine) Destination(id journal.OperationID) journal.RoomID {
	return m.departure(id).destinations[0]
}

// Depart sends an island for which places are held. The room must keep it
// frozen, and in its checkpoints, until [Finish].
func (m *Machine) Depart(id journal.OperationID, party int, island []byte) {
	if !m.Holding(id) {
		panic("crossing: departure without a reservation")
	}
	d := m.departure(id)
	d.phase, d.party, d.island, d.waited = departed, party, island, 0
	m.say(d)
}

func (m *Machine) say(d *departure) {
	what := reserve
	if d.phase == departed {
		what = arrive
	}
	m.send(d.destinations[0], message{kind: what, id: d.id, ticket: d.ticket, party: d.party, island: d.island})
}

func (m *Machine) asSource(msg *message) {
	d := m.departure(msg.id)
	if d == nil || d.destinations[0] != msg.from.Room {
		return
	}
	switch {
	case msg.kind == settled:
		m.settleDeparture(journal.Receipt{ID: msg.id, Committed: msg.committed, Reason: msg.reason})
	case d.phase >= departed:
		// The refusal may answer a repeat of an arrive that has succeeded.
		if msg.kind == refused {
			m.abort(d, msg.reason)
		}
	case msg.kind == granted:
		if d.phase == asking {
			m.emit(Ready{ID: d.id})
		}
		d.phase, d.ticket, d.waited, d.lastHitch = holding, msg.ticket, 0, ""
	case msg.hitch == busy:
		d.lastHitch = msg.reason
		m.askNext(d, slices.Concat(d.destinations[1:], d.destinations[:1]))
	case msg.hitch == full && len(d.destinations) > 1:
		m.askNext(d, d.destinations[1:])
	default:
		m.deny(d, msg.reason)
	}
}

// askNext leaves a room that was only just asked to the next repeat.
func (m *Machine) askNext(d *departure, destinations []journal.RoomID) {
	if d.phase, d.destinations = asking, destinations; d.untried > 0 {
		d.untried--
		m.say(d)
	}
}

func (m *Machine) tickDepartures() {
	const silent = "the other room does not answer"
	// Backwards, because deny removes.
	for _, d := range slices.Backward(m.departures) {
		d.waited++
		switch {
		case d.phase < departed && d.waited >= answerTicks:
			m.deny(d, cmp.Or(d.lastHitch, silent))
		case d.phase == departed && d.waited >= outcomeTicks:
			m.abort(d, silent)
		case d.phase != aborting && d.waited%repeatTicks == 0:
			if d.phase == holding && d.waited >= reservationTicks {
				d.phase = asking
			}
			d.untried = len(d.destinations) - 1
			m.say(d)
		}
	}
}

func (m *Machine) deny(d *departure, reason string) {
	m.forgetDeparture(d)
	m.emit(Denied{ID: d.id, Reason: reason})
}

func (m *Machine) abort(d *departure, reason string) {
	if d.phase != aborting {
		d.phase = aborting
		m.emit(Abort{ID: d.id, Reason: reason})
	}
}

func (m *Machine) settleDeparture(receipt journal.Receipt) {
	if d := m.departure(receipt.ID); d != nil && d.phase >= departed {
		m.forgetDeparture(d)
		m.emit(Finish{Receipt: receipt})
	}
}

func (m *Machine) departure(id journal.OperationID) *departure { return m.byID[id] }

func (m *Machine) forgetDeparture(d *departure) {
	delete(m.byID, d.id)
	m.departures = slices.DeleteFunc(m.departures, func(other *departure) bool { return other == d })
}
