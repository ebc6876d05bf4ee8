package schema

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/wayfare/wayfare/internal/bounded"
)

// document is a parsed file.
type document struct {
	name   string
	text   []byte
	root   hujson.Value
	report *Report
	broken map[*hujson.Value]bool // values that Decode refused, in whole or in part
	marks  []cursor               // see position
}

// ReadFile returns a file's bytes. Its error gives the cause without the path.
func ReadFile(path string) ([]byte, error) {
	data, err := bounded.ReadFile(path, bounded.MaxFileBytes)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathError.Err
	}
	return data, err
}

// Parse returns the top value of a file. If the file is not JSON, it reports
// the first fault and returns false.
func Parse(name string, data []byte, report *Report) (Node, bool) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		report.Addf(Place{File: name}, "cannot decode the text: %v; allowed: UTF-8 or UTF-16", err)
		return Node{}, false
	}
	d := &document{name: name, text: endLines(text), report: report, broken: map[*hujson.Value]bool{}}
	if offset, fault := d.parse(); fault != "" {
		at := d.position(offset)
		report.Addf(Place{File: name, Line: at.line, Column: at.column}, "%s", fault)
		return Node{}, false
	}
	return Node{doc: d, value: &d.root}, true
}

// endLines ends every line, the last too, with the "\n" that closes a comment.
func endLines(text []byte) []byte {
	for _, end := range []string{"\r\n", "\r"} {
		if bytes.Contains(text, []byte(end)) { // Replacing copies, even if it finds nothing.
			text = bytes.ReplaceAll(text, []byte(end), []byte("\n"))
		}
	}
	return append(text, '\n')
}

func (d *document) parse() (offset int, fault string) {
	if len(bytes.TrimSpace(d.text)) == 0 {
		return 0, "the file is empty; allowed: a JSON object"
	}
	if offset := firstBadByte(d.text); offset >= 0 {
		return offset, fmt.Sprintf("byte 0x%02x is not text; allowed: UTF-8, or UTF-16 with a byte order mark", d.text[offset])
	}
	if offset, fault := bounded.Authored.Check(d.text); fault != "" {
		return offset, fault
	}
	var err error
	if d.root, err = hujson.Parse(d.text); err != nil {
		return d.syntaxFault(err)
	}
	return 0, ""
}

func firstBadByte(text []byte) int {
	for offset := 0; offset < len(text); {
		r, size := utf8.DecodeRune(text[offset:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return offset
		}
		offset += size
	}
	return -1
}

// syntaxFault recovers the place of an error, which hujson gives only as text.
func (d *document) syntaxFault(err error) (offset int, fault string) {
	var line, column int
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); scanErr != nil {
		return 0, err.Error()
	}
	for range line - 1 {
		offset += bytes.IndexByte(d.text[offset:], '\n') + 1
	}
	offset = min(offset+column-1, len(d.text)-1)
	fault = errors.Unwrap(err).Error()
	if literal, ok := strings.CutPrefix(fault, "invalid literal: "); ok {
		return offset, Quote(literal) + " is not a JSON value; allowed: a finite number like -0.5, " +
			`text in double quotes on one line (with \\ for a backslash), true, false or null`
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return offset, "the file ends early; close every bracket, quote and comment"
	}
	return offset, "not valid JSON: " + fault
}
