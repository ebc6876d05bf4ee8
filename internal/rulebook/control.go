package rulebook

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/wayfare/wayfare/internal/plain"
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
