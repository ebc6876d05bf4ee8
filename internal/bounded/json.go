package bounded

import (
	"bytes"
	"fmt"
)

// The limits of a world, scenario or region file.
const (
	MaxFileBytes = 128 << 20
	MaxDepth     = 32
	MaxValues    = 5_000_000
)

// Extent is how deep some JSON may be nested, and how many values it may have.
type Extent struct{ Depth, Values int }

// Authored is the extent of a world, scenario or region file.
var Authored = Extent{MaxDepth, MaxValues}

// Check bounds a parser's work before it starts: that recurses for each bracket, and
// takes about 100 bytes for each value. The text may have comments.
func (e Extent) Check(text []byte) (offset int, fault string) {
	depth, values := 0, 0
	for ; offset < len(text); offset++ {
		switch text[offset] {
		case '"':
			offset = endOfString(text, offset)
		case '/':
			offset = endOfComment(text, offset)
		case '[', '{':
			depth++
			values++
		case ']', '}':
			depth--
		case ',':
			values++
		}
		if depth > e.Depth {
			return offset, fmt.Sprintf("nested too deeply; allowed: up to %d levels", e.Depth)
		}
		if values > e.Values {
			return offset, fmt.Sprintf("too many values; allowed: up to %d in a file", e.Values)
		}
	}
	return 0, ""
}

func endOfString(text []byte, start int) int {
	end := start + 1
	for ; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return end
}

// endOfComment returns the offset of the comment's last byte, or start if no
// comment begins there.
func endOfComment(text []byte, start int) int {
	for _, comment := range [][2]string{{"//", "\n"}, {"/*", "*/"}} {
		if body, ok := bytes.CutPrefix(text[start:], []byte(comment[0])); ok {
			_, rest, _ := bytes.Cut(body, []byte(comment[1]))
			return len(text) - len(rest) - 1
		}
	}
	return start
}
