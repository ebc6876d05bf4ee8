package assets

import (
	"io/fs"
	"path/filepath"

	"github.com/wayfare/wayfare/assets/internal/inside"
	"github.com/wayfare/wayfare/assets/level"
)

// workshop is what the objects of one world are compiled with.
type workshop struct {
	folder fs.FS        // where the files that the world names are; nil if it has none
	level  *level.Level // as far as it has been compiled
	models *modelShelf

	generatedParts int
}

func (s *workshop) shelf() *modelShelf {
	if s.models == nil {
		s.models = newModelShelf(s.folder)
	}
	return s.models
}

func folderOf(file string) fs.FS { return inside.Folder(filepath.Dir(file)) }
