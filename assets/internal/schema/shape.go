package schema

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/tailscale/hujson"
)

type kind int

const (
	kindNumber kind = iota
	kindInteger
	kindText
	kindBool
	kindNull
	kindList
	kindMap
	kindRecord
	kindEither
	kindObject
)

// shape is all that a Go type and its tags say about a JSON value.
type shape struct {
	Rule
	kind               kind
	minCount, maxCount int      // of a list or map
	element            *shape   // of a list or map
	fields             []field  // of a record
	node               []int    // the index of a record's embedded Node, if any
	options            []*shape // of an either
	whole              *shape   // of an option being decoded: the either, for messages
}

type field struct {
	*shape
	name     string
	owner    string // the name of the Go type that declares it
	index    []int
	required bool
	fallback *hujson.Value // the default, if it is not the zero value
}

var shapes sync.Map // reflect.Type to *shape

func shapeFor[T any]() *shape {
	t := reflect.TypeFor[T]()
	s, ok := shapes.Load(t)
	if !ok {
		s, _ = shapes.LoadOrStore(t, newShape(t, ""))
	}
	return s.(*shape)
}

// newShape panics on a declaration that leaves a number, text or list unbounded.
func newShape(t reflect.Type, tag reflect.StructTag) *shape {
	switch t.Kind() {
	case reflect.Pointer:
		return newShape(t.Elem(), tag)
	case reflect.Bool:
		return &shape{kind: kindBool}
	case reflect.Int:
		return &shape{kind: kindInteger, Rule: ruleOf(t, tag)}
	case reflect.Float32, reflect.Float64:
		return &shape{kind: kindNumber, Rule: ruleOf(t, tag)}
	case reflect.String:
		return &shape{kind: kindText, Rule: ruleOf(t, tag)}
	case reflect.Array:
		return &shape{kind: kindList, minCount: t.Len(), maxCount: t.Len(), element: newShape(t.Elem(), tag)}
	case reflect.Slice, reflect.Map:
		s := &shape{kind: kindList, element: newShape(t.Elem(), tag)}
		if t.Kind() == reflect.Map {
			s.kind = kindMap
		}
		scanPair(t, tag, "count", &s.minCount, &s.maxCount)
		return s
	case reflect.Struct:
		return newStructShape(t, tag)
	default:
		panic(fmt.Sprintf("schema: cannot decode into %v", t))
	}
}

func newStructShape(t reflect.Type, tag reflect.StructTag) *shape {
	switch reflect.Zero(t).Interface().(type) {
	case Null:
		return &shape{kind: kindNull}
	case Object:
		return &shape{kind: kindObject}
	case interface{ either() }:
		return &shape{kind: kindEither, options: []*shape{newShape(t.Field(0).Type, tag), newShape(t.Field(1).Type, tag)}}
	}
	s := &shape{kind: kindRecord}
	for _, f := range reflect.VisibleFields(t) {
		if f.Type == reflect.TypeFor[Node]() {
			s.node = f.Index
		} else if _, ok := f.Tag.Lookup("json"); ok {
			owner := t
			if last := len(f.Index) - 1; last > 0 {
				owner = t.FieldByIndex(f.Index[:last]).Type
			}
			s.fields = append(s.fields, newField(owner, f))
		}
	}
	return s
}

func newField(owner reflect.Type, f reflect.StructField) field {
	result := field{shape: newShape(f.Type, f.Tag), name: f.Tag.Get("json"), owner: owner.Name(), index: f.Index, required: f.Tag.Get("required") == "true"}
	if text, ok := f.Tag.Lookup("default"); ok {
		if result.kind == kindText {
			text = string(hujson.String(text))
		}
		var report Report
		node, ok := Parse("the default of "+f.Name, []byte(text), &report)
		if !ok || !result.decode(node, reflect.New(f.Type).Elem()) {
			panic("schema: " + report.Err().Error())
		}
		result.fallback = node.value
	}
	return result
}

func ruleOf(t reflect.Type, tag reflect.StructTag) Rule {
	if ruled, ok := reflect.TypeAssert[Ruled](reflect.Zero(t)); ok {
		return ruled.Rule()
	}
	rule := Rule{Choices: strings.Fields(tag.Get("choices"))}
	if t.Kind() != reflect.String {
		scanPair(t, tag, "range", &rule.Min, &rule.Max)
	} else if len(rule.Choices) == 0 {
		panic(fmt.Sprintf("schema: the %v tagged `%s` needs choices or a Rule", t, tag))
	}
	return rule
}

func scanPair(t reflect.Type, tag reflect.StructTag, key string, least, greatest any) {
	if _, err := fmt.Sscan(tag.Get(key), least, greatest); err != nil {
		panic(fmt.Sprintf("schema: the %v tagged `%s` needs a %s: %v", t, tag, key, err))
	}
}

// fieldNames lists the fields of a record that messages offer.
func (s *shape) fieldNames() []string {
	var names []string
	for _, f := range s.fields {
		if !strings.HasPrefix(f.name, "$") {
			names = append(names, f.name)
		}
	}
	return names
}

// Fields lists the names of the supported fields of a struct.
func Fields[T any]() []string { return shapeFor[T]().fieldNames() }
