package draft

// These change a JSON text in place, so that its comments and its layout stay, and a diff shows only what was meant.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/wayfare/wayfare/assets"
)

const indentStep = "  "

// set gives the place that some steps name a value, and makes the objects and lists that lead there.
// The spans, if any, are those of the text's objects.
func set(text []byte, steps []string, value json.RawMessage, spans ...assets.Span) ([]byte, error) {
	c, i, left, err := follow(narrowed(text, steps, spans))
	if err != nil {
		return nil, err
	}
	item, err := oneLine(value)
	switch {
	case err != nil:
		return nil, err
	case i >= 0:
		old := c.entries[i].value
		return slices.Concat(text[:old.StartOffset], item, text[old.EndOffset:]), nil
	case c.isList && (left[0] != appendStep || len(left) > 1):
		return nil, fmt.Errorf(`the list has no entry %.80q; allowed: an index, "@" and an id, or at the end "-"`, left[0])
	case c.isList:
		return c.add(text, item), nil
	}
	name := append([]byte(hujson.String(left[0])), ": "...)
	switch {
	case len(left) == 1:
		return c.add(text, append(name, item...)), nil
	case left[1] == appendStep:
		return set(c.add(text, append(name, "[]"...)), steps, value)
	default:
		return set(c.add(text, append(name, "{}"...)), steps, value)
	}
}

// oneLine writes a value as world files have them.
func oneLine(value json.RawMessage) (line []byte, err error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, value); err != nil {
		return nil, fmt.Errorf("the value is not JSON: %w", err)
	}
	quoted, escaped := false, false
	for _, b := range compact.Bytes() {
		if line = append(line, b); !quoted && (b == ',' || b == ':') {
			line = append(line, ' ')
		}
		quoted, escaped = quoted != (b == '"' && !escaped), b == '\\' && !escaped
	}
	return line, nil
}

// add puts an entry after the last: on a line of its own if the first has one, or if it is an object in an empty list.
func (c container) add(text, item []byte) []byte {
	closing, newline := c.EndOffset-1, lineEndOf(text)
	if len(c.entries) == 0 {
		inside := bytes.TrimRight(text[c.StartOffset+1:closing], " \t\r\n")
		if indent := indentAt(text, c.StartOffset); c.isList && item[0] == '{' || len(inside) > 0 {
			item = slices.Concat(newline, indent, []byte(indentStep), item, newline, indent)
		}
		return slices.Concat(text[:c.StartOffset+1], inside, item, text[closing:])
	}
	last := c.entries[len(c.entries)-1]
	end := last.value.EndOffset
	if !bytes.Contains(text[c.StartOffset:c.entries[0].start], []byte("\n")) {
		return slices.Concat(text[:end], []byte(", "), item, text[end:])
	}
	item = slices.Concat(newline, indentAt(text, c.entries[0].start), item)
	// After the last entry's comment, if it has one.
	at := end + len(bytes.TrimRight(text[end:closing], " \t\r\n"))
	if hasTrailingComma := last.value.AfterExtra != nil; hasTrailingComma {
		return slices.Concat(text[:at], item, []byte(","), text[at:])
	}
	return slices.Concat(text[:end], []byte(","), text[end:at], item, text[at:])
}

// remove takes out the entry that some steps name, if it is there, and leaves the comments round it.
func remove(text []byte, steps []string, spans ...assets.Span) ([]byte, error) {
	c, i, left, err := follow(narrowed(text, steps, spans))
	switch {
	case err != nil:
		return nil, err
	case i < 0 && c.isList:
		return nil, fmt.Errorf("the list has no entry %.80q", left[0])
	case i < 0:
		return text, nil
	}
	e := c.entries[i]
	start, end := e.start, e.value.EndOffset
	if isBlank(text[c.StartOffset+1:start]) && len(bytes.Trim(text[end:c.EndOffset-1], ", \t\r\n")) == 0 {
		return slices.Concat(text[:c.StartOffset+1], text[c.EndOffset-1:]), nil
	}
	if i < len(c.entries)-1 || e.value.AfterExtra != nil {
		after := text[end+len(e.value.AfterExtra)+1:]
		return closeUp(slices.Concat(text[:start], bytes.TrimLeft(e.value.AfterExtra, " \t")), after), nil
	}
	if i == 0 {
		return closeUp(text[:start], text[end:]), nil
	}
	before := c.entries[i-1].value
	comma := before.EndOffset + len(before.AfterExtra)
	if isBlank(before.AfterExtra) && isBlank(text[comma+1:start]) {
		return slices.Concat(text[:before.EndOffset], text[end:]), nil
	}
	return closeUp(slices.Concat(text[:comma], text[comma+1:start]), text[end:]), nil
}

// closeUp joins what stood before and after an entry, and leaves no empty line or spare space.
func closeUp(before, after []byte) []byte {
	after = bytes.TrimLeft(after, " \t")
	if !bytes.HasPrefix(after, []byte("\n")) && !bytes.HasPrefix(after, []byte("\r\n")) {
		return slices.Concat(before, after)
	}
	if before = bytes.TrimRight(before, " \t"); bytes.HasSuffix(before, []byte("\n")) {
		_, after, _ = bytes.Cut(after, []byte("\n"))
	}
	return slices.Concat(before, after)
}

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

func lineEndOf(text []byte) []byte {
	if i := bytes.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return []byte("\r\n")
	}
	return []byte("\n")
}

// indentAt returns that of the line which an offset is on.
func indentAt(text []byte, offset int) []byte {
	line := text[bytes.LastIndexByte(text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
}
