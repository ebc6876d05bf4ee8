package sandbox

import (
	"fmt"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// The limits of data that leaves a box. A table that is reached twice counts twice.
const (
	// MaxDepth is how deep its tables may nest.
	MaxDepth = 32
	// maxValues is how many values it may have, where a string counts one more for each 16 bytes.
	maxValues = 1 << 20
)

// Plain turns a Lua value into what encoding/json would give: nil, bool, float64, string, []any or map[string]any. An
// empty table is an empty list. An error names the part that is none of these, starting from path.
func (b *Box) Plain(v lua.LValue, path string) (any, error) {
	left := maxValues
	plain, err := toPlain(v, 0, &left)
	b.Spend(maxValues - left)
	if err != nil {
		return nil, fmt.Errorf("%s%w", path, err)
	}
	return plain, nil
}

func toPlain(v lua.LValue, depth int, left *int) (any, error) {
	if *left--; *left < 0 {
		return nil, fmt.Errorf(" is past the limit of %d values", maxValues)
	}
	switch v := v.(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool:
		return bool(v), nil
	case lua.LString:
		*left -= len(v) / bulk
		return string(v), nil
	case lua.LNumber:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return nil, fmt.Errorf(" is %v, not a finite number", float64(v))
		}
		return float64(v), nil
	case *lua.LTable:
		if depth == MaxDepth {
			return nil, fmt.Errorf(" is nested more than %d deep, or contains itself", MaxDepth)
		}
		return tableToPlain(v, depth, left)
	}
	return nil, fmt.Errorf(" is a %s, not plain data", v.Type())
}

func tableToPlain(t *lua.LTable, depth int, left *int) (any, error) {
	shape := shapeOf(t)
	*left -= (shape.slots + shape.removed) / bulk
	list, fields := []any{}, map[string]any{}
	for key, value := range Entries(t) {
		plain, err := toPlain(value, depth+1, left)
		if err != nil {
			return nil, fmt.Errorf("%s%w", Step(key), err)
		}
		switch name, named := key.(lua.LString); {
		case named && len(list) == 0:
			*left -= len(name) / bulk
			fields[string(name)] = plain
		case key == lua.LNumber(len(list)+1):
			list = append(list, plain)
		default:
			return nil, fmt.Errorf("%s does not fit: a table must be a list with no holes, or have only names as keys", Step(key))
		}
	}
	if len(fields) > 0 {
		return fields, nil
	}
	return list, nil
}

// Step returns a key as a part of a path, such as ".name" or "[3]".
func Step(key lua.LValue) string {
	if name, ok := key.(lua.LString); ok {
		return fmt.Sprintf(".%.*s", maxQuoted, string(name))
	}
	return "[" + plainText(key) + "]"
}

// Value is the reverse of [Box.Plain]. A map's keys go in sorted.
func (b *Box) Value(plain any) lua.LValue {
	switch v := plain.(type) {
	case bool:
		return lua.LBool(v)
	case float64:
		return lua.LNumber(v)
	case string:
		b.weigh(len(v))
		return lua.LString(v)
	case []any:
		t := b.L.CreateTable(len(v), 0)
		for i, item := range v {
			t.RawSetInt(i+1, b.Value(item))
		}
		return t
	case map[string]any:
		t := b.L.CreateTable(0, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			t.RawSetString(key, b.Value(v[key]))
		}
		return t
	}
	return lua.LNil
}
