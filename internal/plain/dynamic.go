package plain

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
)

// ToAny returns v as JSON would have it: a bool, float64, string, []any or
// map[string]any. A thing is its key, or nil.
func (t *Type) ToAny(v reflect.Value, things Things) any {
	switch t.kind {
	case kindBool:
		return v.Bool()
	case kindInt:
		return float64(v.Int())
	case kindUint:
		return float64(v.Uint())
	case kindText:
		return v.String()
	case kindThing:
		if key := things.KeyOf(*thingIn(v)); key != "" {
			return key
		}
		return nil
	case kindList:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = t.elem.ToAny(v.Index(i), things)
		}
		return list
	case kindStruct:
		object := make(map[string]any, len(t.Fields))
		for i, f := range t.Fields {
			object[f.Name] = f.ToAny(v.Field(i), things)
		}
		return object
	default:
		return v.Float()
	}
}

// FromAny is the inverse of ToAny, into a zero v. What is missing or nil stays zero.
func (t *Type) FromAny(value any, v reflect.Value, things Things) error {
	text, isText := value.(string)
	truth, isBool := value.(bool)
	number, isNumber := value.(float64)
	list, isList := value.([]any)
	object, isObject := value.(map[string]any)
	switch {
	case value == nil:
	case isBool && t.kind == kindBool:
		v.SetBool(truth)
	case isText && t.kind == kindText:
		v.SetString(text)
	case isText && t.kind == kindThing:
		*thingIn(v) = things.ByKey(text)
	case isNumber && t.bits > 0:
		return t.fromNumber(number, v)
	case isList && t.kind == kindList:
		return t.fromList(list, v, things)
	case isObject && t.kind == kindStruct:
		return t.fromObject(object, v, things)
	default:
		return errors.New("it must be " + nouns[t.kind])
	}
	return nil
}

var nouns = [...]string{
	kindBool: "true or false", kindInt: "a whole number", kindUint: "a whole number", kindFloat32: "a number", kindFloat64: "a number",
	kindText: "a string", kindThing: "a thing's key", kindList: "an array", kindStruct: "an object",
}

func (t *Type) fromNumber(number float64, v reflect.Value) error {
	t.setFloat(v, number)
	if !isFinite(number) || t.kind == kindFloat32 && math.Abs(number) > math.MaxFloat32 ||
		t.kind == kindInt && float64(v.Int()) != number || t.kind == kindUint && float64(v.Uint()) != number {
		return fmt.Errorf("%v does not fit in %v", number, v.Kind())
	}
	return nil
}

func (t *Type) fromList(list []any, v reflect.Value, things Things) error {
	if len(list) > t.most {
		return t.tooMany(len(list))
	}
	resize(v, len(list))
	for i, element := range list {
		if err := t.elem.FromAny(element, v.Index(i), things); err != nil {
			return t.within(i, err)
		}
	}
	return nil
}

func (t *Type) fromObject(object map[string]any, v reflect.Value, things Things) error {
	names := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		names[i] = f.Name
		if err := f.FromAny(object[f.Name], v.Field(i), things); err != nil {
			return t.within(i, err)
		}
	}
	for name := range object {
		if !slices.Contains(names, name) {
			return fmt.Errorf("it has no field %q, only %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}
