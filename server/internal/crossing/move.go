package crossing

import (
	"math"
	"slices"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

// Settled reports whether no island is between rooms. Places may still be asked for, or held.
func (m *Machine) Settled() bool {
	return !slices.ContainsFunc(m.departures, func(d *departure) bool { return d.phase >= departed }) &&
		!slices.ContainsFunc(m.arrivals, func(a *arrival) bool { return a.standing != reserved })
}

// Knows reports whether places have been asked for under an id.
func (m *Machine) Knows(id journal.OperationID) bool { return m.departure(id) != nil }

// AsksAfresh reports whether a message asks for places that are not held yet.
func (m *Machine) AsksAfresh(data []byte) bool {
	msg, err := decode(data)
	return err == nil && msg.kind == reserve && m.arrival(msg.id) == nil
}

// AppendLive appends the reservations of a machine that is [Machine.Settled], for the room's next owner.
func (m *Machine) AppendLive(b []byte) []byte {
	b = wire.AppendUint(b, uint64(len(m.departures)))
	for _, d := range m.departures {
		b = wire.AppendUint(wire.AppendBytes(b, d.id), uint64(len(d.destinations)))
		for _, to := range d.destinations {
			b = wire.AppendBytes(b, to)
		}
		b = wire.AppendBytes(d.ticket.append(wire.AppendBool(b, d.phase == holding)), d.island)
		b = wire.AppendUint(wire.AppendUint(b, uint64(d.party)), uint64(d.waited))
	}
	b = wire.AppendUint(b, uint64(len(m.arrivals)))
	for _, a := range m.arrivals {
		b = wire.AppendUint(a.ticket.append(wire.AppendBytes(wire.AppendBytes(b, a.id), a.source)), uint64(a.party))
	}
	return b
}

// ReadLive takes over what [Machine.AppendLive] wrote. Tickets stay good, so the other rooms notice nothing.
func (m *Machine) ReadLive(r *wire.Reader) {
	for range r.Count() {
		d := &departure{id: journal.OperationID(r.Text())}
		for range r.Count() {
			d.destinations = append(d.destinations, journal.RoomID(r.Text()))
		}
		if len(d.destinations) == 0 {
			r.Fail(wire.ErrShort)
			return
		}
		if r.Bool() {
			d.phase = holding
		}
		d.ticket, d.island = readTicket(r), r.Bytes()
		d.party, d.waited = int(r.UintUpTo(math.MaxUint16)), int(r.UintUpTo(answerTicks))
		m.departures, m.byID[d.id] = append(m.departures, d), d
	}
	for range r.Count() {
		m.arrivals = append(m.arrivals, &arrival{
			id: journal.OperationID(r.Text()), source: journal.RoomID(r.Text()), standing: reserved,
			ticket: readTicket(r), party: int(r.UintUpTo(math.MaxUint16)),
		})
	}
}
