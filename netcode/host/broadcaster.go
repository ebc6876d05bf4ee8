package host

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

// Place names a room to its clients.
type Place struct {
	Room, Title, Release string
}

// thing is one entity, encoded once for all viewers.
type thing struct {
	entity      ecs.Entity
	serial      uint32
	description []byte
	encoded     []byte
	changed     uint64 // The capture in which encoded last changed.
	position    physics.Vec3
	asleep      bool
}

// Broadcaster makes one room's snapshots. It belongs to the room's goroutine.
type Broadcaster struct {
	place      Place
	state      *sim.State
	identities ecs.Query1[sim.Identity]
	things     []thing // In order of serial.
	lastSerial uint32
	captures   uint64
	quantised  sim.Quantised
	scratch    []byte
}

// NewBroadcaster returns a Broadcaster of the state.
func NewBroadcaster(place Place, state *sim.State) *Broadcaster {
	return &Broadcaster{place: place, state: state, identities: ecs.NewQuery1[sim.Identity](state.World)}
}

// Admit tells a session's client to enter the room as the traveler self. It
// returns nil if the session has closed, or has been taken by a later handover.
func (b *Broadcaster) Admit(session *Session, self ecs.Entity, h Handover) *Viewer {
	h.hop++
	h.turn = physics.WrapAngle(h.turn)
	if !session.follow(h.hop) {
		return nil
	}
	session.send(h.hop, protocol.Enter{
		Hop: h.hop, Room: b.place.Room, Title: b.place.Title, Release: b.place.Release,
		Self: b.state.SerialOf(self), Turn: h.turn,
	})
	return &Viewer{Handover: h, session: session, self: self}
}

// Capture encodes the state, if snapshots are due on this tick, and reports
// whether they are. Then call [Broadcaster.Send] for every viewer.
func (b *Broadcaster) Capture() bool {
	if b.state.Tick%protocol.TicksPerDatagram != 0 {
		return false
	}
	b.captures++
	b.things = slices.DeleteFunc(b.things, func(t thing) bool { return !b.state.World.Alive(t.entity) })
	if b.state.LastSerial() > b.lastSerial {
		b.addNewcomers()
	}
	for i := range b.things {
		t := &b.things[i]
		if m := b.state.Motions.Get(t.entity); m != nil {
			// A sleeping cart's wheels can still be steered.
			if t.asleep && m.Asleep && t.position == m.Position && !b.state.Wheels.Has(t.entity) {
				continue
			}
			t.position, t.asleep = m.Position, m.Asleep
		}
		b.state.Quantise(&b.quantised, t.entity, sim.Everyone)
		b.scratch = protocol.AppendEntity(b.scratch[:0], t.serial, &b.quantised)
		if !bytes.Equal(b.scratch, t.encoded) {
			t.encoded, t.changed = append(t.encoded[:0], b.scratch...), b.captures
		}
	}
	return true
}

func (b *Broadcaster) addNewcomers() {
	// Room for any state up front, so that a longer one does not allocate later.
	const encodedRoom = 96
	first := len(b.things)
	b.identities.Each(func(e ecs.Entity, id *sim.Identity) {
		if id.Serial > b.lastSerial {
			b.things = append(b.things, thing{
				entity: e, serial: id.Serial,
				description: b.state.AppendDescription(nil, e), encoded: make([]byte, 0, encodedRoom),
			})
		}
	})
	slices.SortFunc(b.things[first:], func(x, y thing) int { return cmp.Compare(x.serial, y.serial) })
	b.lastSerial = b.state.LastSerial()
}

// Send posts the viewer's snapshot of the last capture.
func (b *Broadcaster) Send(v *Viewer) {
	if !b.updateRoster(v) {
		return
	}
	snapshot := v.session.blank()
	if snapshot == nil {
		return
	}
	v.sequence++
	snapshot = protocol.Header{Hop: v.hop, Sequence: v.sequence, Tick: b.state.Tick}.Append(snapshot)
	b.state.Quantise(&b.quantised, v.self, sim.Owner)
	snapshot = protocol.AppendState(snapshot, &b.quantised)
	v.session.post(b.appendMostUrgent(snapshot, v))
}
