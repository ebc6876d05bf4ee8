package assets

import (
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

func TestUnknownBuiltinListsTheKnown(t *testing.T) {
	if _, err := Builtin("moon"); err == nil || !strings.Contains(err.Error(), `"moon"; allowed: alder-court`) {
		t.Errorf("got %v", err)
	}
}
