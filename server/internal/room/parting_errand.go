package room

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/earthworks"
)

func (r *Room) appendErrand(b []byte, e errand) []byte {
	return r.appendKey(r.appendKey(r.appendKey(append(b, byte(e.kind)), e.traveler), e.thing), e.receiver)
}

func (r *Room) readErrand(in *wire.Reader) errand {
	return errand{kind: errandKind(in.UintUpTo(uint64(errandEndow - 1))), traveler: r.readKey(in), thing: r.readKey(in), receiver: r.readKey(in)}
}

// appendCasts appends the wishes and the cooldowns. Casts that were accepted are in the journal.
func (r *Room) appendCasts(b []byte) []byte {
	b = appendEach(b, r.earth.wishes, func(b []byte, w wish) []byte {
		return appendPoint(appendPoint(wire.AppendBytes(wire.AppendBytes(b, w.Caster), w.Skill.ID), w.From), w.At)
	})
	cooldowns := slices.SortedFunc(maps.Keys(r.earth.readyAt), func(a, b cooling) int {
		return cmp.Or(cmp.Compare(a.traveler, b.traveler), cmp.Compare(a.skill, b.skill))
	})
	return appendEach(b, cooldowns, func(b []byte, c cooling) []byte {
		return wire.AppendUint(wire.AppendBytes(wire.AppendBytes(b, c.traveler), c.skill), r.earth.readyAt[c])
	})
}

func (r *Room) readCasts(in *wire.Reader) {
	r.earth.wishes = readEach(in, func(in *wire.Reader) wish {
		c := earthworks.Cast{Caster: in.Text(), Skill: r.site.Blueprint.Level.Skill(in.Text()), From: readPoint(in), At: readPoint(in)}
		if c.Skill == nil {
			in.Fail(errors.New("it has a cast of an unknown skill"))
		}
		return wish{Cast: c, caster: r.state.ByKey(c.Caster)}
	})
	r.earth.readyAt = map[cooling]uint64{}
	for range in.Count() {
		c := cooling{in.Text(), in.Text()}
		r.earth.readyAt[c] = in.Uint()
	}
}

func appendCall(b []byte, c *call) []byte {
	b = wire.AppendInt(wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(b, c.id), c.home), c.key), c.version)
	b = wire.AppendBytes(wire.AppendBytes(wire.AppendBytes(b, c.label), c.caller), c.keeper)
	return wire.AppendBool(wire.AppendUint(b, uint64(c.age)), c.over)
}

func readCall(in *wire.Reader) *call {
	return &call{
		summons: summons{id: journal.OperationID(in.Text()), home: journal.RoomID(in.Text()), key: journal.Key(in.Text()), version: in.Int()},
		label:   in.Text(), caller: in.Text(), keeper: journal.RoomID(in.Text()), age: int(in.UintUpTo(callTicks)), over: in.Bool(),
	}
}
