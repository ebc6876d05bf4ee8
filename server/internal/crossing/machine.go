// Package crossing is the protocol by which an island passes from one room to
// another. It is a state machine with no I/O: events in, effects out.
//
//	source                            destination
//	Reserve ---------- reserve -----> Inspect, Inspected
//	Ready <----------- granted ------
//	Depart (freezes) -- arrive -----> Lodge (a guest moves; one fenced commit)
//	Finish <---------- settled ------ Receipt (the guest is a resident)
//
// Once an island has departed, only a receipt decides where it is. A source
// that is refused, or hears nothing, asks the journal to Abort: the first
// receipt stored wins, and both rooms are bound by it.
package crossing

import (
	"iter"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/stage"
)

const (
	// repeatTicks is how often the source says again what it last said.
	repeatTicks = physics.TickRate / 2
	// reservationTicks is how long places are held without a repeat.
	reservationTicks = 4 * repeatTicks
	// answerTicks is how long a silent or busy destination is asked for places.
	answerTicks = 15 * physics.TickRate
	// outcomeTicks is how long a departed island waits before it is aborted.
	outcomeTicks = stage.PatienceTicks
)

// Effect is something that the room must do: one of the types below.
type Effect interface{ effect() }

type (
	// Send asks for Message to be given to the room To, if it can be.
	Send struct {
		To      journal.RoomID
		Message []byte
	}
	// Ready says that places are held: the island may [Machine.Depart].
	Ready struct{ ID journal.OperationID }
	// Denied ends a crossing that has not departed. Nothing has changed.
	Denied struct {
		ID     journal.OperationID
		Reason string
	}
	// Abort asks for an aborted receipt to be tried. Answer with [Machine.Receipt].
	Abort struct {
		ID     journal.OperationID
		Reason string
	}
	// Finish ends a departed crossing: drop the frozen island, or put it back.
	Finish struct{ Receipt journal.Receipt }

	// Inspect asks whether an island would fit. Answer with [Machine.Inspected].
	Inspect struct {
		ID     journal.OperationID
		Source journal.RoomID
		Party  int
		Island []byte
	}
	// Lodge asks for an island to be made a guest and its move committed. Answer
	// with [Machine.Receipt], or with [Machine.Decline] if it cannot be placed.
	Lodge struct {
		ID     journal.OperationID
		Source journal.Fence
		Party  int
		Island []byte
	}
)

func (Send) effect()    {}
func (Ready) effect()   {}
func (Denied) effect()  {}
func (Abort) effect()   {}
func (Finish) effect()  {}
func (Inspect) effect() {}
func (Lodge) effect()   {}

// Machine is one room's side of all its crossings, outward and inward.
type Machine struct {
	self       journal.Fence
	departures []*departure // Oldest first, so that every run takes them in one order.
	byID       map[journal.OperationID]*departure
	arrivals   []*arrival
	tickets    uint64
	effects    []Effect
}

// New returns the Machine of a room's present owner.
func New(self journal.Fence) *Machine {
	return &Machine{self: self, byID: map[journal.OperationID]*departure{}}
}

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

// Deliver takes a message from another room's [Send].
func (m *Machine) Deliver(data []byte) error {
	msg, err := decode(data)
	if err != nil {
		return err
	}
	switch msg.kind {
	case reserve, cancel, arrive:
		m.asDestination(&msg)
	case granted, refused, settled:
		m.asSource(&msg)
	}
	return nil
}

// Receipt takes the journal's last word on a crossing.
func (m *Machine) Receipt(receipt journal.Receipt) {
	m.settleArrival(receipt)
	m.settleDeparture(receipt)
}

// Tick advances the timeouts by one tick.
func (m *Machine) Tick() {
	m.tickDepartures()
	m.tickArrivals()
}

// Idle reports whether no crossing is under way and no place is held.
func (m *Machine) Idle() bool { return len(m.departures) == 0 && len(m.arrivals) == 0 }

func (m *Machine) emit(e Effect) { m.effects = append(m.effects, e) }

func (m *Machine) send(to journal.RoomID, msg message) {
	msg.from = m.self
	m.emit(Send{To: to, Message: msg.encode()})
}
