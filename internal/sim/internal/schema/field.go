// Package schema turns a component's Go declaration into a table of fields,
// which drives its saving, crossing, hashing and replication.
//
// A field takes part if it has a `field:"name"` tag. The name, not the Go
// identifier, is what is stored. Floats that are replicated also have a
// `steps:"N"` tag: they are sent as whole Nths. A `rate:"name"` tag names the
// field that says how fast one changes, which makes its changes cheap to send.
package schema

import (
	"fmt"
	"reflect"
	"strconv"
	"sync"
	"unsafe"

	"github.com/wayfare/wayfare/ecs"
)

// kind is how a field is held in memory. The values are stored.
type kind uint8

const (
	kindFloats kind = 1 // One float32, or a struct or array of nothing else.
	kindByte   kind = 2 // uint8 or bool.
	kindText   kind = 3
	kindEntity kind = 4
	kindNumber kind = 5 // uint32.
)

const floatSize = 4

type field struct {
	name   string
	kind   kind
	offset uintptr
	// words is the number of floats, or 1.
	words int
	steps float32
	rate  string
	// most is the greatest value of a kindByte.
	most uint8
}

// Table lists the fields of one component type.
type Table struct {
	fields []field
}

// tables are by reflect.Type. Every room and every client's copy of one asks for them all.
var tables sync.Map

// Of returns the table for the struct T. It panics on a field that it cannot hold.
func Of[T any]() *Table {
	component := reflect.TypeFor[T]()
	table, known := tables.Load(component)
	if !known {
		table, _ = tables.LoadOrStore(component, tableOf(component))
	}
	return table.(*Table)
}

func tableOf(component reflect.Type) *Table {
	table := &Table{}
	for declared := range component.Fields() {
		name, tagged := declared.Tag.Lookup("field")
		if !tagged {
			continue
		}
		f := field{name: name, offset: declared.Offset, words: 1, rate: declared.Tag.Get("rate")}
		switch t := declared.Type; {
		case t == reflect.TypeFor[ecs.Entity]():
			f.kind = kindEntity
		case t.Kind() == reflect.String:
			f.kind = kindText
		case t.Kind() == reflect.Bool:
			f.kind, f.most = kindByte, 1
		case t.Kind() == reflect.Uint8:
			f.kind, f.most = kindByte, 255
		case t.Kind() == reflect.Uint32:
			f.kind = kindNumber
		case onlyFloats(t):
			steps, _ := strconv.Atoi(declared.Tag.Get("steps"))
			f.kind, f.words, f.steps = kindFloats, int(t.Size()/floatSize), float32(steps)
		default:
			panic(fmt.Sprintf("schema: %v.%s has the unsupported type %v", component, declared.Name, t))
		}
		table.fields = append(table.fields, f)
	}
	return table
}

func onlyFloats(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return onlyFloats(t.Elem())
	case reflect.Struct:
		for member := range t.Fields() {
			if !onlyFloats(member.Type) {
				return false
			}
		}
		return true
	default:
		return t.Kind() == reflect.Float32
	}
}

// in returns the field of the component at p, which must be of type T.
func in[T any](f *field, p unsafe.Pointer) *T { return (*T)(unsafe.Add(p, f.offset)) }

func (f *field) floats(p unsafe.Pointer) []float32 { return unsafe.Slice(in[float32](f, p), f.words) }
