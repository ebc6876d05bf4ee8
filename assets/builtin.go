package assets

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// Each file is named for the id of its world.
//
//go:embed worlds/*.json
var builtinFiles embed.FS

// Builtins returns the ids of the built-in worlds, in alphabetical order.
func Builtins() []string {
	entries, _ := builtinFiles.ReadDir("worlds") // embedded, so it is there
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = strings.TrimSuffix(entry.Name(), ".json")
	}
	return ids
}

// BuiltinFile returns the text of a built-in world, or nil if there is no such world.
func BuiltinFile(id string) []byte {
	text, _ := builtinFiles.ReadFile("worlds/" + id + ".json")
	return text
}

// Builtin compiles a built-in world.
func Builtin(id string) (*level.Level, error) {
	var l loader
	compiled := l.linkAlone(l.builtin(id))
	if compiled == nil && l.report.Err() == nil {
		return nil, fmt.Errorf("there is no built-in world %s%s", schema.Quote(id), schema.Alternatives(id, Builtins()))
	}
	return finish(&l, compiled)
}

// builtin returns nil if there is no such world.
func (l *loader) builtin(id string) *world {
	if compile, ok := l.own[id]; ok {
		return compile()
	}
	name := "builtin:" + id
	return l.once(name, nil, func() (schema.Node, bool) {
		data := BuiltinFile(id)
		if data == nil {
			return schema.Node{}, false
		}
		return schema.Parse(name, data, &l.report)
	})
}

// builtinAt returns the world that a region's field names, or nil.
func (l *loader) builtinAt(field schema.Node, id string) *world {
	known := slices.AppendSeq(Builtins(), maps.Keys(l.own))
	if !slices.Contains(known, id) {
		slices.Sort(known)
		field.Reportf("%s is unknown%s", schema.Quote(id), schema.Alternatives(id, slices.Compact(known)))
		return nil
	}
	return l.builtin(id)
}

// among returns a built-in world as a region has it, under an id. Its author cannot edit it,
// so its doorways follow the other built-in worlds to their ids there, or are left out with them.
func (w *world) among(id string, entries []regionWorldFile) *world {
	fitted := *w.level
	fitted.ID, fitted.Doorways = id, nil
	result := &world{level: &fitted, id: w.id}
	for i, doorway := range w.level.Doorways {
		if doorway.To.World == w.level.ID {
			doorway.To.World = id
		} else if at := slices.IndexFunc(entries, func(e regionWorldFile) bool { return string(e.Builtin) == doorway.To.World }); at >= 0 {
			doorway.To.World = string(entries[at].ID)
		} else {
			continue
		}
		fitted.Doorways, result.routes = append(fitted.Doorways, doorway), append(result.routes, w.routes[i])
	}
	return result
}
