// Package frozen holds the record of what releases have promised, and checks the code against it.
// Each file in testdata has a line for each thing that a user's program or file may rely on.
package frozen

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Check fails unless a record has exactly these lines. With FREEZE=1 in the environment,
// it first adds those that are new. Nothing takes a line out.
func Check(t *testing.T, record string, lines []string) {
	t.Helper()
	path := filepath.Join(Root(t), "internal", "frozen", "testdata", record+".txt")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if gone := missing(recorded, lines); gone != nil {
		t.Errorf("This breaks a release: %s promises what is now gone or changed.\n%s", path, strings.Join(gone, "\n"))
	}
	switch added := missing(lines, recorded); {
	case added == nil:
	case os.Getenv("FREEZE") == "":
		t.Errorf("This is new. If it is meant to be kept for good, run `make freeze`.\n%s", strings.Join(added, "\n"))
	default:
		all := slices.Sorted(slices.Values(append(recorded, added...)))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// missing returns the wanted lines that are not among the others, sorted and once each.
func missing(wanted, others []string) (lacking []string) {
	others = slices.Sorted(slices.Values(others))
	for _, line := range wanted {
		if _, found := slices.BinarySearch(others, line); !found {
			lacking = append(lacking, line)
		}
	}
	slices.Sort(lacking)
	return slices.Compact(lacking)
}

// Root returns the module's folder.
func Root(t *testing.T) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("found no go.mod above the test's folder (error %v)", err)
	return ""
}
