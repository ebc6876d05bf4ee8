package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/physics"
)

// Fields is an object of a world file. Its values are anything that encoding/json can write.
// In its maps and slices, a physics.Vec3 stands for [x, y, z].
type Fields = map[string]any

// compile has the world file's reader read some fields. Its errors have no
// lines and columns, since those are of text that the author never saw.
func compile[T any](what string, fields Fields, read func([]byte) (T, error)) (compiled T, err error) {
	text, err := json.Marshal(plain(fields))
	if err == nil {
		compiled, err = read(text)
	}
	if problems, ok := errors.AsType[assets.Problems](err); ok {
		err = nil
		for _, p := range problems {
			err = errors.Join(err, fmt.Errorf("%s: %s", strings.TrimSuffix(what+"."+p.Field, "."), p.Message))
		}
	} else if err != nil {
		err = fmt.Errorf("%s: %w", what, err)
	}
	return compiled, err
}

// maxDepth is twice as deep as a world file may be nested.
const maxDepth = 64

// plain returns a copy of a value in which every map is Fields, and every slice, array and vector a []any.
func plain(value any) any {
	copied, ok := plainWithin(value, maxDepth)
	if !ok {
		return value // It may hold itself. Encoding or reading it says what is wrong.
	}
	return copied
}

func plainWithin(value any, depth int) (_ any, ok bool) {
	switch v := value.(type) {
	case physics.Vec3:
		return []any{v.X, v.Y, v.Z}, true
	case json.Marshaler:
		return v, true
	}
	switch v := reflect.ValueOf(value); {
	case depth == 0:
		return nil, false
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		fields := make(Fields, v.Len())
		for name, field := range v.Seq2() {
			if fields[name.String()], ok = plainWithin(field.Interface(), depth-1); !ok {
				return nil, false
			}
		}
		return fields, true
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			if list[i], ok = plainWithin(v.Index(i).Interface(), depth-1); !ok {
				return nil, false
			}
		}
		return list, true
	default:
		return value, true
	}
}
