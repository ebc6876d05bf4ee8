package assets

import (
	"errors"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

var someRelease = strings.Repeat("9f", 32)

// holding returns a library with one world.
func holding(t *testing.T, world string) Catalog {
	compiled := mustLoad(t, world)
	return Catalog{Library: func(release string) (*level.Level, error) {
		if release != someRelease {
			return nil, errors.New("it is unknown")
		}
		return compiled, nil
	}}
}

func TestARegionNamesARelease(t *testing.T) {
	path := save(t, regionOf(`{"id": "here", "release": "`+someRelease+`"}`))
	region, err := holding(t, leadingTo("a", `"world": "a"`)).LoadRegion(path)
	wantProblems(t, err)
	w := region.Worlds[0]
	wantEqual(t, []string{w.Release, w.Name, w.Level.ID, w.Level.Doorways[0].To.World}, []string{someRelease, "a", "here", "here"})

	_, err = holding(t, leadingTo("a", `"world": "b"`)).LoadRegion(path)
	wantProblems(t, err, `worlds[0].release: the doorway "gate" leads nowhere: there is no world "b"`)
	_, err = holding(t, worldWith(`"name": "w"`)).LoadRegion(save(t, regionOf(`{"id": "a", "release": "`+strings.Repeat("0", 64)+`"}`)))
	wantProblems(t, err, "worlds[0].release: it is unknown; allowed: a hash that `wayfare publish` has printed")
}

func TestWithoutALibraryTheRestOfARegionIsChecked(t *testing.T) {
	check := func(to string) Verdict {
		return Catalog{}.CheckTogether([]string{folder{
			"b.json":      leadingTo("b", to),
			"region.json": regionOf(`{"id": "a", "release": "` + someRelease + `"}, {"id": "b", "file": "b.json"}`),
		}.write(t, "region.json")})[0]
	}
	verdict := check(`"world": "a", "doorway": "any"`)
	wantProblems(t, verdict.Err)
	wantProblems(t, verdict.Doubts, "worlds[0].release: this release and its doorways are not checked")
	wantProblems(t, check(`"world": "a", "instance": 3`).Err, `doorways[0].to.instance: the doorway "gate" leads nowhere: world "a" has no instance 3`)
}
