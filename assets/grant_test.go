package assets

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func TestAStoryCompiles(t *testing.T) {
	world := mustLoad(t, worldWith(`"requires": {"keepsake": "Seal"}, "menuTravel": false, "objects": [
		{"id": "bell", "box": [1, 1, 1], "position": [0, 0, 0], "use": "Ring", "requires": {"item": "rope", "refusal": "is tied"},
		 "grants": {"flag": "rung", "keepsake": "Ringer", "resources": {"tin": 2, "oil": 1}, "text": "Dong."}},
		{"id": "gate", "box": [1, 1, 1], "position": [1, 2, 3], "door": {"hinge": [0, 0, 3], "to": [1, 4, 3]}}],
		"doorways": [{"requires": {"flag": "rung"}}]`))
	bell := world.Objects[0]
	wantEqual(t, bell.Requires, level.Condition{Item: "rope", Refusal: "is tied"})
	wantEqual(t, bell.Grants, level.Grant{
		Flag: "rung", Keepsake: "Ringer", Resources: []level.Resource{{Name: "oil", Count: 1}, {Name: "tin", Count: 2}}, Claim: "w/bell", Text: "Dong.",
	})
	wantEqual(t, *world.Objects[1].Door, level.Door{Hinge: xyz(0, 0, 3), Turn: 1.5708, Slide: xyz(0, 2, 0), Seconds: 1})
	wantEqual(t, []level.Condition{world.Requires, world.Doorways[0].Requires}, []level.Condition{{Keepsake: "Seal"}, {Flag: "rung"}})
	wantEqual(t, []bool{world.NoMenuTravel, mustLoad(t, objectWith(`"item": {}`)).NoMenuTravel}, []bool{true, false})
}

func TestStoryRefusals(t *testing.T) {
	const box, bell = `"box": [1, 1, 1], `, `"box": [1, 1, 1], "use": "Ring", `
	var bells strings.Builder
	for i := range maxStoryObjects + 1 {
		fmt.Fprintf(&bells, `{"id": "b%d", %s "position": [0, 0, 0]},`, i, bell)
	}
	refusals{
		objectWith(box + `"door": {}`):                                 "objects[0].door: does not move",
		objectWith(box + `"door": {"to": [0, 0, 0], "turn": 1}`):       "objects[0].door.turn: there is nothing to turn about",
		objectWith(box + `"door": {"to": [101, 2, 3]}`):                "objects[0].door: moves at 100 m/s",
		objectWith(box + `"door": {"to": [0, 0, 0]}, "mass": 1`):       "objects[0].door: conflicts with mass",
		objectWith(box + `"use": ""`):                                  "objects[0].use: is empty",
		objectWith(box + `"grants": {"flag": "a"}`):                    "objects[0].grants: this object cannot be used, opened or taken",
		objectWith(`"item": {}, "requires": {"item": "a"}`):            "objects[0].requires: this object cannot be used or opened",
		objectWith(bell + `"item": {}`):                                "objects[0].use: conflicts with item",
		objectWith(bell + `"requires": {"refusal": "no"}`):             "objects[0].requires: asks for nothing",
		objectWith(bell + `"requires": {"flag": "lit"}`):               `objects[0].requires.flag: nothing in this world grants "lit"`,
		objectWith(bell + `"grants": {"resources": {"oil": 0}}`):       "objects[0].grants.resources.oil: 0 is out of range",
		objectWith(bell + `"grants": {"resources": {"a\nb": 1}}`):      `objects[0].grants.resources: "a\nb" is not a proper name`,
		worldWith(`"doorways": [{"requires": {"flag": "lit"}}]`):       "doorways[0].requires.flag: nothing in this world grants",
		worldWith(`"requires": {"keepsake": "Seal", "item": "brick"}`): "requires.item: unknown field",
		worldWith(`"objects": [` + bells.String() + `]`):               "objects[1000]: is one too many",
	}.check(t)
}

func TestBuiltinsLeadToEachOtherOnlyIfBothAreHosted(t *testing.T) {
	const court, house = `{"id": "a", "builtin": "alder-court"}`, `{"id": "b", "builtin": "lantern-house"}`
	for worlds, want := range map[string][]string{court: {"a to a"}, court + "," + house: {"a to a", "a to b", "b to a"}} {
		region, err := LoadRegion(save(t, regionOf(worlds)))
		wantProblems(t, err)
		var routes []string
		for _, world := range region.Worlds {
			for _, doorway := range world.Level.Doorways {
				routes = append(routes, world.ID+" to "+doorway.To.World)
			}
		}
		wantEqual(t, routes, want)
	}
}
