package bundle

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// goEnvironment keeps flags that were meant for another build out of this one.
var goEnvironment = []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOFLAGS=-mod=readonly"}

// program is the main package that becomes the wasm.
type program struct {
	module, main string
	environment  []string
	source       files
}

func (p program) runGo(ctx context.Context, args ...string) ([]byte, error) {
	return run(ctx, p.module, p.environment, "go", args...)
}

// sourceFormat has `go list` print a package's path, folder and files, with tabs between.
const sourceFormat = `{{if not .Standard}}{{.ImportPath}}	{{.Dir}}` +
	`{{range .GoFiles}}	{{.}}{{end}}{{range .SFiles}}	{{.}}{{end}}{{range .EmbedFiles}}	{{.}}{{end}}{{end}}`

// listSource asks Go what the program is compiled from, wherever replacements and workspaces put that.
func (p program) listSource(ctx context.Context) (files, error) {
	listing, err := p.runGo(ctx, "list", "-deps", "-buildvcs=false", "-f", sourceFormat, p.main)
	if err != nil {
		return nil, err
	}
	source := files{}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for _, name := range fields[min(2, len(fields)):] {
			if source[path.Join(fields[0], name)], err = os.ReadFile(filepath.Join(fields[1], name)); err != nil {
				return nil, err
			}
		}
	}
	source["go.mod"], err = os.ReadFile(filepath.Join(p.module, "go.mod"))
	return source, err
}
