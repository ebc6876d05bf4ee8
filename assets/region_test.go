package assets

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func regionOf(worlds string) string {
	return `{"format": 1, "region": "r", "worlds": [` + worlds + `]}`
}

// leadingTo returns a world with the doorway "gate", which has the given route.
func leadingTo(id, route string) string {
	return fmt.Sprintf(`{"format": 1, "id": %q, "doorways": [{"id": "gate", "to": {%s}}]}`, id, route)
}

func TestRegionAsWritten(t *testing.T) {
	region, err := LoadRegion("testdata/west.json")
	wantProblems(t, err)
	wantEqual(t, region, &Region{ID: "west", MaxActiveRooms: 64, Worlds: []RegionWorld{
		{ID: "court", Name: "A small court", Level: mustLoad(t, read(t, "testdata/court.json")), Instances: 4, PlayerCap: 8},
	}})
}

func TestRoutesWithinAWorldFollowItsNewID(t *testing.T) {
	region, err := LoadRegion(folder{
		"maps/a.json": leadingTo("a", `"world": "a", "instance": 3`),
		"region.json": regionOf(`{"id": "copy", "file": "maps\\a.json", "instances": 3}, {"id": "a", "file": "maps/a.json", "instances": 3}`),
	}.write(t, "region.json"))
	wantProblems(t, err)
	for i, id := range []string{"copy", "a"} {
		wantEqual(t, region.Worlds[i].Level.ID, id)
		wantEqual(t, region.Worlds[i].Level.Doorways[0].To, level.Route{World: id, Instance: 3, Doorway: "gate"})
	}
}

func TestRoutesBetweenWorlds(t *testing.T) {
	for route, want := range map[string][]string{
		`"world": "yard", "instance": 2`:    nil,
		`"world": "b"`:                      {`doorways[0].to.world: the doorway "gate" leads nowhere: there is no world "b"; allowed: a, yard`},
		`"world": "yard", "instance": 3`:    {`doorways[0].to.instance: the doorway "gate" leads nowhere: world "yard" has no instance 3; allowed: 1 to 2`},
		`"instance": 2`:                     {`doorways[0].to.instance: the doorway "gate" leads nowhere: world "a" has no instance 2`},
		`"world": "yard", "doorway": "gat"`: {`doorways[0].to.doorway: the doorway "gate" leads nowhere: world "yard" has no doorway "gat" (did you mean "gate"?)`},
	} {
		_, err := LoadRegion(folder{
			"a.json": leadingTo("a", route), "b.json": leadingTo("b", ""),
			"region.json": regionOf(`{"id": "a", "file": "a.json", "instances": 1}, {"id": "yard", "file": "b.json"}`),
		}.write(t, "region.json"))
		for _, problem := range wantProblems(t, err, want...) {
			wantEqual(t, filepath.Base(problem.File), "a.json")
		}
	}
}

func TestRoutesOfALoneWorld(t *testing.T) {
	refusals{
		leadingTo("a", `"world": "b", "instance": 9, "doorway": "any"`): "",
		leadingTo("a", `"doorway": "exit"`):                             `doorways[0].to.doorway: the doorway "gate" leads nowhere: world "a" has no doorway "exit"; allowed: gate`,
		leadingTo("a", `"world": "B", "doorway": "exit"`):               `doorways[0].to.world: "B" is not valid`,
		leadingTo("a", `"instance": 0`):                                 `doorways[0].to.instance: 0 is out of range; allowed: a whole number from 1 to 100000, or "next"`,
		leadingTo("a", `"instance": "2"`):                               `doorways[0].to.instance: "2" is unknown`,
	}.check(t)
}

func TestRegionRefusals(t *testing.T) {
	const alder = `"builtin": "alder-court"`
	refusals{
		regionOf(""):                                "worlds: has 0 values",
		regionOf(`"a.json"`):                        `worlds[0]: "a.json" is the wrong type`,
		regionOf(`{"id": "a"}`):                     "worlds[0]: has no source",
		regionOf(`{"id": "a", "file": "a.json"}`):   "worlds[0].file: cannot read",
		regionOf(`{"id": "a", "builtin": "alder"}`): `worlds[0].builtin: "alder" is unknown (did you mean "alder-court"?)`,
		regionOf(`{"id": "a", "release": "9f2c"}`):  "worlds[0].release: \"9f2c\" is not valid",

		regionOf(`{"id": "a", "file": "file.json"}`):                                                   ": this is a region file; allowed here: a world file",
		regionOf(`{"id": "a", "file": "a.json", ` + alder + `}`):                                       "worlds[0].file: cannot read\nworlds[0].builtin: conflicts with file",
		regionOf(`{"id": "a", ` + alder + `}, {"id": "a", ` + alder + `}`):                             `worlds[1].id: "a" is already used`,
		regionOf(`{"id": "a", "instances": 0, "playerCap": 1025, ` + alder + `}`):                      "worlds[0].instances: 0 is out of range\nworlds[0].playerCap: 1025 is out of range",
		regionOf(`{"id": "a", "instances": 99999, ` + alder + `}, {"id": "b", ` + alder + `}`):         "worlds: has 100001 instances in all",
		`{"format": 1, "region": "West", "maxActiveRooms": 0, "worlds": [{"id": "a", ` + alder + `}]}`: `region: "West" is not valid` + "\nmaxActiveRooms: 0 is out of range",
	}.check(t)
}

func TestAWorldsNodesAndAccess(t *testing.T) {
	const alder = `"builtin": "alder-court"`
	region, err := LoadRegion(save(t, `{"format": 1, "region": "west", "access": "invited", "worlds": [
		{"id": "a", "nodes": ["big-1", "Host.2_7420"], `+alder+`}, {"id": "b", "access": "open", `+alder+`}]}`))
	wantProblems(t, err)
	wantEqual(t, [][]string{region.Worlds[0].Nodes, region.Worlds[1].Nodes}, [][]string{{"big-1", "Host.2_7420"}, nil})
	wantEqual(t, []bool{region.Worlds[0].NoGuests, region.Worlds[1].NoGuests}, []bool{true, false})
	refusals{
		regionOf(`{"id": "a", "nodes": [], ` + alder + `}`):         "worlds[0].nodes: has 0 values",
		regionOf(`{"id": "a", "nodes": ["a b"], ` + alder + `}`):    `worlds[0].nodes[0]: "a b" is not valid`,
		regionOf(`{"id": "a", "nodes": ["x", "x"], ` + alder + `}`): `worlds[0].nodes[1]: "x" is already used`,
		regionOf(`{"id": "a", "access": "shut", ` + alder + `}`):    `worlds[0].access: "shut" is unknown`,
	}.check(t)
}

func TestABrokenWorldIsReportedOnceAndBlamesNoRouteToIt(t *testing.T) {
	_, err := LoadRegion(folder{
		"a.json": leadingTo("a", `"world": "b"`), "b.json": "{", "c.json": worldWith(`"name": 1`),
		"region.json": regionOf(`{"id": "a", "file": "a.json"}, {"id": "b", "file": "b.json"}, {"id": "b2", "file": "b.json"},
			{"id": "c", "file": "c.json"}, {"id": "c2", "file": "c.json"}`),
	}.write(t, "region.json"))
	wantProblems(t, err, ": the file ends early", "name: 1 is the wrong type")
}

func TestLargeRegion(t *testing.T) {
	var worlds strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&worlds, `{"id": "w%d", "builtin": "alder-court", "instances": 10, "playerCap": 256},`, i)
	}
	region, err := LoadRegion(save(t, regionOf(worlds.String())))
	wantProblems(t, err)
	wantEqual(t, region.Worlds[999].Level.ID, "w999")
}

func TestRegionOfWorlds(t *testing.T) {
	a, b := save(t, leadingTo("a", `"world": "b"`)), save(t, leadingTo("b", `"world": "a"`))
	region, err := RegionOfWorlds([]string{b, a})
	wantProblems(t, err)
	wantEqual(t, region, &Region{ID: "local", Worlds: []RegionWorld{
		{ID: "b", Name: "b", Level: mustLoad(t, read(t, b)), Instances: 2, PlayerCap: 64},
		{ID: "a", Name: "a", Level: mustLoad(t, read(t, a)), Instances: 2, PlayerCap: 64},
	}})

	_, err = RegionOfWorlds([]string{a})
	wantProblems(t, err, `doorways[0].to.world: the doorway "gate" leads nowhere: there is no world "b"`)
	_, err = RegionOfWorlds([]string{a, b, a})
	wantProblems(t, err, `: the world id "a" is already used`)
	_, err = RegionOfWorlds([]string{a, "missing.json"})
	wantProblems(t, err, ": cannot read it")
	if _, err := RegionOfWorlds(nil); err == nil {
		t.Error("a region without worlds was accepted")
	}
}
