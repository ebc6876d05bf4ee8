package netcode

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
)

// replica is the client's copy of one room.
type replica struct {
	protocol.Enter
	entities *sim.Entities
	tracks   []*track // In order of serial.
	// described is the highest serial so far. One above it is yet to be
	// described; a lower one that is missing has gone.
	described uint32
	sequence  uint64
	ack       protocol.Ack
	clock     clock
	carrier   carrier
	state     sim.Quantised
}

func newReplica(m protocol.Enter) *replica {
	return &replica{Enter: m, entities: sim.NewEntities(), ack: protocol.Ack{Hop: m.Hop}}
}

func (p *replica) find(serial uint32) (int, bool) {
	return slices.BinarySearchFunc(p.tracks, serial, func(t *track, serial uint32) int { return cmp.Compare(t.Serial, serial) })
}

func (p *replica) amend(m protocol.Roster, emit func(Event)) error {
	for _, serial := range m.Gone {
		if i, ok := p.find(serial); ok {
			p.entities.Forget(p.tracks[i].entity)
			p.tracks = slices.Delete(p.tracks, i, i+1)
			emit(Vanished{Serial: serial})
		}
	}
	for _, d := range m.Come {
		if d.Serial <= p.described {
			return fmt.Errorf("serial %d is out of order", d.Serial)
		}
		e, err := p.entities.Describe(d.Serial, d.Record)
		if err != nil {
			return err
		}
		t := &track{Description: p.describe(e), entity: e}
		p.tracks, p.described = append(p.tracks, t), d.Serial
		emit(Appeared{t.Description})
	}
	return nil
}

func (p *replica) describe(e ecs.Entity) Description {
	id := p.entities.Identities.Get(e)
	d := Description{Serial: id.Serial, Key: id.Key, Kind: id.Kind}
	if traveler := p.entities.Travelers.Get(e); traveler != nil {
		d.Name = traveler.Name
	} else {
		d.Object = p.entities.Objects.Get(e).Definition
		d.Name = d.Object.Label
	}
	return d
}

// apply reads a snapshot. One that names an entity not described yet is used
// as far as it goes but not acknowledged, so the server says it all again.
func (p *replica) apply(datagram []byte, now time.Duration) (fresh bool, err error) {
	r := wire.NewReader(datagram)
	header := protocol.ReadHeader(&r)
	if r.Err() != nil || header.Hop != p.Hop || header.Sequence <= p.sequence {
		return false, r.Err()
	}
	p.sequence = header.Sequence
	p.clock.observe(header.Tick, now)

	protocol.ReadState(&r, &p.state, p.entities, sim.Owner)
	if self := p.entities.BySerial(p.Self); !self.IsZero() {
		p.entities.Apply(&p.state, self, sim.Owner)
	}
	whole := true
	for r.Len() > 0 {
		serial := protocol.ReadEntity(&r, &p.state, p.entities)
		if i, ok := p.find(serial); ok && r.Err() == nil && p.entities.Apply(&p.state, p.tracks[i].entity, sim.Everyone) {
			p.tracks[i].add(p.sample(p.tracks[i].entity), header.Tick)
		} else if ok || serial > p.described {
			whole = false
		}
	}
	if r.Err() != nil {
		return false, fmt.Errorf("a snapshot is malformed: %w", r.Err())
	}
	if whole {
		p.ack.Earlier = p.ack.Earlier<<(header.Sequence-p.ack.Newest) | 1
		p.ack.Newest = header.Sequence
	}
	return true, nil
}

func (p *replica) sample(e ecs.Entity) State {
	n := p.entities
	stance, seated := orZero(n.Stances.Get(e)), orZero(n.Seats.Get(e))
	motion := orZero(n.Motions.Get(e))
	return State{
		Pose:     motion.Pose(),
		Velocity: motion.Velocity,
		Gaze:     orZero(n.Gazes.Get(e)),
		Wheels:   orZero(n.Wheels.Get(e)),
		Grounded: stance.Grounded,
		Swimming: stance.Swimming,
		Support:  n.SerialOf(stance.Support),
		Vehicle:  n.SerialOf(seated.Vehicle),
		Seat:     int(seated.Seat),
		Holder:   n.SerialOf(orZero(n.Holdings.Get(e)).By),
	}
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
