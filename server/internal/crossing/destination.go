package crossing

import (
	"errors"
	"slices"

	"github.com/wayfare/wayfare/journal"
)

var (
	// ErrFull is the answer to [Inspect] that sends the source to its next destination.
	ErrFull = errors.New("there is no space for the whole party")
	// ErrBusy says, when a cause wraps it, that the room may well answer soon.
	ErrBusy = errors.New("the other room is busy")
)

type standing uint8

const (
	inspecting standing = iota
	reserved
	lodged // The island is a guest, and its commit is in flight.
)

type arrival struct {
	id       journal.OperationID
	standing standing
	source   journal.RoomID
	ticket   ticket
	party    int
	idle     int // Ticks since the source last spoke.
}

// Reserved returns how many places are held for travelers who are not here yet.
func (m *Machine) Reserved() int {
	places := 0
	for _, a := range m.arrivals {
		if a.standing == reserved {
			places += a.party
		}
	}
	return places
}

// Inspected answers [Inspect]. A nil error reserves the places.
func (m *Machine) Inspected(id journal.OperationID, err error) {
	if err != nil {
		m.Decline(id, err)
	} else if a := m.arrival(id); a != nil {
		m.tickets++
		a.standing, a.ticket = reserved, ticket{epoch: m.self.Epoch, number: m.tickets}
		m.grant(a)
	}
}

// Decline turns an island away before any commit was begun for it.
func (m *Machine) Decline(id journal.OperationID, cause error) {
	if a := m.arrival(id); a != nil {
		m.forgetArrival(a)
		m.refuse(a.source, id, cause)
	}
}

func (m *Machine) asDestination(msg *message) {
	a := m.arrival(msg.id)
	switch {
	case a != nil && a.standing != reserved:
		// A repeat: the room or the journal is still deciding.
	case msg.kind == reserve && a == nil:
		m.arrivals = append(m.arrivals, &arrival{id: msg.id, source: msg.from.Room, party: msg.party})
		m.emit(Inspect{ID: msg.id, Source: msg.from.Room, Party: msg.party, Island: msg.island})
	case msg.kind == reserve:
		a.idle = 0
		m.grant(a)
	case msg.kind == cancel:
		m.forgetArrival(a)
	case a != nil && a.ticket == msg.ticket:
		a.standing = lodged
		m.emit(Lodge{ID: msg.id, Source: msg.from, Party: msg.party, Island: msg.island})
	default:
		m.refuse(msg.from.Room, msg.id, errors.New("the places were no longer held"))
	}
}

func (m *Machine) grant(a *arrival) {
	m.send(a.source, message{kind: granted, id: a.id, ticket: a.ticket})
}

func (m *Machine) refuse(source journal.RoomID, id journal.OperationID, cause error) {
	refusal := message{kind: refused, id: id, reason: cause.Error()}
	if errors.Is(cause, ErrFull) {
		refusal.hitch = full
	}
	m.send(source, refusal)
}

func (m *Machine) tickArrivals() {
	m.arrivals = slices.DeleteFunc(m.arrivals, func(a *arrival) bool {
		a.idle++
		return a.standing == reserved && a.idle >= reservationTicks
	})
}

func (m *Machine) settleArrival(receipt journal.Receipt) {
	if a := m.arrival(receipt.ID); a != nil && a.standing == lodged {
		m.forgetArrival(a)
		m.send(a.source, message{kind: settled, id: a.id, committed: receipt.Committed, reason: receipt.Reason})
	}
}

func (m *Machine) arrival(id journal.OperationID) *arrival {
	if i := slices.IndexFunc(m.arrivals, func(a *arrival) bool { return a.id == id }); i >= 0 {
		return m.arrivals[i]
	}
	return nil
}

func (m *Machine) forgetArrival(a *arrival) {
	m.arrivals = slices.DeleteFunc(m.arrivals, func(other *arrival) bool { return other == a })
}

// RefusalOf returns the answer to a message for a room that cannot be started,
// or nil if it needs none.
func RefusalOf(data []byte, room journal.RoomID, cause error) *Send {
	msg, err := decode(data)
	if err != nil || msg.kind != reserve && msg.kind != arrive {
		return nil
	}
	refusal := message{kind: refused, id: msg.id, from: journal.Fence{Room: room}, hitch: full, reason: cause.Error()}
	if errors.Is(cause, ErrBusy) {
		refusal.hitch = busy
	}
	return &Send{To: msg.from.Room, Message: refusal.encode()}
}
