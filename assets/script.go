package assets

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/wayfare/wayfare/assets/internal/inside"
	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sandbox"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// script returns the Lua file that a field names, or the zero value after a problem.
func (s *workshop) script(field schema.Node, name fileName) level.Script {
	if name == "" {
		return level.Script{}
	}
	script, err := s.readScript(string(name))
	if err != nil {
		field.Reportf("cannot read %s: %v", schema.Quote(string(name)), err)
	} else if _, err = sandbox.Compile(script.Name, script.Source); err != nil {
		field.Reportf("%v", err)
	} else {
		return script
	}
	return level.Script{}
}

// readScript makes the encoding and the line ends plain, so that they do not change the release's hash.
func (s *workshop) readScript(name string) (level.Script, error) {
	if s.folder == nil {
		return level.Script{}, errors.New("this world is not from a file, so it has no folder")
	}
	name, err := inside.Resolve("", name)
	if err != nil {
		return level.Script{}, err
	}
	data, err := inside.Read(s.folder, name, sandbox.MaxSource)
	if err != nil {
		return level.Script{}, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return level.Script{Name: name, Source: lineEnds.Replace(string(text))}, err
}
