package assets

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// workshop is what the objects of one world are compiled with.
type workshop struct {
	folder fs.FS        // where the files that the world names are; nil if it has none
	level  *level.Level // as far as it has been compiled
}

// resolve returns the name in the folder of a file that a field names. Either
// slash works everywhere, so that worlds move between systems.
func (s *workshop) resolve(field schema.Node, name fileName) (string, bool) {
	clean := path.Clean(strings.ReplaceAll(string(name), `\`, "/"))
	switch {
	case name == "": // absent, or refused already
	case s.folder == nil:
		field.Reportf("%s cannot be read, as this is not from a file; allowed: only in a world file", schema.Quote(string(name)))
	case !fs.ValidPath(clean) || strings.Contains(clean, ":/"):
		field.Reportf("%s leaves the world's folder; allowed: a relative path to a file in that folder or below it", schema.Quote(string(name)))
	default:
		return clean, true
	}
	return "", false
}

// read returns the content of a file that a field names, and its name in the folder.
func (s *workshop) read(field schema.Node, name fileName) (data []byte, clean string, ok bool) {
	if clean, ok = s.resolve(field, name); !ok {
		return nil, "", false
	}
	data, err := readWithin(s.folder, clean)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		field.Reportf("cannot read %s: %v; allowed: a file in the world's folder or below it", schema.Quote(clean), err)
	}
	return data, clean, err == nil
}

func readWithin(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, schema.MaxFileSize+1))
	if len(data) > schema.MaxFileSize {
		err = fmt.Errorf("it is over %d MiB", schema.MaxFileSize>>20)
	}
	return data, errors.Join(err, file.Close())
}

// confined is a folder on disk that no path and no symbolic link leads out of.
type confined string

func folderOf(file string) fs.FS { return confined(filepath.Dir(file)) }

func (dir confined) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(dir))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	// Opening a named pipe would wait for its writer.
	if info, err := fs.Stat(root.FS(), name); err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("it is not a regular file")}
	}
	return root.FS().Open(name)
}
