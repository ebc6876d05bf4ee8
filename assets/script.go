package assets

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sandbox"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// script returns the Lua file that a field names, or the zero value after a problem.
// Its encoding and line ends are made plain, so that they do not change the release's hash.
func (s *workshop) script(field schema.Node, name fileName) level.Script {
	data, clean, ok := s.read(field, name)
	if !ok {
		return level.Script{}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	source := lineEnds.Replace(string(text))
	if err == nil {
		_, err = sandbox.Compile(clean, source)
	}
	if err != nil {
		field.Reportf("%v", err)
		return level.Script{}
	}
	return level.Script{Name: clean, Source: source}
}
