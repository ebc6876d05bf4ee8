package room

import (
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// parcel is an island on its way to another room.
type parcel struct {
	entry  sim.Entry
	by     string          // The id of the doorway by which it left, if any.
	things []journal.Thing // The root first.
	riders []rider
}

// rider is the player of one of a parcel's things.
type rider struct {
	thing    int
	session  SessionID
	absent   int
	handover host.Handover
}

// preview packs an island without its players, for a destination to inspect.
func (r *Room) preview(island []ecs.Entity, entry sim.Entry) *parcel {
	p := &parcel{entry: entry, things: make([]journal.Thing, len(island))}
	for i, e := range island {
		p.things[i] = r.thing(e)
	}
	return p
}

func (r *Room) pack(island []ecs.Entity, entry sim.Entry) *parcel {
	p := r.preview(island, entry)
	p.riders = make([]rider, 0, len(r.ridersOf(island)))
	for i, e := range island {
		if player := r.playerOf(e); player != nil {
			who := rider{thing: i, session: player.session, absent: player.absent}
			if player.viewer != nil {
				who.handover = player.viewer.Handover
			}
			p.riders = append(p.riders, who)
		}
	}
	return p
}

// unpack lands a parcel and takes over its riders' connections.
func (r *Room) unpack(p *parcel, source journal.RoomID) ([]ecs.Entity, error) {
	island, turn, err := r.land(p.things, p.entry)
	if err != nil {
		return nil, err
	}
	var from origin
	var aperture host.Aperture
	if p.entry.Way == sim.ThroughDoorway {
		from = origin{source, p.by, r.site.Blueprint.Level.Doorway(p.entry.Doorway)}
		shift := (&level.Doorway{Position: p.entry.From, Yaw: p.entry.FromYaw}).Shift(from.arrival)
		aperture = host.Aperture{From: p.by, To: p.entry.Doorway, Offset: shift.Position, Yaw: shift.Rotation.Yaw()}
	}
	for _, who := range p.riders {
		if player := r.playerOf(island[who.thing]); player != nil {
			player.absent, player.origin = who.absent, from
			player.cameFrom, player.cameBy = r.worldOf(source), p.entry.Doorway
			r.attach(player, who.session, who.handover.Turned(turn).Through(aperture))
		}
	}
	return island, nil
}

func (p *parcel) encode() []byte {
	const usualOverhead = 64 // Of the entry, a rider or a thing.
	size := usualOverhead * (1 + len(p.riders) + len(p.things))
	for _, thing := range p.things {
		size += len(thing.Payload)
	}
	b := wire.AppendBytes(append(make([]byte, 0, size), byte(p.entry.Way)), p.entry.Doorway)
	for _, v := range [...]float32{p.entry.From.X, p.entry.From.Y, p.entry.From.Z, p.entry.FromYaw} {
		b = wire.AppendFloat(b, v)
	}
	b = appendThings(wire.AppendBytes(b, p.by), p.things)
	b = wire.AppendUint(b, uint64(len(p.riders)))
	for _, who := range p.riders {
		b = wire.AppendUint(wire.AppendUint(b, uint64(who.thing)), uint64(who.session))
		b = who.handover.Append(wire.AppendInt(b, int64(who.absent)))
	}
	return b
}

// appendThings leaves out their keys and kinds, which their records hold.
func appendThings(b []byte, things []journal.Thing) []byte {
	b = wire.AppendUint(b, uint64(len(things)))
	for _, thing := range things {
		b = wire.AppendBytes(wire.AppendInt(b, thing.Version), thing.Payload)
	}
	return b
}

func readThings(r *wire.Reader) []journal.Thing {
	things := make([]journal.Thing, r.Count())
	for i := range things {
		things[i] = journal.Thing{Version: r.Int(), Payload: r.Bytes()}
	}
	return things
}

func decodeParcel(data []byte) (*parcel, error) {
	r := wire.NewReader(data)
	p := &parcel{entry: sim.Entry{
		Way: sim.Way(r.Byte()), Doorway: r.Text(), From: physics.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()}, FromYaw: r.Float(),
	}, by: r.Text()}
	if p.things = readThings(&r); len(p.things) == 0 {
		r.Fail(wire.ErrShort)
	}
	p.riders = make([]rider, r.UintUpTo(uint64(len(p.things))))
	for i := range p.riders {
		who := &p.riders[i]
		who.thing, who.session, who.absent = int(r.UintUpTo(uint64(len(p.things)-1))), SessionID(r.Uint()), int(r.Int())
		who.handover.Read(&r)
	}
	if err := r.Finish(); err != nil {
		return nil, fmt.Errorf("the island is malformed: %w", err)
	}
	return p, nil
}
