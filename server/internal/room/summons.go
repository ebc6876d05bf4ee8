package room

// The messages by which a vehicle is called home. Any may be lost, repeated or late.
//
//	kind     1 byte
//	id       bytes
//	home     bytes
//	key      bytes
//	version  zigzag varint
//	reason   bytes

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

const (
	kindSummons  byte = 64 + iota // To the room that has the vehicle: send it.
	kindDeclined                  // To the room that called: no, for this reason.
)

type summons struct {
	id   journal.OperationID
	home journal.RoomID
	key  journal.Key
	// version is that of the vehicle's row, so a late summons cannot fetch it from a later stay.
	version int64
	reason  string
}

func (s *summons) encode(kind byte) []byte {
	b := wire.AppendBytes(wire.AppendBytes(wire.AppendBytes([]byte{kind}, s.id), s.home), s.key)
	return wire.AppendBytes(wire.AppendInt(b, s.version), s.reason)
}

func isAboutCalls(message []byte) bool {
	return len(message) > 0 && (message[0] == kindSummons || message[0] == kindDeclined)
}

func (r *Room) hearOfCall(message []byte) error {
	in := wire.NewReader(message)
	kind := in.Byte()
	s := summons{id: journal.OperationID(in.Text()), home: journal.RoomID(in.Text()), key: journal.Key(in.Text()), version: in.Int(), reason: in.Text()}
	switch err := in.Finish(); {
	case err != nil:
		return fmt.Errorf("a summons is malformed: %w", err)
	case r.site.Neighbour(s.home) == nil:
		return fmt.Errorf("a summons names %s, which is no room of this region", s.home)
	case kind == kindDeclined:
		r.hearDeclined(s)
	default:
		r.obeySummons(s)
	}
	return nil
}

func (r *Room) obeySummons(s summons) {
	decline := func(reason string) {
		s.reason = reason
		r.network.Send(s.home, s.encode(kindDeclined))
	}
	vehicle := r.state.ByKey(string(s.key))
	switch id := r.state.Identities.Get(vehicle); {
	case slices.ContainsFunc(r.departures, func(d *departure) bool { return d.answers(s, vehicle) }):
		// A repeat.
	case id == nil || id.Kind != sim.KindVehicle || id.Version != s.version || r.state.OnHold(vehicle):
		decline("it has just moved on")
	default:
		r.travel(vehicle, []journal.RoomID{s.home}, sim.Entry{Way: sim.CalledHome}, decline)
	}
}

// answers reports whether d is taking the summoned vehicle where it is wanted.
func (d *departure) answers(s summons, vehicle ecs.Entity) bool {
	same := d.root == vehicle || d.frozen != nil && d.frozen.things[0].Key == s.key
	return same && d.entry.Way == sim.CalledHome && d.to[0] == s.home
}

// inUse returns why an island does not count as abandoned, or "".
func (r *Room) inUse(island []ecs.Entity) string {
	switch {
	case slices.ContainsFunc(island, r.state.Travelers.Has):
		return "someone is aboard"
	case r.state.Attended(island[0]):
		return "someone is beside it"
	default:
		return ""
	}
}
