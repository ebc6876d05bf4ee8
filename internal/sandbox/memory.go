package sandbox

import (
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// censusEvery is the fewest instructions between two counts of a script's memory.
const censusEvery = 1 << 15

// What the VM's values take, in bytes. A table that is given a key gets a map with room for 32.
const (
	tableSize    = 128
	mapSize      = 1536
	slotSize     = 24
	keySize      = 128
	functionSize = 128
)

// A survey is the working memory of a census.
type survey struct {
	untilCensus int
	seen        map[lua.LValue]bool
	pending     []lua.LValue
	littered    []*lua.LTable // Mostly keys that have been removed, which the VM never forgets.
	bytes       int
	visits      int
}

// census estimates the memory that the script can reach. Go's own figures are for the whole process, and would not
// repeat. The next census is put off in proportion to this one's work, so counting costs a bounded share of running.
func (b *Box) census() int {
	if b.seen == nil {
		b.seen = map[lua.LValue]bool{}
	}
	b.bytes, b.visits, b.weight, b.littered = 0, 0, 1, b.littered[:0]
	b.weigh(b.literal)
	b.visit(b.L.G.Global)
	for _, root := range b.roots {
		b.visit(root)
	}
	for _, thread := range b.threads[:b.depth] {
		b.visitStack(thread)
	}
	for len(b.pending) > 0 {
		last := len(b.pending) - 1
		v := b.pending[last]
		b.pending[last], b.pending = nil, b.pending[:last]
		b.visitInside(v)
	}
	clear(b.seen)
	b.untilCensus = max(censusEvery, b.visits)
	return b.bytes
}

func (b *Box) visit(v lua.LValue) {
	b.visits++
	switch v := v.(type) {
	case lua.LString:
		b.weigh(len(v))
		b.bytes += len(v)
	case *lua.LTable, *lua.LFunction:
		if !b.seen[v] {
			b.seen[v] = true
			b.pending = append(b.pending, v)
		}
	}
}

func (b *Box) visitInside(v lua.LValue) {
	switch v := v.(type) {
	case *lua.LTable:
		shape := shapeOf(v)
		b.bytes += tableSize + shape.slots*slotSize + shape.keys*keySize + min(shape.keys, 1)*mapSize
		b.visits += (shape.slots + shape.keys) / bulk
		if shape.removed > max(64, shape.keys/2) {
			b.littered = append(b.littered, v)
		}
		b.visit(v.Metatable)
		v.ForEach(func(key, value lua.LValue) {
			b.visit(key)
			b.visit(value)
		})
	case *lua.LFunction:
		b.bytes += functionSize + len(v.Upvalues)*slotSize
		for _, up := range v.Upvalues {
			if up != nil {
				b.visit(up.Value())
			}
		}
	}
}

func (b *Box) visitStack(thread *lua.LState) {
	for level := range MaxCalls {
		frame, ok := thread.GetStack(level)
		if !ok {
			return
		}
		if fn, err := thread.GetInfo("f", frame, lua.LNil); err == nil {
			b.visit(fn)
		}
		for i := 1; ; i++ {
			name, v := thread.GetLocal(frame, i)
			if name == "" {
				break
			}
			b.visit(v)
		}
	}
}

// compact rebuilds the littered tables in place. It runs between calls, when no loop is walking them.
func (b *Box) compact() {
	for _, t := range b.littered {
		fresh := b.L.CreateTable(0, 0)
		fresh.Metatable = t.Metatable
		for key, value := range Entries(t) {
			fresh.RawSet(key, value)
		}
		*t = *fresh
	}
	clear(b.littered)
	b.littered = b.littered[:0]
}

// A shape is the room that a table takes, which the VM keeps to itself.
type shape struct {
	slots   int // In its array, holes included.
	keys    int // That it has ever had.
	removed int // Of those.
}

var arrayField, keysField, dictField, stringsField = field("array"), field("keys"), field("dict"), field("strdict")

func field(name string) int {
	f, _ := reflect.TypeFor[lua.LTable]().FieldByName(name)
	return f.Index[0]
}

func slotsOf(t *lua.LTable) int { return reflect.ValueOf(t).Elem().Field(arrayField).Len() }

func shapeOf(t *lua.LTable) shape {
	v := reflect.ValueOf(t).Elem()
	keys := v.Field(keysField).Len()
	return shape{slotsOf(t), keys, keys - v.Field(dictField).Len() - v.Field(stringsField).Len()}
}
