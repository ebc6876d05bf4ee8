package sim

import (
	"cmp"
	"io"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/wire"
)

// maxKeptBuffer is the most that a tape holds on to after a large call, like Populate.
const maxKeptBuffer = 1 << 20

// Record writes to w every call that changes s from now on, and a digest of every
// step, for [State.Replay]. Each Write is of whole calls, and comes from within
// one of s's methods, so it should not wait. An error from it ends the recording.
//
// s must be as [NewState] left it. Writing through its components' pointers is
// not a call: a replay reports that as a difference.
func (s *State) Record(w io.Writer) {
	if s.tape != nil || int(s.lastSerial) != s.platforms.Len() {
		panic("sim: only a new State can be recorded")
	}
	s.tape = &tape{state: s, out: w, round: 1}
}

// tape spells calls. The methods of a nil tape do nothing, so that a method is
// recorded by one line, with no condition.
type tape struct {
	state  *State
	out    io.Writer
	buffer []byte
	// inCall is set during a recorded call. What that calls in turn is not recorded.
	inCall bool

	memos      []memo // By the entity's slot.
	lastSteers uint32 // The serial of the last input's traveler.

	// touched lists the things that the next digest covers. Their memos have this round.
	touched []touchedThing
	round   uint64
	digest  digest
	// roomEdition is that of the room's own components, when a digest last covered them.
	roomEdition uint64
}

// memo is what a tape remembers of one thing.
type memo struct {
	serial uint32
	round  uint64
	floats inputFloats
}

func (t *tape) memoOf(e ecs.Entity, serial uint32) *memo {
	slot := int(uint32(e.Bits()))
	if missing := slot + 1 - len(t.memos); missing > 0 {
		t.memos = append(t.memos, make([]memo, missing)...)
	}
	m := &t.memos[slot]
	if m.serial != serial {
		*m = memo{serial: serial}
	}
	return m
}

// begin starts a call. Add its arguments, and defer end.
func (t *tape) begin(kind call) *tape {
	if t == nil || t.inCall {
		return nil
	}
	t.inCall, t.buffer = true, append(t.buffer, byte(kind))
	return t
}

// end also runs in a panic, so a replay reaches the call that caused it.
func (t *tape) end() {
	if t == nil {
		return
	}
	if _, err := t.out.Write(t.buffer); err != nil {
		t.state.tape = nil
	}
	if t.inCall, t.buffer = false, t.buffer[:0]; cap(t.buffer) > maxKeptBuffer {
		t.buffer = nil
	}
}

func (t *tape) number(n int64) *tape {
	if t != nil {
		t.buffer = wire.AppendInt(t.buffer, n)
	}
	return t
}

func (t *tape) text(text string) *tape {
	if t != nil {
		t.buffer = wire.AppendBytes(t.buffer, text)
	}
	return t
}

func (t *tape) bytes(data []byte) *tape {
	if t != nil {
		t.buffer = wire.AppendBytes(t.buffer, data)
	}
	return t
}

func (t *tape) thing(e ecs.Entity) *tape {
	if t != nil {
		t.touch(e)
		t.buffer = wire.AppendUint(t.buffer, uint64(t.state.numberOf(e)))
	}
	return t
}

func (t *tape) floats(values ...float32) *tape {
	if t != nil {
		for _, v := range values {
			t.buffer = wire.AppendFloat(t.buffer, v)
		}
	}
	return t
}

func (t *tape) entry(e Entry) *tape {
	return t.number(int64(e.Way)).text(e.Doorway).floats(e.From.X, e.From.Y, e.From.Z, e.FromYaw)
}

func (t *tape) things(list []ecs.Entity) *tape {
	return spellList(t, list, func(e ecs.Entity) { t.thing(e) })
}

func (t *tape) records(list [][]byte) *tape {
	return spellList(t, list, func(record []byte) { t.buffer = wire.AppendBytes(t.buffer, record) })
}

func (t *tape) texts(list []string) *tape {
	return spellList(t, list, func(text string) { t.buffer = wire.AppendBytes(t.buffer, text) })
}

func (t *tape) saved(list []Saved) *tape {
	return spellList(t, list, func(s Saved) { t.buffer = wire.AppendInt(wire.AppendBytes(t.buffer, s.Record), s.Version) })
}

func spellList[T any](t *tape, list []T, spell func(T)) *tape {
	if t != nil {
		t.buffer = wire.AppendUint(t.buffer, uint64(len(list)))
		for _, element := range list {
			spell(element)
		}
	}
	return t
}

// numberOf is SerialOf with numbers for static scenery too. BySerial is its inverse.
func (n *Entities) numberOf(e ecs.Entity) uint32 {
	if id := n.Identities.Get(e); id != nil {
		return cmp.Or(id.Serial, id.fixture)
	}
	return 0
}
