package main

import (
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"
)

const (
	internalPath = "github.com/wayfare/wayfare/physics/internal/"
	wordBytes    = 4
	width        = 8
	laneBytes    = width * wordBytes
)

// declarations are the types and constants that kernels are written against.
type declarations struct{ layout, tuning *types.Package }

func loadSource(physicsFolder string) (*declarations, error) {
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: physicsFolder}
	loaded, err := packages.Load(config, internalPath+"layout", internalPath+"tuning")
	if err != nil {
		return nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("the layout or tuning package does not compile")
	}
	byName := map[string]*types.Package{}
	for _, p := range loaded {
		byName[p.Name] = p.Types
	}
	return &declarations{byName["layout"], byName["tuning"]}, nil
}

// tuned returns a constant of the tuning package.
func (d *declarations) tuned(name string) float64 {
	c, ok := d.tuning.Scope().Lookup(name).(*types.Const)
	if !ok {
		panic("no constant tuning." + name)
	}
	value, _ := constant.Float64Val(c.Val())
	return value
}

// A structure is a layout type, flattened to the Go selector of each of its words. Every field is made of 4-byte words,
// so a word's index gives its offset.
type structure struct {
	name  string
	typ   types.Type
	words []string
}

func (d *declarations) structure(name string) *structure {
	s := &structure{name: name, typ: d.layout.Scope().Lookup(name).Type()}
	s.flatten("", s.typ)
	return s
}

func (s *structure) flatten(path string, typ types.Type) {
	switch t := typ.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			if field.Embedded() {
				s.flatten(path, field.Type())
			} else {
				s.flatten(path+"."+field.Name(), field.Type())
			}
		}
	case *types.Array:
		for i := range t.Len() {
			s.flatten(fmt.Sprintf("%s[%d]", path, i), t.Elem())
		}
	case *types.Basic:
		if t.Kind() != types.Float32 && t.Kind() != types.Int32 {
			panic(s.name + path + " is not one word")
		}
		s.words = append(s.words, path)
	default:
		panic(s.name + path + " is not made of words")
	}
}

// span returns the first word of a field and how many it has.
func (s *structure) span(field string) (first, count int) {
	for i, word := range s.words {
		if rest, ok := strings.CutPrefix(word, "."+field); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			if count == 0 {
				first = i
			}
			count++
		}
	}
	if count == 0 {
		panic("no field " + s.name + "." + field)
	}
	return first, count
}

func (s *structure) bytes() int { return len(s.words) * wordBytes }
