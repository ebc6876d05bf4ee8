// Package plain saves, sends, hashes and converts the plain Go values that a
// game's author declares: numbers, bools, things, bounded text, and arrays,
// bounded slices and structs of those.
package plain

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wayfare/wayfare/ecs"
)

// kind is what a value is. The values are stored.
type kind uint8

const (
	kindBool kind = iota + 1
	kindInt
	kindUint
	kindFloat32
	kindFloat64
	kindText
	kindThing
	kindList
	kindStruct
)

const (
	// maxDepth is how deeply structs and lists can nest.
	maxDepth = 8
	// maxLength is the most that a max tag can allow, and the longest array.
	maxLength = 1 << 15
	// maxWords is where counting words stops, far above any limit.
	maxWords = 1 << 24
	wordSize = 4
)

// Things translates between handles, which are never stored or sent, and keys. The zero Entity's is empty.
type Things interface {
	KeyOf(e ecs.Entity) string
	ByKey(key string) ecs.Entity
}

// Type describes a Go type. Its methods take addressable values of that type.
type Type struct {
	// Words is how many 32-bit words hold any value. It means nothing with Slices.
	Words int
	// Fields are those of a struct.
	Fields []Field
	// Things and Slices say whether there is one anywhere within.
	Things, Slices bool

	kind kind
	bits int // Of a number.
	most int // The bytes of a text, or the elements of a list.
	elem *Type
}

// Field is a struct's field.
type Field struct {
	*Type
	// Name is the Go name with its first word in lower case.
	Name string
	was  []string
}

// Of describes t, or says what in it cannot be held.
func Of(t reflect.Type) (*Type, error) { return describe(t, nil, 0) }

// describe uses up one of the limits for each slice or string on the way in.
func describe(t reflect.Type, limits []string, depth int) (*Type, error) {
	switch k := t.Kind(); {
	case depth > maxDepth:
		return nil, fmt.Errorf("it nests more than %d deep", maxDepth)
	case t == reflect.TypeFor[ecs.Entity]():
		return &Type{kind: kindThing, Words: 1, Things: true}, nil
	case k == reflect.Bool:
		return &Type{kind: kindBool, Words: 1}, nil
	case k >= reflect.Int && k <= reflect.Int64:
		return number(kindInt, t), nil
	case k >= reflect.Uint && k <= reflect.Uint64:
		return number(kindUint, t), nil
	case k == reflect.Float32:
		return number(kindFloat32, t), nil
	case k == reflect.Float64:
		return number(kindFloat64, t), nil
	case k == reflect.String:
		most, err := firstLimit(limits, "a string needs a tag with its most bytes, like `max:\"32\"`")
		return &Type{kind: kindText, most: most, Words: (most + wordSize - 1) / wordSize}, err
	case k == reflect.Array || k == reflect.Slice:
		return describeList(t, limits, depth)
	case k == reflect.Struct:
		return describeStruct(t, depth)
	default:
		return nil, fmt.Errorf("%v cannot be held: use numbers, bools, ecs.Entity, strings, and arrays and structs of those", t)
	}
}

func number(k kind, t reflect.Type) *Type {
	return &Type{kind: k, bits: t.Bits(), Words: (t.Bits() + 31) / 32}
}

func firstLimit(limits []string, missing string) (int, error) {
	if len(limits) == 0 {
		return 0, errors.New(missing)
	}
	most, err := strconv.Atoi(limits[0])
	if err != nil || most < 1 || most > maxLength {
		return 0, fmt.Errorf("its max tag has %q, which is no number from 1 to %d", limits[0], maxLength)
	}
	return most, nil
}

func describeList(t reflect.Type, limits []string, depth int) (_ *Type, err error) {
	list := &Type{kind: kindList, Slices: t.Kind() == reflect.Slice}
	if list.Slices {
		const missing = "a slice needs a tag with its most elements, like `max:\"10\"`, or `max:\"10,32\"` for strings"
		if list.most, err = firstLimit(limits, missing); err != nil {
			return nil, err
		}
		limits = limits[1:]
	} else if list.most = t.Len(); list.most > maxLength {
		return nil, fmt.Errorf("an array can have at most %d elements", maxLength)
	}
	if list.elem, err = describe(t.Elem(), limits, depth+1); err != nil {
		return nil, err
	}
	list.Words, list.Things, list.Slices = min(list.most*list.elem.Words, maxWords), list.elem.Things, list.Slices || list.elem.Slices
	return list, nil
}

func describeStruct(t reflect.Type, depth int) (*Type, error) {
	s := &Type{kind: kindStruct}
	for declared := range t.Fields() {
		if !declared.IsExported() {
			return nil, fmt.Errorf("%v has the unexported field %s, which would be lost", t, declared.Name)
		}
		inner, err := describe(declared.Type, listIn(declared.Tag.Get("max")), depth+1)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", declared.Name, err)
		}
		f := Field{Type: inner, Name: lowered(declared.Name)}
		for _, name := range listIn(declared.Tag.Get("was")) {
			f.was = append(f.was, lowered(name))
		}
		for _, name := range append([]string{f.Name}, f.was...) {
			if s.fieldOnceNamed(name) >= 0 {
				return nil, fmt.Errorf("field %s: another field is, or was, named %s too", declared.Name, name)
			}
		}
		s.Fields, s.Words = append(s.Fields, f), min(s.Words+f.Words, maxWords)
		s.Things, s.Slices = s.Things || f.Things, s.Slices || f.Slices
	}
	return s, nil
}

// fieldOnceNamed returns the index of the field that has or had a name, or -1.
func (t *Type) fieldOnceNamed(name string) int {
	return slices.IndexFunc(t.Fields, func(f Field) bool { return f.Name == name || slices.Contains(f.was, name) })
}

func listIn(tag string) []string {
	return strings.FieldsFunc(tag, func(r rune) bool { return r == ',' || r == ' ' })
}

// lowered turns Fuel, HP and URLPath into fuel, hp and urlPath.
func lowered(name string) string {
	runes := []rune(name)
	for i, r := range runes {
		if !unicode.IsUpper(r) || i > 0 && i+1 < len(runes) && unicode.IsLower(runes[i+1]) {
			break
		}
		runes[i] = unicode.ToLower(r)
	}
	return string(runes)
}

// String spells the type. Two that spell alike send their values alike.
func (t *Type) String() string {
	var inner []string
	if t.elem != nil {
		inner = append(inner, t.elem.String())
	}
	for _, f := range t.Fields {
		inner = append(inner, f.Name+" "+f.String())
	}
	return fmt.Sprintf("%d/%d/%d(%s)", t.kind, t.bits, t.most, strings.Join(inner, ""))
}

// parts returns how many elements or fields v has.
func (t *Type) parts(v reflect.Value) int {
	if t.kind == kindList {
		return v.Len()
	}
	return len(t.Fields)
}

// part returns an element of a list, or a field of a struct.
func (t *Type) part(v reflect.Value, i int) (*Type, reflect.Value) {
	if t.kind == kindList {
		return t.elem, v.Index(i)
	}
	return t.Fields[i].Type, v.Field(i)
}

// within says in which part an error lies.
func (t *Type) within(i int, err error) error {
	if t.kind == kindList {
		return fmt.Errorf("element %d: %w", i, err)
	}
	return fmt.Errorf("%s: %w", t.Fields[i].Name, err)
}

func thingIn(v reflect.Value) *ecs.Entity { return (*ecs.Entity)(v.Addr().UnsafePointer()) }
