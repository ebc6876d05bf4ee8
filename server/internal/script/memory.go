package script

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/internal/sandbox"
	"github.com/wayfare/wayfare/internal/wire"
)

// A script's memory is:
//
//	format   1 byte
//	spawned  1 byte
//	random   length, then the generator's state
//	timers   count, then each one's name, due tick and period
//	state    a value
//
// A value is a tag and what that calls for. A table is its keys and values in the order of pairs, and then tagEnd.
const memoryFormat = 1

const (
	tagEnd byte = iota
	tagFalse
	tagTrue
	tagNumber
	tagString
	tagTable
)

const (
	// maxState is the size of the saved state in bytes.
	maxState = 1 << 20
	// leftOutSize is what a value that cannot be saved counts for, so that skipping is bounded work too.
	leftOutSize = 64
)

type saved struct {
	spawned bool
	random  *rand.PCG // Nil in a new room.
	timers  timers
	state   *lua.LTable
}

func (s *script) AppendMemory(b []byte) []byte {
	if !s.loaded {
		return append(b, s.memory...)
	}
	w := stateWriter{script: s, bytes: wire.AppendBool(append(b, memoryFormat), s.spawned)}
	random, _ := s.box.Random.MarshalBinary() // It cannot fail.
	w.bytes = wire.AppendUint(wire.AppendBytes(w.bytes, random), uint64(len(s.timers)))
	for _, t := range s.timers {
		w.bytes = wire.AppendUint(wire.AppendUint(wire.AppendBytes(w.bytes, t.name), t.due), t.period)
	}
	head := len(w.bytes)
	w.limit = head + maxState
	if w.table(s.state()); len(w.bytes) > w.limit {
		s.loaded = false
		s.stop(fmt.Errorf("%s: state has grown past %d bytes, and stays as it was last saved", s.room.Level().Script.Name, maxState))
		if len(s.memory) > 0 {
			return append(b, s.memory...)
		}
		w.bytes = append(w.bytes[:head], tagTable, tagEnd) // That the spawn hook has run must be saved all the same.
	}
	s.memory = append(s.memory[:0], w.bytes[len(b):]...)
	return w.bytes
}

// A stateWriter saves what is plain data, and notes the path of what is not.
type stateWriter struct {
	script *script
	bytes  []byte
	limit  int
	keys   []lua.LValue  // The path to the value in hand.
	tables []*lua.LTable // Those along it.
}

func (w *stateWriter) table(t *lua.LTable) {
	w.bytes, w.tables = append(w.bytes, tagTable), append(w.tables, t)
	for key, value := range sandbox.Entries(t) {
		if len(w.bytes) > w.limit {
			break
		}
		w.keys = append(w.keys, key)
		if flaw := w.flaw(key, value); flaw != "" {
			w.leaveOut(flaw)
		} else {
			w.value(key)
			w.value(value)
		}
		w.keys = w.keys[:len(w.keys)-1]
	}
	w.bytes, w.tables = append(w.bytes, tagEnd), w.tables[:len(w.tables)-1]
}

func (w *stateWriter) flaw(key, value lua.LValue) string {
	switch t, isTable := value.(*lua.LTable); {
	case key.Type() == lua.LTTable || key.Type() == lua.LTFunction:
		return "has a " + key.Type().String() + " as its key"
	case value.Type() == lua.LTFunction:
		return "is a function"
	case isTable && slices.Contains(w.tables, t):
		return "is a table that contains itself"
	case isTable && len(w.tables) == sandbox.MaxDepth:
		return fmt.Sprintf("is nested more than %d deep", sandbox.MaxDepth)
	}
	return ""
}

func (w *stateWriter) leaveOut(flaw string) {
	var path strings.Builder
	for _, key := range w.keys {
		path.WriteString(sandbox.Step(key))
	}
	w.limit -= leftOutSize
	w.script.box.Note("%s: state%s %s, so it is not saved", w.script.room.Level().Script.Name, path.String(), flaw)
}

func (w *stateWriter) value(v lua.LValue) {
	switch v := v.(type) {
	case lua.LBool:
		if v {
			w.bytes = append(w.bytes, tagTrue)
		} else {
			w.bytes = append(w.bytes, tagFalse)
		}
	case lua.LNumber:
		w.bytes = binary.LittleEndian.AppendUint64(append(w.bytes, tagNumber), math.Float64bits(float64(v)))
	case lua.LString:
		w.bytes = wire.AppendBytes(append(w.bytes, tagString), v)
	case *lua.LTable:
		w.table(v)
	}
}

func (s *script) readMemory() (saved, error) {
	if len(s.memory) == 0 {
		return saved{state: s.box.L.NewTable()}, nil
	}
	in := wire.NewReader(s.memory)
	if format := in.Byte(); format != memoryFormat {
		return saved{}, fmt.Errorf("its memory has format %d, and this version reads format %d", format, memoryFormat)
	}
	m := saved{spawned: in.Bool(), random: new(rand.PCG)}
	err := m.random.UnmarshalBinary(in.Bytes())
	for range in.Count() {
		m.timers = append(m.timers, timer{in.Text(), in.Uint(), in.Uint()})
	}
	m.state, _ = s.readValue(&in, 0).(*lua.LTable)
	if m.state == nil {
		in.Fail(errors.New("it has no state"))
	}
	if err := errors.Join(err, in.Finish()); err != nil {
		return saved{}, fmt.Errorf("its memory is malformed: %w", err)
	}
	return m, nil
}

// readValue returns nil at the end of a table, and once the reader has failed.
func (s *script) readValue(in *wire.Reader, depth int) lua.LValue {
	switch tag := in.Byte(); {
	case tag == tagEnd:
	case tag == tagFalse, tag == tagTrue:
		return lua.LBool(tag == tagTrue)
	case tag == tagNumber && in.Len() >= 8:
		return lua.LNumber(math.Float64frombits(binary.LittleEndian.Uint64(in.Take(8))))
	case tag == tagString:
		return lua.LString(in.Text())
	case tag == tagTable && depth < sandbox.MaxDepth:
		t := s.box.L.CreateTable(0, 0)
		for key := s.readValue(in, depth+1); key != lua.LNil; key = s.readValue(in, depth+1) {
			t.RawSet(key, s.readValue(in, depth+1))
		}
		return t
	default:
		in.Fail(fmt.Errorf("unexpected tag %d", tag))
	}
	return lua.LNil
}
