package draft

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/wayfare/wayfare/assets"
)

// maxPointerSteps is as deep as a world file may be nested.
const maxPointerSteps = 32

// appendStep, as a pointer's last, stands for the end of a list.
const appendStep = "-"

// stepsOf splits a JSON pointer. In a list, a step is an index from 0, or "@" and the id of one of its objects.
func stepsOf(pointer string) ([]string, error) {
	steps := strings.Split(pointer, "/")
	if len(steps) < 2 || steps[0] != "" || len(steps) > 1+maxPointerSteps {
		return nil, fmt.Errorf("the path is %.80q; allowed: up to %d steps, like /objects/@cart/vehicle/speed", pointer, maxPointerSteps)
	}
	// JSON cannot hold such a name, so one that was written would never be found again.
	if !utf8.ValidString(pointer) {
		return nil, fmt.Errorf("the path %.80q is not UTF-8", pointer)
	}
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	return steps[1:], nil
}

// entry is a member of an object or an element of a list.
type entry struct {
	start int // Of a member's name.
	value *hujson.Value
}

// container is an object or a list, in its file's text.
type container struct {
	*hujson.Value
	entries []entry
	isList  bool
}

func containerOf(v *hujson.Value) (c container, ok bool) {
	switch inner := v.Value.(type) {
	case *hujson.Object:
		for i := range inner.Members {
			c.entries = append(c.entries, entry{inner.Members[i].Name.StartOffset, &inner.Members[i].Value})
		}
	case *hujson.Array:
		c.isList, c.entries = true, make([]entry, len(inner.Elements))
		for i := range inner.Elements {
			c.entries[i] = entry{inner.Elements[i].StartOffset, &inner.Elements[i]}
		}
	default:
		return c, false
	}
	c.Value = v
	return c, true
}

// find returns the index of the entry that a step names, or -1.
func (c container) find(step string) int {
	if !c.isList {
		return memberOf(c.Value, step)
	}
	if id, byID := strings.CutPrefix(step, "@"); byID {
		return slices.IndexFunc(c.entries, func(e entry) bool {
			i := memberOf(e.value, "id")
			return i >= 0 && isText(&e.value.Value.(*hujson.Object).Members[i].Value, id)
		})
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(c.entries) {
		return i
	}
	return -1
}

func memberOf(v *hujson.Value, name string) int {
	if object, ok := v.Value.(*hujson.Object); ok {
		for i := range object.Members {
			if isText(&object.Members[i].Name, name) {
				return i
			}
		}
	}
	return -1
}

func isText(v *hujson.Value, text string) bool {
	literal, _ := v.Value.(hujson.Literal)
	if literal.Kind() != '"' {
		return false
	}
	return string(literal[1:len(literal)-1]) == text || slices.Contains(literal, '\\') && literal.String() == text
}

// follow goes along the steps as far as the text has them. It returns the container that it has come to, the
// index there of the entry for the first of the steps that are left, which is -1 unless that is the last, and those steps.
func follow(text []byte, steps []string) (c container, index int, left []string, err error) {
	// A comment on the last line needs an end.
	root, err := hujson.Parse(append(slices.Clip(text), '\n'))
	if err != nil {
		return c, 0, nil, err
	}
	for at, done := &root, 0; ; done++ {
		var ok bool
		if c, ok = containerOf(at); !ok {
			return c, 0, nil, fmt.Errorf("the path goes on to %.80q from what is neither an object nor a list", steps[done])
		}
		if index = c.find(steps[done]); index < 0 || done == len(steps)-1 {
			return c, index, steps[done:], nil
		}
		at = c.entries[index].value
	}
}

// narrowed spares parsing a large world for a path into one of its objects: it blanks all before that, and cuts all after.
func narrowed(text []byte, steps []string, spans []assets.Span) ([]byte, []string) {
	if len(steps) < 3 || steps[0] != "objects" {
		return text, steps
	}
	i, err := strconv.Atoi(steps[1])
	if err != nil {
		i = slices.IndexFunc(spans, func(s assets.Span) bool { return "@"+s.ID == steps[1] })
	}
	if i < 0 || i >= len(spans) {
		return text, steps
	}
	return append(bytes.Repeat([]byte(" "), spans[i].Start), text[spans[i].Start:spans[i].End]...), steps[2:]
}
