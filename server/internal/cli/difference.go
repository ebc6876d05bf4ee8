package cli

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
)

// maxNamedObjects is how many of the objects that are added, edited or removed are listed.
const maxNamedObjects = 8

// changesTo returns a function that words what moving from a release to a level changes.
func changesTo(to *level.Level, releases assets.Library) func(from string) string {
	worded := map[string]string{}
	return func(release string) string {
		if worded[release] == "" {
			if from, err := releases(release); err != nil {
				worded[release] = err.Error()
			} else {
				worded[release] = difference(from, to)
			}
		}
		return worded[release]
	}
}

func difference(from, to *level.Level) string {
	before := map[string][]byte{}
	for i := range from.Objects {
		before[from.Objects[i].ID] = from.Objects[i].Encode()
	}
	var added, edited []string
	for i := range to.Objects {
		o := &to.Objects[i]
		if old, was := before[o.ID]; !was {
			added = append(added, o.ID)
		} else if !bytes.Equal(old, o.Encode()) {
			edited = append(edited, o.ID)
		}
		delete(before, o.ID)
	}
	changes := slices.Concat(listed("adds", added), listed("resets", edited), listed("removes", slices.Sorted(maps.Keys(before))))
	for _, part := range []struct {
		name string
		of   func(l *level.Level) *level.Level
	}{
		{"the doorways", func(l *level.Level) *level.Level { return &level.Level{Doorways: l.Doorways} }},
		{"the terrain", func(l *level.Level) *level.Level { return &level.Level{Terrain: l.Terrain} }},
		{"other settings", func(l *level.Level) *level.Level {
			rest := *l
			rest.Objects, rest.Doorways, rest.Terrain = nil, nil, nil
			return &rest
		}},
	} {
		if !bytes.Equal(part.of(from).Encode(), part.of(to).Encode()) {
			changes = append(changes, "changes "+part.name)
		}
	}
	if len(changes) == 0 {
		return "reorders the objects"
	}
	return strings.Join(changes, "; ")
}

func listed(verb string, ids []string) []string {
	switch more := len(ids) - maxNamedObjects; {
	case len(ids) == 0:
		return nil
	case more > 0:
		return []string{fmt.Sprintf("%s %s and %d more", verb, strings.Join(ids[:maxNamedObjects], ", "), more)}
	default:
		return []string{verb + " " + strings.Join(ids, ", ")}
	}
}
