package plain

// The exact form of a value is its kind (1 byte), and then:
//
//	bool, uint  varint
//	int         zigzag varint
//	float       its 4 or 8 bytes
//	text        bytes
//	thing       its key (bytes)
//	list        count (varint), then each element's exact form
//	struct      count (varint), then each field's name (bytes) and exact form
//
// It describes itself, so it can be read into a type that has changed since.

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"

	"github.com/wayfare/wayfare/internal/wire"
)

var errMalformed = errors.New("a value is of an unknown kind, or nests too deeply")

// Append appends every bit of v.
func (t *Type) Append(b []byte, v reflect.Value, things Things) []byte {
	switch b = append(b, byte(t.kind)); t.kind {
	case kindBool:
		return wire.AppendBool(b, v.Bool())
	case kindInt:
		return wire.AppendInt(b, v.Int())
	case kindUint:
		return wire.AppendUint(b, v.Uint())
	case kindFloat32:
		return wire.AppendFloat(b, float32(v.Float()))
	case kindFloat64:
		return binary.LittleEndian.AppendUint64(b, math.Float64bits(v.Float()))
	case kindText:
		return wire.AppendBytes(b, v.String())
	case kindThing:
		return wire.AppendBytes(b, things.KeyOf(*thingIn(v)))
	default:
		b = wire.AppendUint(b, uint64(t.parts(v)))
		for i := range t.parts(v) {
			if t.kind == kindStruct {
				b = wire.AppendBytes(b, t.Fields[i].Name)
			}
			inner, part := t.part(v, i)
			b = inner.Append(b, part, things)
		}
		return b
	}
}

// Read replaces v with what Append wrote of any type, as far as v can hold it. Fields are
// found by name, numbers become the nearest, text and lists are cut, and the rest is zero.
func (t *Type) Read(r *wire.Reader, v reflect.Value, things Things) {
	v.SetZero()
	t.read(r, v, things, 0)
}

// Skip passes over what Append wrote.
func Skip(r *wire.Reader) { nothing.read(r, reflect.Value{}, nil, 0) }

// nothing is the type that holds no value.
var nothing = &Type{}

func (t *Type) read(r *wire.Reader, v reflect.Value, things Things, depth int) {
	switch stored := kind(r.Byte()); {
	case stored == kindBool || stored == kindUint:
		t.setUint(v, r.Uint())
	case stored == kindInt:
		t.setInt(v, r.Int())
	case stored == kindFloat32:
		t.setFloat(v, float64(r.Float()))
	case stored == kindFloat64:
		if b := r.Take(8); b != nil {
			t.setFloat(v, math.Float64frombits(binary.LittleEndian.Uint64(b)))
		}
	case stored == kindText || stored == kindThing:
		t.setText(v, r.Bytes(), things)
	case stored == kindList && depth <= maxDepth:
		t.readList(r, v, things, depth+1)
	case stored == kindStruct && depth <= maxDepth:
		t.readStruct(r, v, things, depth+1)
	default:
		r.Fail(errMalformed)
	}
}

func (t *Type) setText(v reflect.Value, text []byte, things Things) {
	switch t.kind {
	case kindText:
		v.SetString(t.cut(string(text)))
	case kindThing:
		*thingIn(v) = things.ByKey(string(text))
	default: // The field has changed its type.
	}
}

func (t *Type) readList(r *wire.Reader, v reflect.Value, things Things, depth int) {
	count, kept := r.Count(), 0
	if t.kind == kindList {
		kept = min(count, t.most)
		resize(v, kept)
	}
	for i := 0; i < count && r.Err() == nil; i++ {
		if i < kept {
			t.elem.read(r, v.Index(i), things, depth)
		} else {
			nothing.read(r, reflect.Value{}, nil, depth)
		}
	}
}

func (t *Type) readStruct(r *wire.Reader, v reflect.Value, things Things, depth int) {
	for count := r.Count(); count > 0 && r.Err() == nil; count-- {
		if i := t.fieldOnceNamed(string(r.Bytes())); i >= 0 {
			t.Fields[i].read(r, v.Field(i), things, depth)
		} else {
			nothing.read(r, reflect.Value{}, nil, depth)
		}
	}
}

// resize gives a slice so many zero elements, and leaves an array as it is.
func resize(list reflect.Value, length int) {
	if list.Kind() == reflect.Slice {
		list.SetZero()
		list.Grow(length)
		list.SetLen(length)
	}
}

// MostBytes is above what Append writes of any value, if no thing's key has more than 128 bytes.
func (t *Type) MostBytes() int {
	const head, longestKey = 4, 128
	switch t.kind {
	case kindText:
		return head + t.most
	case kindThing:
		return head + longestKey
	case kindList:
		return head + t.most*t.elem.MostBytes()
	case kindStruct:
		size := head
		for _, f := range t.Fields {
			size += 2 + len(f.Name) + f.MostBytes()
		}
		return size
	default:
		return 3 + t.bits/7
	}
}
