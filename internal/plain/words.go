package plain

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/wayfare/wayfare/ecs"
)

// Serials translates between handles and the numbers by which clients know things. The zero Entity's is 0.
type Serials interface {
	SerialOf(e ecs.Entity) uint32
	BySerial(serial uint32) ecs.Entity
}

// GetWords spells v exactly in t.Words words, which must be zero.
func (t *Type) GetWords(words []int32, v reflect.Value, serials Serials) {
	switch t.kind {
	case kindText:
		for i, text := 0, v.String(); i < len(text); i++ {
			words[i/wordSize] |= int32(text[i]) << (8 * (i % wordSize))
		}
	case kindList, kindStruct:
		for i := range t.parts(v) {
			inner, part := t.part(v, i)
			inner.GetWords(words, part, serials)
			words = words[inner.Words:]
		}
	default:
		bits := t.bitsOf(v, serials)
		if words[0] = int32(bits); t.Words == 2 {
			words[1] = int32(bits >> 32)
		}
	}
}

func (t *Type) bitsOf(v reflect.Value, serials Serials) uint64 {
	switch {
	case t.kind == kindInt:
		return uint64(v.Int())
	case t.kind == kindUint:
		return v.Uint()
	case t.kind == kindFloat32:
		return uint64(math.Float32bits(float32(v.Float())))
	case t.kind == kindFloat64:
		return math.Float64bits(v.Float())
	case t.kind == kindThing:
		return uint64(serials.SerialOf(*thingIn(v)))
	case v.Bool():
		return 1
	default:
		return 0
	}
}

// SetWords is the inverse of GetWords. Any words give a value that fits.
func (t *Type) SetWords(words []int32, v reflect.Value, serials Serials) {
	switch t.kind {
	case kindText:
		text := make([]byte, 0, wordSize*t.Words)
		for _, word := range words[:t.Words] {
			text = binary.LittleEndian.AppendUint32(text, uint32(word))
		}
		v.SetString(t.cut(string(text)))
	case kindList, kindStruct:
		for i := range t.parts(v) {
			inner, part := t.part(v, i)
			inner.SetWords(words, part, serials)
			words = words[inner.Words:]
		}
	case kindThing:
		*thingIn(v) = serials.BySerial(uint32(words[0]))
	default:
		t.setBits(v, words)
	}
}

func (t *Type) setBits(v reflect.Value, words []int32) {
	bits := uint64(uint32(words[0]))
	if t.Words == 2 {
		bits |= uint64(words[1]) << 32
	}
	switch t.kind {
	case kindFloat32:
		t.setFloat(v, float64(math.Float32frombits(uint32(bits))))
	case kindFloat64:
		t.setFloat(v, math.Float64frombits(bits))
	case kindInt:
		v.SetInt(int64(bits)) // It keeps the low bits.
	default:
		t.setUint(v, bits)
	}
}
