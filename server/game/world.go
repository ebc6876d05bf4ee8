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

// File returns the world in a file, which is usually embedded. Its script and models lie beside it.
func File(files fs.FS, name string) World { return World{assets.Source{Files: files, File: name}} }

// Builtin returns one of Wayfare's worlds. It loses its doorways to those that the game does not list.
func Builtin(id string) World { return World{assets.Source{Builtin: id}} }

// NewWorld returns a world that has nothing in it yet.
func NewWorld(id string) World { return World{assets.Source{ID: id}} }

// Set gives a field a value, like Set("water", Fields{"level": -2}).
func (w World) Set(field string, value any) World {
	value = plain(value) // The caller may go on to change theirs.
	return w.edit(func(world Fields) { world[field] = plain(value) })
}

// Add appends to a list, like "objects" or "doorways".
func (w World) Add(list string, items ...Fields) World {
	added := make([]any, len(items))
	for i, item := range items {
		added[i] = plain(item)
	}
	return w.edit(func(world Fields) {
		all, _ := world[list].([]any)
		for _, item := range added {
			all = append(all, plain(item))
		}
		world[list] = all
	})
}

// Edit makes any other change. It is given a copy of the world so far, in which every object is
// Fields, every list []any, and a number from a file json.Number. It may be called more than once.
func (w World) Edit(edit func(world Fields)) World {
	return w.edit(func(world Fields) {
		edit(world)
		for name, value := range world {
			world[name] = plain(value)
		}
	})
}

func (w World) edit(edit func(world Fields)) World {
	w.source.Edits = append(slices.Clip(w.source.Edits), edit)
	return w
}
