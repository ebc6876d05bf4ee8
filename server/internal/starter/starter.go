// Package starter writes the first files of a new game.
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/client/api"
)

// Every name ends in .txt, so that Go's tools and git take none of them for their own.
//
//go:embed all:files
var templates embed.FS

// placeholder is the module's path in the templates.
const placeholder = "example.com/starter"

// Files is a starter: the content of its files, by their slash-separated paths.
type Files map[string]string

// Lua returns a game that needs only the binary.
func Lua() (Files, error) {
	files, err := read("files/lua")
	if err != nil {
		return nil, err
	}
	return files, errors.Join(files.addWorld(".", `  "script": "pitch.lua",`+"\n"), files.addSchema("scenario.schema.json", "scenario"))
}

// Go returns a game that is a Go module of its own.
func Go(m Module) (Files, error) {
	files, err := read("files/go")
	if err != nil {
		return nil, err
	}
	for name, content := range files {
		files[name] = strings.ReplaceAll(content, placeholder, m.Path)
	}
	files["client/wayfare.d.ts"] = api.Declarations
	return files, errors.Join(files.addWorld("worlds", ""), m.addTo(files))
}

func read(root string) (Files, error) {
	files := Files{}
	return files, fs.WalkDir(templates, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := templates.ReadFile(name)
		files[strings.TrimSuffix(strings.TrimPrefix(name, root+"/"), ".txt")] = string(content)
		return err
	})
}

// addWorld adds the world that both starters have, with some more lines before its spawn.
func (f Files) addWorld(dir, lines string) error {
	world, err := templates.ReadFile("files/pitch.json.txt")
	f[path.Join(dir, "pitch.json")] = strings.Replace(string(world), `  "spawn"`, lines+`  "spawn"`, 1)
	return errors.Join(err, f.addSchema(path.Join(dir, "world.schema.json"), "world"))
}

func (f Files) addSchema(name, kind string) error {
	schema, err := assets.JSONSchema(kind)
	f[name] = string(schema)
	return err
}

// Save writes the files into a folder, which must be new or empty.
func (f Files) Save(dir string) error {
	switch entries, err := os.ReadDir(dir); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case len(entries) > 0:
		return fmt.Errorf("%s is not empty, as it has %s; allowed: a new or empty folder", dir, entries[0].Name())
	}
	for name, content := range f {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}
