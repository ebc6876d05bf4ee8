package schema

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
)

// Serials translates between handles, which are never sent, and the numbers by
// which clients know entities. Zero is the zero Entity's.
type Serials interface {
	SerialOf(e ecs.Entity) uint32
	BySerial(serial uint32) ecs.Entity
}

const (
	// maxWord keeps conversions in range, where all targets agree on them.
	maxWord = 1 << 30
	// maxExact is above anything that a simulation reaches, and within what physics accepts.
	maxExact = 1e6
)

// Span is where one field lies among a component's words.
type Span struct {
	Name       string
	First, End int
	Floats     bool
	// Rate is the index of the field that says how fast this one changes, or -1.
	Rate int
	// StepsPerRateStep is how many of its steps a second one step of the rate makes.
	StepsPerRateStep float32
}

// Spans lists the fields in the order of their words. It panics if the component
// cannot be sent: exactly, or else in steps.
func (t *Table) Spans(exact bool) (spans []Span) {
	first := 0
	for _, f := range t.fields {
		if f.kind == kindText || f.kind == kindFloats && f.steps <= 0 && !exact {
			panic(fmt.Sprintf("schema: field %s cannot be sent: it is text or has no steps tag", f.name))
		}
		span := Span{Name: f.name, First: first, End: first + f.words, Floats: f.kind == kindFloats, Rate: -1}
		if f.rate != "" && !exact {
			span.Rate = slices.IndexFunc(t.fields, func(r field) bool { return r.name == f.rate && r.words == f.words && r.rate == "" })
			if span.Rate < 0 {
				panic(fmt.Sprintf("schema: field %s has the rate %s, which is no plain field of its size", f.name, f.rate))
			}
			span.StepsPerRateStep = f.steps / t.fields[span.Rate].steps
		}
		spans, first = append(spans, span), span.End
	}
	return spans
}

// GetWords fills words from the component at p. Floats go in steps, or exactly as their bits.
func (t *Table) GetWords(words []int32, p unsafe.Pointer, serials Serials, exact bool) {
	for i := range t.fields {
		f := &t.fields[i]
		switch f.kind {
		case kindFloats:
			for j, v := range f.floats(p) {
				if exact {
					words[j] = int32(math.Float32bits(v))
				} else {
					words[j] = nearest(float32(v * f.steps))
				}
			}
		case kindByte:
			words[0] = int32(*in[byte](f, p))
		case kindNumber:
			words[0] = int32(*in[uint32](f, p))
		case kindEntity:
			words[0] = int32(serials.SerialOf(*in[ecs.Entity](f, p)))
		case kindText:
		}
		words = words[f.words:]
	}
}

// SetWords is the inverse of GetWords. A float that no simulation can hold becomes zero.
func (t *Table) SetWords(words []int32, p unsafe.Pointer, serials Serials, exact bool) {
	for i := range t.fields {
		f := &t.fields[i]
		switch f.kind {
		case kindFloats:
			floats := f.floats(p)
			for j, word := range words[:len(floats)] {
				v := math.Float32frombits(uint32(word))
				if !exact {
					v = float32(word) / f.steps
				}
				if inRange := v >= -maxExact && v <= maxExact; !inRange {
					v = 0
				}
				floats[j] = v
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
