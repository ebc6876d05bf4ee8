package bundle

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const clientDir = "assets/client"

// files holds the content of files by their slash-separated paths.
type files map[string][]byte

// readFiles reads the files, in the folders, that wanted accepts. It leaves out dot files.
func readFiles(fsys fs.FS, wanted func(name string, isDir bool) bool) (files, error) {
	found := files{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case isHidden(name) || !wanted(name, entry.IsDir()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			found[name], err = fs.ReadFile(fsys, name)
		}
		return err
	})
	return found, err
}

func isHidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

func everything(string, bool) bool { return true }

// clientFiles reads the npm package, without its dependencies and tests.
func clientFiles(root string) (files, error) {
	return readFiles(os.DirFS(filepath.Join(root, clientDir)), func(name string, isDir bool) bool {
		top, _, nested := strings.Cut(name, "/")
		return top == "src" || !nested && !isDir
	})
}

// wasmFolders holds all the code that the wasm may import.
var wasmFolders = []string{"assets", "cmd", "ecs", "internal", "netcode", "physics"}

// wasmFiles reads what the wasm may be compiled from. Asking Go would give a
// shorter list, but then a bundle that is already built could not be found without Go.
func wasmFiles(root string) (files, error) {
	return readFiles(os.DirFS(root), func(name string, isDir bool) bool {
		if isDir {
			top, _, _ := strings.Cut(name, "/")
			return slices.Contains(wasmFolders, top) && name != clientDir
		}
		return name == "go.mod" || name == "go.sum" ||
			path.Ext(name) == ".s" || path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go")
	})
}

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

// fingerprint names sets of files, as built by this Go on this kind of machine.
func fingerprint(sets ...files) string {
	return digest(fmt.Sprintln(runtime.Version(), runtime.GOOS, runtime.GOARCH), sets...)
}

func digest(preface string, sets ...files) string {
	sum := sha256.New()
	fmt.Fprint(sum, preface)
	for _, set := range sets {
		for _, name := range set.names() {
			fmt.Fprintf(sum, "%q %x\n", name, sha256.Sum256(set[name]))
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:12])
}

func (f files) writeTo(dir string) error {
	for name, content := range f {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
