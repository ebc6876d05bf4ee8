package draft

import (
	_ "embed" // for the blank template
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
)

// Blank is the template of a meadow with a cart on it.
const Blank = "blank"

//go:embed blank.json
var blank []byte

// Templates returns what a world can be started from.
func Templates() []string { return append([]string{Blank}, assets.Builtins()...) }

// Template returns the text of a world that stands alone, under an id: each of its doorways leads to its own next room.
func Template(name, id string) (text []byte, err error) {
	if !slices.Contains(Templates(), name) {
		return nil, fmt.Errorf("there is no template %.80q; allowed: %s", name, strings.Join(Templates(), ", "))
	}
	if text = blank; name != Blank {
		text = assets.BuiltinFile(name)
	}
	if text, err = set(text, []string{"id"}, json.RawMessage(strconv.Quote(id))); err != nil {
		return nil, err
	}
	for i := 0; ; i++ {
		rerouted, err := remove(text, []string{"doorways", strconv.Itoa(i), "to"})
		if err != nil || name == Blank {
			return text, nil //nolint:nilerr // There are no more doorways.
		}
		text = rerouted
	}
}

// BlankLevel returns the blank template, compiled.
func BlankLevel(id string) *level.Level {
	const name = "blank.json"
	return (&assets.Drafter{Path: name}).Compile(map[string][]byte{name: blank}).Level.Renamed(id)
}

var notInIDs = regexp.MustCompile(`^[^a-z]+|[^a-z0-9-]+`)

// ID returns the world's id, or while it has none that is sound, one made from its file's name.
func (d *Draft) ID() string {
	if l := d.Compiled.Level; l != nil {
		return l.ID
	}
	const longest = 32
	id := strings.Trim(notInIDs.ReplaceAllString(strings.ToLower(strings.TrimSuffix(d.Name, filepath.Ext(d.Name))), "-"), "-")
	if id == "" {
		return "world"
	}
	return id[:min(len(id), longest)]
}

// IsEmpty reports whether the world has yet to be started.
func (d *Draft) IsEmpty() bool { return isBlank(d.Files[d.Name].Text) }

// StartFrom replaces the world with a template, as a step that can be undone.
func (d *Draft) StartFrom(revision int, template string) error {
	text, err := Template(template, d.ID())
	if err != nil {
		return err
	}
	return d.Change(revision, "Start from "+template, Edit{File: d.Name, Text: string(text)})
}
