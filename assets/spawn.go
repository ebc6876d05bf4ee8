package assets

import (
	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// CompileObject compiles the JSON of one object, as a world file would have it, for
// spawning in a room of a level. It can use the level's generators, but names no file and no other object.
func CompileObject(in *level.Level, data []byte) (*level.Object, error) {
	var l loader
	root, ok := schema.Parse("object", data, &l.report)
	if !ok {
		return nil, l.report.Err()
	}
	f := schema.Decode[objectFile](root)
	if !f.Exists() {
		return nil, l.report.Err()
	}
	for _, field := range []string{"parent", "joint", "template", "scope"} {
		if f.Enables(field) {
			f.At(field).Reportf("is not for a lone object; allowed: only in a world file")
		}
	}
	f.frame = f.ownFrame()
	return finish(&l, new(f.compile(&workshop{level: in})))
}
