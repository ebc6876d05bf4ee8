package game

import (
	"io/fs"
	"slices"

	"github.com/wayfare/wayfare/assets"
)

// World is a world that the binary carries. Its fields are those of a world file, as
// docs/worlds.md lists them, and are checked in the same way once a command needs it.
// Its methods return a changed copy.
type World struct{ source assets.Source }

// Fields is an object of a world file. Its values are anything that encoding/json can write.
type Fields = map[string]any

// File returns the world in a file, which is usually embedded. Its script and models lie beside it.
func File(files fs.FS, name string) World { return World{assets.Source{Files: files, File: name}} }

// Builtin returns one of Wayfare's worlds. It loses its doorways to those that the game does not list.
func Builtin(id string) World { return World{assets.Source{Builtin: id}} }

// NewWorld returns a world that has nothing in it yet.
func NewWorld(id string) World { return World{assets.Source{ID: id}} }

// Set gives a field a value, like Set("water", Fields{"level": -2}).
func (w World) Set(field string, value any) World {
	return w.Edit(func(world Fields) { world[field] = value })
}

// Add appends to a list, like "objects" or "doorways".
func (w World) Add(list string, items ...Fields) World {
	return w.Edit(func(world Fields) {
		all, _ := world[list].([]any)
		for _, item := range items {
			all = append(all, item)
		}
		world[list] = all
	})
}

// Edit makes any other change. It is given a fresh copy of the file as encoding/json
// decodes it, with numbers as json.Number, and may be called more than once.
func (w World) Edit(edit func(world Fields)) World {
	w.source.Edits = append(slices.Clip(w.source.Edits), edit)
	return w
}
