package starter

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

const (
	wayfare   = "github.com/wayfare/wayfare"
	goVersion = "1.26.0" // As in Wayfare's own go.mod.
)

// Module is a new game's Go module.
type Module struct {
	Path string
	// It takes Wayfare from the folder Checkout if that is set, and otherwise requires Version.
	Checkout, Version string
}

var notInPaths = regexp.MustCompile(`[^a-z0-9]+`)

// PathFor returns a module path for a folder of any name. Its dot keeps it apart from the standard library.
func PathFor(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	path := "example.com/" + strings.Trim(notInPaths.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-"), "-")
	if module.CheckPath(path) != nil || strings.HasSuffix(path, "/vendor") {
		return "example.com/game"
	}
	return path
}

// addTo adds go.mod. A checkout's go.sum comes too, so that `go mod tidy` has nothing to look up.
func (m Module) addTo(files Files) error {
	if err := module.CheckImportPath(m.Path); err != nil {
		return fmt.Errorf("%w; allowed: a module path like example.com/pitch", err)
	}
	head := fmt.Sprintf("module %s\n\ngo %s\n\nrequire %s ", m.Path, goVersion, wayfare)
	if m.Checkout == "" {
		if m.Version == "" {
			return errors.New("this binary has no version, and the checkout that it was built from is not there; give --from a Wayfare checkout or a version")
		}
		files["go.mod"] = head + m.Version + "\n"
		return module.Check(wayfare, m.Version)
	}
	checkout, err := filepath.Abs(m.Checkout)
	if err != nil {
		return err
	}
	declared, _ := os.ReadFile(filepath.Join(checkout, "go.mod"))
	sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
	if err != nil || modfile.ModulePath(declared) != wayfare {
		return fmt.Errorf("%s is not a checkout of %s", checkout, wayfare)
	}
	files["go.mod"] = head + fmt.Sprintf("v0.0.0\n\nreplace %s => %s\n", wayfare, modfile.AutoQuote(checkout))
	files["go.sum"] = string(sums)
	return nil
}
