package script

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
)

// fields reads a table that is written as a part of a world file is.
func (s *script) fields(l *lua.LState, arg int, function string) map[string]any {
	plain, err := s.box.Plain(l.CheckTable(arg), "the table")
	if err != nil {
		s.box.Fail("%s: %v", function, err)
	}
	fields, ok := emptyAsObject(plain).(map[string]any)
	if !ok {
		s.box.Fail("%s takes named fields, not a list", function)
	}
	return fields
}

// emptyAsObject reads {} as a world file means it, in `vehicle = {}`.
func emptyAsObject(plain any) any {
	switch v := plain.(type) {
	case []any:
		if len(v) == 0 {
			return map[string]any{}
		}
	case map[string]any:
		for name, field := range v {
			v[name] = emptyAsObject(field)
		}
	}
	return plain
}

func (s *script) object(function string, fields map[string]any) *level.Object {
	if fields["generator"] != nil {
		s.box.Spend(generatorPrice)
	}
	return compile(s, function, fields, func(text []byte) (*level.Object, error) { return assets.CompileObject(s.room.Level(), text) })
}

// compile has the world file's reader read some fields. An unknown one is noted and left out, and any other problem is
// an error. Lines and columns are dropped, since they are of text that the author never saw.
func compile[T any](s *script, function string, fields map[string]any, read func([]byte) (T, error)) T {
	for {
		text, _ := json.Marshal(fields) // Plain data cannot fail.
		s.box.Spend(buildPrice + len(text))
		compiled, err := read(text)
		if err == nil {
			return compiled
		}
		problems, ok := errors.AsType[assets.Problems](err)
		if !ok {
			s.box.Fail("%s: %v", function, err)
		}
		pruned := false
		for _, p := range problems {
			if strings.HasPrefix(p.Message, "unknown field") && prune(fields, p.Field) {
				s.box.Note("%s: %s: %s", function, p.Field, p.Message)
				pruned = true
			}
		}
		if !pruned {
			s.box.Fail("%s: %s", function, strings.TrimPrefix(problems[0].Field+": "+problems[0].Message, ": "))
		}
	}
}

// prune removes the field at a path like "parts[0].colour", and reports whether there was one.
func prune(within any, path string) bool {
	steps := strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]", r) })
	for i, step := range steps {
		switch v := within.(type) {
		case map[string]any:
			if within = v[step]; i == len(steps)-1 {
				delete(v, step)
				return within != nil
			}
		case []any:
			n, err := strconv.Atoi(step)
			if err != nil || n < 0 || n >= len(v) {
				return false
			}
			within = v[n]
		}
	}
	return false
}
