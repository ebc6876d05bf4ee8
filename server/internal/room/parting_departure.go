package room

import (
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
)

// appendDeparture leaves out the root of one that answers to someone. That is a journey or
// a summons, which is asked for again, so the next owner only lets its places go.
func (r *Room) appendDeparture(b []byte, d *departure) []byte {
	var root string
	if d.refused == nil {
		root = r.state.KeyOf(d.root)
	}
	b = wire.AppendUint(wire.AppendBytes(wire.AppendBytes(b, d.id), root), uint64(d.doorway-noDoorway))
	b = appendEach(append(b, byte(d.entry.Way)), d.to, wire.AppendBytes[journal.RoomID])
	b = wire.AppendUint(wire.AppendUint(wire.AppendUint(b, d.approached), d.asked), d.overshot)
	return wire.AppendFloat(wire.AppendBool(wire.AppendBytes(wire.AppendBool(b, d.stalled), d.refusal), d.told), d.toldAt)
}

func (r *Room) readDeparture(in *wire.Reader) *departure {
	id, root := journal.OperationID(in.Text()), r.readKey(in)
	doorway, way := int(in.UintUpTo(uint64(len(r.site.Blueprint.Level.Doorways))))+noDoorway, sim.Way(in.Byte())
	d := &departure{root: root, doorway: doorway, entry: sim.Entry{Way: way}}
	if doorway != noDoorway && in.Err() == nil {
		d = r.departureBy(root, doorway, way)
	}
	d.id, d.to = id, readEach(in, func(in *wire.Reader) journal.RoomID { return journal.RoomID(in.Text()) })
	d.approach = approach{
		approached: in.Uint(), asked: in.Uint(), overshot: in.Uint(), stalled: in.Bool(), refusal: in.Text(), told: in.Bool(), toldAt: in.Float(),
	}
	return d
}

func (r *Room) resumeDeparture(d *departure) {
	if d.root.IsZero() {
		r.crossings.Cancel(d.id)
		return
	}
	r.departures = append(r.departures, d)
	if r.enlist(d, r.state.Island(d.root)); d.refusal == "" && !r.crossings.Knows(d.id) {
		r.reserve(d)
	}
}
