// Package inside reads the files that a world names, and keeps them inside the world's folder.
package inside

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/wayfare/wayfare/internal/bounded"
)

// Folder is a directory that not even a symbolic link leads out of. It holds nothing open.
type Folder string

// Open opens a file of the folder.
func (f Folder) Open(name string) (fs.File, error) {
	return within(f, func(root fs.FS) (fs.File, error) { return root.Open(name) })
}

// Stat describes a file without opening it, which for a pipe would wait for a writer.
func (f Folder) Stat(name string) (fs.FileInfo, error) {
	return within(f, func(root fs.FS) (fs.FileInfo, error) { return fs.Stat(root, name) })
}

func within[T any](f Folder, do func(root fs.FS) (T, error)) (result T, err error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return result, err
	}
	result, err = do(root.FS())
	return result, errors.Join(err, root.Close())
}

// scheme matches how a URL begins, and a path with a drive letter.
var scheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)

// Resolve returns the path in the folder of a name that the file from holds; from is empty
// for the world file. Either slash works everywhere, so that files move between systems.
func Resolve(from, name string) (string, error) {
	const allowed = "; allowed: a relative path that stays inside the world's folder"
	name = strings.ReplaceAll(name, `\`, "/")
	resolved := path.Join(path.Dir(from), name)
	switch {
	case len(scheme.FindString(name)) > len("C:"), strings.HasPrefix(name, "//"):
		return "", errors.New("it is a URL" + allowed)
	case path.IsAbs(name), scheme.MatchString(name):
		return "", errors.New("it is an absolute path" + allowed)
	case !fs.ValidPath(resolved):
		return "", errors.New("it leaves the world's folder" + allowed)
	}
	return resolved, nil
}

// Read returns a file of up to limit bytes. Its error gives the cause without the path.
func Read(folder fs.FS, name string, limit int) ([]byte, error) {
	data, err := read(folder, name, limit)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	// Package os does not export this error.
	if err != nil && err.Error() == "path escapes from parent" {
		err = errors.New("it is a link that is absolute, or leaves the world's folder; allowed: a copy of the file, or a relative link inside the folder")
	}
	return data, err
}

func read(folder fs.FS, name string, limit int) ([]byte, error) {
	info, err := fs.Stat(folder, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file")
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	return bounded.Read(file, limit)
}
