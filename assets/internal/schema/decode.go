package schema

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/tailscale/hujson"
)

// Decode reads a value into a T and reports all that breaks T's declarations.
// What is refused is left zero, and decoding goes on with the rest.
func Decode[T any](n Node) *T {
	target := new(T)
	shapeFor[T]().decode(n, reflect.ValueOf(target).Elem())
	return target
}

func (s *shape) decode(n Node, target reflect.Value) bool {
	if !s.takes(n.value.Value.Kind()) {
		return s.refuse(n, "is the wrong type")
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch s.kind {
	case kindNumber, kindInteger:
		return s.decodeNumber(n, target)
	case kindText:
		return s.decodeText(n, target)
	case kindBool:
		target.SetBool(n.value.Value.Kind() == 't')
	case kindList:
		return s.decodeList(n, target)
	case kindMap:
		return s.decodeMap(n, target)
	case kindRecord:
		return s.decodeRecord(n, target)
	case kindObject:
		target.Set(reflect.ValueOf(Object{n}))
	case kindEither:
		i := s.optionFor(n.value.Value.Kind())
		option := *s.options[i]
		option.whole = s
		return option.decode(n, target.Field(i))
	}
	return true
}

func (s *shape) takes(k hujson.Kind) bool {
	switch s.kind {
	case kindNumber, kindInteger:
		return k == '0'
	case kindText:
		return k == '"'
	case kindBool:
		return k == 't' || k == 'f'
	case kindNull:
		return k == 'n'
	case kindList:
		return k == '['
	case kindEither:
		return s.optionFor(k) >= 0
	default:
		return k == '{'
	}
}

func (s *shape) optionFor(k hujson.Kind) int {
	return slices.IndexFunc(s.options, func(option *shape) bool { return option.takes(k) })
}

func (s *shape) refuse(n Node, fault string) bool {
	n.Reportf("%s %s; allowed: %v", describe(n.value), fault, s)
	return false
}

func (s *shape) decodeNumber(n Node, target reflect.Value) bool {
	v, err := strconv.ParseFloat(string(bytesOf(n.value)), 64)
	// The engine computes in float32, and a tool may print its 0.4 as 0.4000000059604645.
	atLimit := s.kind == kindNumber && math.Abs(v) <= math.MaxFloat32 &&
		(float32(v) == float32(s.Min) || float32(v) == float32(s.Max))
	switch {
	case err != nil || (v < s.Min || v > s.Max) && !atLimit:
		return s.refuse(n, "is out of range")
	case s.kind == kindNumber:
		target.SetFloat(v)
	case v != math.Trunc(v):
		return s.refuse(n, "is not a whole number")
	default:
		target.SetInt(int64(v))
	}
	return true
}

func (s *shape) decodeText(n Node, target reflect.Value) bool {
	text := textOf(n.value)
	switch {
	case len(s.Choices) > 0 && !slices.Contains(s.Choices, text):
		return s.refuse(n, "is unknown"+suggestion(text, s.Choices))
	case s.Pattern != nil && !s.Pattern.MatchString(text):
		return s.refuse(n, "is not valid")
	}
	target.SetString(text)
	return true
}
