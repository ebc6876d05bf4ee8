package bundle

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/assets/client/api"
)

// What a game's module may have.
const (
	gameWasm         = "wasm"
	gameClient       = "client"
	gameEntry        = "client/main.ts"
	gameDeclarations = "client/wayfare.d.ts"
)

// npmRecords change whenever a game's installed packages do.
var npmRecords = []string{"package-lock.json", "pnpm-lock.yaml", "yarn.lock", "node_modules/.package-lock.json"}

// game is the root of an author's module, or "" if the binary is Wayfare's own.
type game string

// mainModule returns the path of the binary's module. It is "" after `go run main.go`.
func mainModule() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Path
	}
	return ""
}

// mainFile returns where the compiler read main.main, if that is among the callers.
func mainFile() string {
	callers := make([]uintptr, 128)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for {
		if frame, more := frames.Next(); frame.Function == "main.main" {
			return frame.File
		} else if !more {
			return ""
		}
	}
}

// findGame looks for a module above its main file, and then above the working directory.
func findGame(mainFile, module string) (game, error) {
	if module == modulePath {
		return "", nil
	}
	starts := []string{"."}
	if filepath.IsAbs(mainFile) {
		starts = []string{filepath.Dir(mainFile), "."}
	}
	for _, start := range starts {
		switch root, found := moduleAbove(start); {
		case module == "" && found == modulePath:
			return "", nil
		case found != "" && (module == "" || found == module):
			return game(root), nil
		}
	}
	if module == "" {
		return "", nil
	}
	return "", fmt.Errorf("this binary has no browser client embedded, and the source of %s is not found to build one; "+
		"run it in that module's folder, or embed what its `bundle` command writes", module)
}

var moduleLine = regexp.MustCompile(`(?m)^\s*module\s+\(?\s*"?([^\s"]+)`)

// moduleAbove returns the root and the path of the module that holds dir, or two empty strings.
func moduleAbove(dir string) (root, module string) {
	root, err := filepath.Abs(dir)
	for last := ""; err == nil && root != last; last, root = root, filepath.Dir(root) {
		text, _ := os.ReadFile(filepath.Join(root, "go.mod")) // most folders have none
		if match := moduleLine.FindSubmatch(text); match != nil {
			return root, string(match[1])
		}
	}
	return "", ""
}

func (g game) path(name string) string { return filepath.Join(string(g), filepath.FromSlash(name)) }

func (g game) has(name string) bool {
	_, err := os.Stat(g.path(name))
	return g != "" && err == nil
}

func (g game) program(ctx context.Context) (p program, err error) {
	if err := requireTools("go"); err != nil {
		return p, err
	}
	p = program{module: string(g), main: "./" + gameWasm, environment: goEnvironment}
	p.source, err = p.listSource(ctx)
	return p, err
}

// clientFiles reads the game's client folder, and the records of its npm packages.
func (g game) clientFiles() (files, error) {
	if !g.has(gameEntry) {
		return nil, nil
	}
	own, err := readFiles(os.DirFS(string(g)), func(name string, _ bool) bool {
		top, _, _ := strings.Cut(name, "/")
		return top == gameClient && name != gameDeclarations && !slices.Contains([]string{"node_modules", "tsconfig.json"}, path.Base(name))
	})
	for _, record := range npmRecords {
		for _, name := range []string{record, path.Join(gameClient, record)} {
			if content, err := os.ReadFile(g.path(name)); err == nil {
				own[name] = content
			}
		}
	}
	return own, err
}

// declare keeps the game's copy of the API's types current. Only an editor needs it, so a read-only game still builds.
func (g game) declare(notices io.Writer) {
	if !g.has(gameEntry) {
		return
	}
	if old, _ := os.ReadFile(g.path(gameDeclarations)); string(old) == api.Declarations {
		return
	}
	if err := os.WriteFile(g.path(gameDeclarations), []byte(api.Declarations), 0o644); err != nil {
		fmt.Fprintf(notices, "The client's types could not be written for your editor: %v.\n", err)
	}
}
