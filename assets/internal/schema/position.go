package schema

import (
	"bytes"
	"fmt"
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

type cursor struct{ line, column int }

func (c cursor) after(text []byte) cursor {
	for _, b := range text {
		if b == '\n' {
			c = cursor{line: c.line + 1, column: 1}
		} else if utf8.RuneStart(b) {
			c.column++
		}
	}
	return c
}

// position returns the line and column of an offset. It keeps marks at even
// distances, not at line starts, as a generated file may be one long line.
func (d *document) position(offset int) cursor {
	const spacing = 1024
	if d.marks == nil {
		d.marks = []cursor{{line: 1, column: 1}}
	}
	for last := len(d.marks) - 1; last < offset/spacing; last++ {
		d.marks = append(d.marks, d.marks[last].after(d.text[last*spacing:][:spacing]))
	}
	return d.marks[offset/spacing].after(d.text[offset-offset%spacing : offset])
}

// OffsetsIn returns what gives a value's place in the bytes that it was parsed from. It is
// nil unless those are plain UTF-8. Values must be asked about in order, and not overlap.
func OffsetsIn(data []byte) func(Node) (start, end int) {
	if !utf8.Valid(data) || bytes.HasPrefix(data, []byte("\uFEFF")) {
		return nil
	}
	var raw, parsed int
	advance := func(to int) int {
		for ; parsed < to; raw, parsed = raw+1, parsed+1 {
			if data[raw] == '\r' && data[raw+1] == '\n' {
				raw++
			}
		}
		return raw
	}
	return func(n Node) (start, end int) { return advance(n.value.StartOffset), advance(n.value.EndOffset) }
}

// Fills reports whether the top value is all that was parsed, with no space or comment round it.
func (n Node) Fills() bool { return n.value.StartOffset == 0 && n.value.EndOffset == len(n.doc.text)-1 }

// The length is not in the pattern, which would then hold the table of letters 64 times.
const longestPlainKey = 64

var plainKey = regexp.MustCompile(`^[\pL\pN_@:-]+$`)

// path names the value, or the key, that starts at an offset. Finding it
// afterwards spares a correct file the cost of tracking it.
func (d *document) path(offset int) string {
	var path strings.Builder
	for value := &d.root; value.StartOffset < offset; {
		switch parent := value.Value.(type) {
		case *hujson.Array:
			i := sort.Search(len(parent.Elements), func(i int) bool { return parent.Elements[i].EndOffset > offset })
			fmt.Fprintf(&path, "[%d]", i)
			value = &parent.Elements[i]
		case *hujson.Object:
			i := sort.Search(len(parent.Members), func(i int) bool { return parent.Members[i].Value.EndOffset > offset })
			key := textOf(&parent.Members[i].Name)
			if utf8.RuneCountInString(key) > longestPlainKey || !plainKey.MatchString(key) {
				key = Quote(key)
			}
			path.WriteString("." + key)
			value = &parent.Members[i].Value
		default:
			panic("schema: an offset inside a literal")
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}
