package bundle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

const modulePath = "github.com/wayfare/wayfare"

// origin is what a binary knows about the source that it was built from.
type origin struct {
	dir     string // where the compiler read it; relative under -trimpath
	release string // module@version, if it was one that can be downloaded
}

func thisBinary() origin {
	_, file, _, _ := runtime.Caller(0)
	o := origin{dir: filepath.Join(filepath.Dir(file), "..", "..")}
	if info, ok := debug.ReadBuildInfo(); ok {
		o.release = releaseOf(info)
	}
	return o
}

func releaseOf(info *debug.BuildInfo) string {
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if module.Path != modulePath {
			continue
		}
		if module.Replace != nil {
			module = module.Replace
		}
		if strings.HasPrefix(module.Version, "v") && !strings.HasSuffix(module.Version, "+dirty") {
			return module.Path + "@" + module.Version
		}
	}
	return ""
}

// find returns the root of the source. It tries where the source was, then the
// module version, then the module that the working directory is in or requires.
func (o origin) find(ctx context.Context) (string, error) {
	if filepath.IsAbs(o.dir) && isSource(o.dir) {
		return o.dir, nil
	}
	if err := requireTools("go"); err != nil {
		return "", fmt.Errorf("building the browser client: %w", err)
	}
	var queries [][]string
	if o.release != "" {
		queries = append(queries, []string{"mod", "download", "-json", o.release})
	}
	queries = append(queries, []string{"list", "-m", "-json", modulePath})
	var failures []error
	for _, query := range queries {
		var module struct{ Dir string }
		output, err := run(ctx, "", nil, "go", query...)
		if err == nil && json.Unmarshal(output, &module) == nil && module.Dir != "" && isSource(module.Dir) {
			return module.Dir, nil
		}
		failures = append(failures, err)
	}
	advice := errors.New("this binary has no browser client embedded, and the source to build one is not found; " +
		"run it in a Wayfare checkout, or use a binary from `make build`")
	return "", errors.Join(advice, errors.Join(failures...))
}

func isSource(root string) bool {
	_, err := os.Stat(filepath.Join(root, clientDir, "build.mjs"))
	return err == nil
}
