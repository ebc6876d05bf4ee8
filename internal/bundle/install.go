package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// manifestName lists the files that install wrote: the only ones that it may replace.
const manifestName = ".wayfare-bundle"

// installed lists the bundle's files in dir, and fails if there are others.
func installed(dir string) ([]string, error) {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	manifest, _ := os.ReadFile(filepath.Join(dir, manifestName)) // without one, no file is ours
	ours := strings.Split(string(manifest), "\n")
	var found []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		isOurs := func(file string) bool { return file == name || strings.HasPrefix(file, name+"/") }
		switch {
		case err != nil || name == ".":
			return err
		case isHidden(name) && entry.IsDir():
			return fs.SkipDir
		case isHidden(name):
		case !slices.ContainsFunc(ours, isOurs):
			return fmt.Errorf("it holds %s, which is not part of a bundle; name a new or empty folder", name)
		case !entry.IsDir():
			found = append(found, name)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot write a bundle to %s: %w", dir, err)
	}
	return found, nil
}

// install copies a bundle to dir, in place of an earlier one.
func install(fresh files, dir string) error {
	old, err := installed(dir)
	if err != nil {
		return err
	}
	for _, name := range old {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			_ = os.Remove(filepath.Join(dir, folder)) // fails, as it should, unless empty
		}
	}
	// The manifest goes first, so that an interrupted copy is still known as a bundle.
	manifest := files{manifestName: []byte(strings.Join(fresh.names(), "\n"))}
	if err := manifest.writeTo(dir); err != nil {
		return err
	}
	return fresh.writeTo(dir)
}
