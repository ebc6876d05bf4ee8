package assets

import (
	"strings"
	"testing"
)

// archWith has a doorway at the origin that is entered towards -X, and a floor up to there.
func archWith(objects, fields string) string {
	return worldWith(fields + `"doorways": [{"id": "arch", "yaw": 1.5708, "walkThrough": true}],
		"objects": [{"id": "porch", "box": [10, 1, 10], "position": [5, -0.5, 0]}` + objects + `]`)
}

func TestAWalkThroughDoorwayNeedsClearFloorBeyondIt(t *testing.T) {
	const (
		floor = `, {"id": "floor", "box": [10, 1, 10], "position": [-5.02, -0.5, 0]}`
		wall  = `, {"id": "wall", "box": [1, 4, 10], "position": [-2, 2, 0]}`
		wagon = `, {"id": "wagon", "box": [2, 0.3, 5], "position": [5, 0.6, 0], "vehicle": {}}`
		has   = `doorways[0].walkThrough: the doorway "arch" has `
	)
	cliff := `"terrain": {"size": [4, 4], "cell": 1, "heights": [` + strings.Repeat("9, 9, 0, 0, 0,", 5) + `]},`
	refusals{
		archWith(floor, ""): "",
		archWith(floor+`, {"id": "gate", "box": [0.1, 3, 4], "position": [-0.3, 1.5, 0], "door": {"to": [-0.3, 5, 0]}}`, ""): "",
		archWith(floor+wall, ""):                "",
		archWith("", `"terrain": {},`):          "",
		archWith("", `"water": {"level": -1},`): "",
		archWith(`, {"id": "ramp", "box": [8, 0.2, 8], "position": [0, -0.1, 0], "rotation": [0, 0, -0.4]}`, ""): "",
		archWith(floor+`, {"id": "post", "box": [1, 4, 0.5], "position": [0, 2, 2.05]}`, ""):                     "",
		archWith(floor+`, {"id": "lintel", "box": [1, 1, 5], "position": [0, 3.5, 0]}`, ""):                      "",
		archWith(floor+`, {"id": "crate", "box": [1, 1, 1], "position": [-0.6, 0.5, 0], "mass": 5}`, ""):         "",
		archWith(floor+wall+strings.Replace(wagon, "[2,", "[4.5,", 1), ""):                                       "",
		strings.Replace(archWith("", ""), "true", "false", 1):                                                    "",

		archWith("", ""):                                    has + "no floor",
		archWith("", `"water": {"level": -9},`):             has + "no floor",
		archWith("", cliff):                                 has + "the terrain in the way",
		archWith("", strings.ReplaceAll(cliff, "9", "900")): has + "the terrain in the way",
		archWith(floor+wall+wagon, ""):                      has + `"wall" in the way, 1.4 m beyond it; allowed: clear floor across its width and 2.6 m beyond it, for the nose of "wagon"`,
		archWith(floor+`, {"id": "pole", "box": [0.05, 3, 0.05], "position": [-0.6, 1.5, 1.1]}`, ""): has + `"pole" in the way`,
		archWith(floor+`, {"id": "beam", "box": [0.2, 0.2, 9], "position": [-0.6, 1.5, 0]}`, ""):     has + `"beam" in the way`,
		archWith(floor+`, {"id": "rock", "box": [9, 9, 9], "position": [-4, 0, 0]}`, ""):             has + `"rock" in the way`,
		archWith(`, {"id": "plank", "box": [10, 1, 1], "position": [-5, -0.5, 0]}`, ""):              has + "no floor",
		`{"format": 1, "worlds": [` + archWith("", "") + `]}`:                                        "worlds[0]." + has + "no floor",
	}.check(t)
}

func TestOnlyCheckRefusesABlockedDoorway(t *testing.T) {
	region := folder{"w.json": archWith("", ""), "r.json": `{"format": 1, "region": "r", "worlds": [{"id": "w", "file": "w.json"}]}`}.write(t, "r.json")
	_, err := Check(region)
	wantProblems(t, err, `doorways[0].walkThrough: the doorway "arch" has no floor`)
	_, err = LoadRegion(region)
	wantProblems(t, err)
}

func TestWorldsCheckedTogetherAreLinked(t *testing.T) {
	from := save(t, worldWith(`"doorways": [{"id": "gate", "to": {"world": "far", "doorway": "door"}}]`))
	alone := Catalog{}.CheckTogether([]string{from})[0]
	wantProblems(t, alone.Err)
	wantProblems(t, alone.Doubts, `doorways[0].to.world: the doorway "gate" leads nowhere unless the world "far"`)

	together := Catalog{}.CheckTogether([]string{from, save(t, `{"format": 1, "id": "far"}`)})[0]
	wantProblems(t, together.Err, `doorways[0].to.doorway: the doorway "gate" leads nowhere: world "far" has no doorway "door"`)
	wantEqual(t, len(together.Doubts), 0)
}
