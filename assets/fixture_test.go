package assets

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/assets/level"
)

// folder holds the text of files by name.
type folder map[string]string

// write saves the files in a new folder, and returns the path of the named one.
func (f folder) write(tb testing.TB, name string) string {
	tb.Helper()
	dir := tb.TempDir()
	for file, text := range f {
		path := filepath.Join(dir, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			tb.Fatal(err)
		}
	}
	return filepath.Join(dir, name)
}

func save(tb testing.TB, text string) string {
	tb.Helper()
	return folder{"file.json": text}.write(tb, "file.json")
}

func read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func worldWith(fields string) string { return `{"format": 1, "id": "w", ` + fields + `}` }

func objectWith(fields string) string {
	return worldWith(`"objects": [{"id": "o", "position": [1, 2, 3], ` + fields + `}]`)
}

func mustLoad(tb testing.TB, text string) *level.Level {
	tb.Helper()
	compiled, err := LoadWorld(save(tb, text))
	if err != nil {
		tb.Fatal(err)
	}
	return compiled
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// wantProblems checks that err lists exactly these problems, in order. Each is
// given as the start of "field: message".
func wantProblems(t *testing.T, err error, want ...string) Problems {
	t.Helper()
	got, ok := errors.AsType[Problems](err)
	if err != nil && !ok {
		t.Fatalf("the error is a %T, not Problems: %v", err, err)
	}
	if len(got) != len(want) {
		t.Fatalf("got %d problems, want %d:\n%v", len(got), len(want), err)
	}
	for i, problem := range got {
		if line := problem.Field + ": " + problem.Message; !strings.HasPrefix(line, want[i]) {
			t.Errorf("problem %d:\n got %s\nwant %s", i, line, want[i])
		}
	}
	return got
}

// refusals maps the text of a file to its problems, one a line; to "" if it has none.
type refusals map[string]string

func (r refusals) check(t *testing.T) {
	t.Helper()
	for text, want := range r {
		t.Run("", func(t *testing.T) {
			t.Log(text)
			_, err := Check(save(t, text))
			wantProblems(t, err, strings.FieldsFunc(want, func(r rune) bool { return r == '\n' })...)
		})
	}
}
