package rulebook

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"

	"github.com/wayfare/wayfare/internal/plain"
	"github.com/wayfare/wayfare/internal/wire"
)

// The kinds of control.
const (
	Button = "button"
	Axis   = "axis"
	Aim    = "aim"
)

// Control is a declared button, axis or aim.
type Control struct {
	Kind, Name string
	Keys       []string
	// Index counts those of its kind.
	Index int
	// In is the component that holds a traveler's controls.
	In *Component
}

// AddControl declares a control, of which there can be so many. T holds all of a traveler's.
//
// They are a predicted component, so that a passenger foresees what the driver's do.
func AddControl[T any](b *Book, kind, name string, keys []string, most int) Control {
	free := b.claim(kind, name)
	for _, key := range keys {
		if err := checkKey(key); err != nil {
			b.Refuse(kind, name, err)
		}
	}
	if b.controlsIn == nil {
		b.controlsIn = newComponent[T](b, "(controls)")
		b.controlsIn.Type, _ = plain.Of(reflect.TypeFor[T]()) // It is the engine's own.
		b.controlsIn.Use = Predicted
	}
	c := Control{Kind: kind, Name: name, Keys: keys, In: b.controlsIn}
	if count := len(b.Controls(kind)); count == most {
		b.Refuse(kind, name, fmt.Errorf("a game can have at most %d", most))
	} else if free {
		c.Index = count
		b.controls = append(b.controls, c)
		b.share(kind, name, "")
	}
	return c
}

// Controls returns those of a kind, in order.
func (b *Book) Controls(kind string) []Control {
	if b == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(b.controls), func(c Control) bool { return c.Kind != kind })
}

// ControlsIn returns the component that holds a traveler's controls, or nil if there are none.
func (b *Book) ControlsIn() *Component { return b.controlsIn }

// Controls has the fields of rules.Controls, and their form on the wire: a byte with a
// bit for each of its six 16-bit words that is not zero, and then those words.
type Controls struct {
	Held, Pressed uint16
	Axes          [4]int8
	Aim           [2]int16
}

const controlWords = 6

// Append appends the controls.
func (c Controls) Append(b []byte) []byte {
	pair := func(i int) uint16 { return uint16(uint8(c.Axes[i])) | uint16(c.Axes[i+1])<<8 }
	mask := len(b)
	b = append(b, 0)
	for i, word := range [controlWords]uint16{c.Held, c.Pressed, pair(0), pair(2), uint16(c.Aim[0]), uint16(c.Aim[1])} {
		if word != 0 {
			b[mask] |= 1 << i
			b = binary.LittleEndian.AppendUint16(b, word)
		}
	}
	return b
}

// ReadControls reads what Append wrote.
func ReadControls(r *wire.Reader) Controls {
	var w [controlWords]uint16
	mask := r.UintUpTo(1<<controlWords - 1)
	for i := range w {
		if mask&(1<<i) != 0 {
			w[i] = uint16(r.Byte()) | uint16(r.Byte())<<8
		}
	}
	return Controls{w[0], w[1], [4]int8{int8(w[2]), int8(w[2] >> 8), int8(w[3]), int8(w[3] >> 8)}, [2]int16{int16(w[4]), int16(w[5])}}
}
