package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNewLuaGameChecksAndScores(t *testing.T) {
	dir := t.TempDir()
	for _, args := range [][]string{{"new", dir, "--lua"}, {"check", filepath.Join(dir, "pitch.json")}, {"sim", filepath.Join(dir, "kick.json")}} {
		if r := run(t, args...); r.status != 0 {
			t.Fatalf("%v: %+v", args, r)
		}
	}
}

func TestNewGoGameNamesItsWayfare(t *testing.T) {
	const wayfare = "github.com/wayfare/wayfare"
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	own, err := os.ReadFile("../../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	goLine := strings.Split(string(own), "\n")[2]
	for flags, want := range map[string][]string{
		"":                               {"module example.com/my-game\n", goLine, "replace " + wayfare + " => ", checkout},
		"--from ../../..":                {checkout},
		"--from v1.2.3 --module a.org/b": {"module a.org/b\n", "require " + wayfare + " v1.2.3\n"},
	} {
		dir := filepath.Join(t.TempDir(), "games", "My Game!")
		r := run(t, append([]string{"new", dir}, strings.Fields(flags)...)...)
		written, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		for _, text := range want {
			if r.status != 0 || !strings.Contains(string(written), text) {
				t.Errorf("%q: want %q in\n%s\n%+v", flags, text, written, r)
			}
		}
	}
}

func TestNewRefusesAndWritesNothing(t *testing.T) {
	notes := write(t, "notes.txt", "mine")
	home := filepath.Dir(notes)
	fresh := filepath.Join(home, "game")
	for want, args := range map[string][]string{
		"is not empty, as it has notes.txt": {home},
		"not a directory":                   {notes},
		"is not a checkout":                 {fresh, "--from", home},
		"allowed: a module path":            {fresh, "--module", "my game"},
		"can't be used together":            {fresh, "--lua", "--from", "v1.0.0"},
	} {
		r := run(t, append([]string{"new"}, args...)...)
		if entries, _ := os.ReadDir(home); r.status == 0 || !strings.Contains(r.stderr, want) || len(entries) != 1 {
			t.Errorf("%v: want %q, got %+v and %v", args, want, r, entries)
		}
	}
}

func TestSchemaPrintsEachKind(t *testing.T) {
	for _, kind := range []string{"world", "scenario", "region"} {
		var schema struct{ Title string }
		if err := json.Unmarshal([]byte(run(t, "schema", kind).stdout), &schema); err != nil || schema.Title != "A Wayfare "+kind {
			t.Errorf("%s: got %+v, %v", kind, schema, err)
		}
	}
	if r := run(t, "schema", "level"); r.status != 2 || !strings.Contains(r.stderr, "scenario") {
		t.Errorf("got %+v", r)
	}
}
