package schema

import (
	"fmt"
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
)

// Serials translates between handles, which are never sent, and the numbers by
// which clients know entities. Zero is the zero Entity's.
type Serials interface {
	SerialOf(e ecs.Entity) uint32
	BySerial(serial uint32) ecs.Entity
}

// maxWord keeps conversions in range, where all targets agree on them.
const maxWord = 1 << 30

// Words returns how many integers the quantised component has. It panics if the
// component cannot be quantised.
func (t *Table) Words() int {
	n := 0
	for _, f := range t.fields {
		if f.kind == kindText || f.kind == kindFloats && f.steps <= 0 {
			panic(fmt.Sprintf("schema: field %s cannot be quantised: it is text or has no steps tag", f.name))
		}
		n += f.words
	}
	return n
}

// AppendWords appends the component at p, quantised.
func (t *Table) AppendWords(words []int32, p unsafe.Pointer, serials Serials) []int32 {
	for i := range t.fields {
		switch f := &t.fields[i]; f.kind {
		case kindFloats:
			for _, v := range f.floats(p) {
				words = append(words, nearest(float32(v*f.steps)))
			}
		case kindByte:
			words = append(words, int32(*in[byte](f, p)))
		case kindNumber:
			words = append(words, int32(*in[uint32](f, p)))
		case kindEntity:
			words = append(words, int32(serials.SerialOf(*in[ecs.Entity](f, p))))
		case kindText:
		}
	}
	return words
}

// SetWords is the inverse of AppendWords. It returns the words that it left.
func (t *Table) SetWords(words []int32, p unsafe.Pointer, serials Serials) []int32 {
	for i := range t.fields {
		f := &t.fields[i]
		switch f.kind {
		case kindFloats:
			for j, word := range words[:f.words] {
				f.floats(p)[j] = float32(word) / f.steps
			}
		case kindByte:
			*in[byte](f, p) = min(byte(words[0]), f.most)
		case kindNumber:
			*in[uint32](f, p) = uint32(words[0])
		case kindEntity:
			*in[ecs.Entity](f, p) = serials.BySerial(uint32(words[0]))
		case kindText:
		}
		words = words[f.words:]
	}
	return words
}

func nearest(v float32) int32 {
	switch {
	case v >= maxWord:
		return maxWord
	case v >= 0:
		return int32(v + 0.5)
	case v > -maxWord:
		return int32(v - 0.5)
	default:
		return -maxWord
	}
}
