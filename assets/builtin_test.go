package assets

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryBuiltinIsInTheDefaultRegion(t *testing.T) {
	ids := Builtins()
	if !slices.Contains(ids, "alder-court") {
		t.Fatalf("the built-in worlds are %v", ids)
	}
	want := &Region{ID: "local"}
	for _, id := range ids {
		compiled, err := Builtin(id)
		wantProblems(t, err)
		wantEqual(t, compiled.ID, id)
		want.Worlds = append(want.Worlds, RegionWorld{ID: id, Name: compiled.Name, Level: compiled, Instances: 2, PlayerCap: 64})
	}
	region, err := DefaultRegion()
	wantProblems(t, err)
	wantEqual(t, region, want)
}

func TestBuiltinsAreOrdinaryWorldFiles(t *testing.T) {
	for _, id := range Builtins() {
		want, err := Builtin(id)
		wantProblems(t, err)
		got := mustLoad(t, strings.ReplaceAll(read(t, "worlds/"+id+".json"), `"`+id+`"`, `"mine"`))
		// A claim starts with its world's id, and a region keeps that when it renames a world.
		for i := range got.Objects {
			claim := &got.Objects[i].Grants.Claim
			*claim = strings.Replace(*claim, "mine/", id+"/", 1)
		}
		if !bytes.Equal(got.Encode(), want.Renamed("mine").Encode()) {
			t.Errorf("an author's copy of %s differs from it", id)
		}
	}
}

// Code that knew a built-in world by name could give it what an author's cannot have.
func TestNoCodeNamesABuiltin(t *testing.T) {
	var names []string
	for _, id := range Builtins() {
		world, err := Builtin(id)
		wantProblems(t, err)
		names = append(names, regexp.QuoteMeta(id), regexp.QuoteMeta(world.Name))
	}
	named, scanned := regexp.MustCompile(`(?m)^\s*([^/*\s].*)?(`+strings.Join(names, "|")+`).*`), 0
	for _, dir := range []string{"assets", "cmd", "ecs", "internal", "journal", "netcode", "physics", "server"} {
		wantProblems(t, filepath.WalkDir("../"+dir, func(path string, entry fs.DirEntry, err error) error {
			switch ext := filepath.Ext(path); {
			case err != nil:
				return err
			case entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == "test"):
				return fs.SkipDir
			case ext == ".ts" || ext == ".go" && !strings.HasSuffix(path, "_test.go"):
				scanned++
				text := read(t, path)
				if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) && named.MatchString(text) {
					t.Errorf("%s: %s", path, named.FindString(text))
				}
			}
			return nil
		}))
	}
	if scanned < 300 {
		t.Errorf("only %d files were read", scanned)
	}
}

func TestUnknownBuiltinListsTheKnown(t *testing.T) {
	if _, err := Builtin("moon"); err == nil || !strings.Contains(err.Error(), `"moon"; allowed: alder-court`) {
		t.Errorf("got %v", err)
	}
}
