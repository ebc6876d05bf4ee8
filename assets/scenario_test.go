package assets

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/wayfare/wayfare/assets/level"
)

// stepsOf returns a scenario whose world "w" has a static "floor" and a dynamic "cart".
func stepsOf(steps string) string {
	return `{"format": 1, "travelers": [{"name": "zoe", "position": [0, 0, 0], "yaw": 0}, {"name": "Abe"}], "worlds": [` +
		worldWith(`"objects": [{"id": "floor", "box": [9, 1, 9], "position": [0, 0, 0]}, `+
			`{"id": "cart", "box": [2, 0.3, 2], "position": [0, 1, 0], "vehicle": {}}]`) + "],\n" + `"steps": [` + steps + `]}`
}

func TestScenarioAsWritten(t *testing.T) {
	scenario, err := LoadScenario("testdata/drive.json")
	wantProblems(t, err)
	wantEqual(t, scenario, &Scenario{
		Worlds:      []*level.Level{mustLoad(t, read(t, "testdata/court.json"))},
		CommitDelay: 0.4,
		Travelers:   []Traveler{{Name: "driver", Position: new(xyz(1.5, 0, 0))}, {Name: "rider", Position: new(xyz(-1.5, 0, 0))}},
		Steps: []Step{
			{Ticks: 60},
			{Ticks: 30, Press: []Press{{Traveler: "driver", Button: "interact"}}},
			{Ticks: 30, Press: []Press{{Traveler: "rider", Button: "interact"}}},
			{Ticks: 600, Hold: []Hold{{Traveler: "driver", Forward: 1}}},
		},
	})
}

func TestInputsFollowTheTravelersOrderAndTellZeroFromAbsent(t *testing.T) {
	scenario, err := LoadScenario(save(t, stepsOf(
		`{"press": {"Abe": "jump", "zoe": "interact"}, "hold": {"Abe": {"right": -1}, "zoe": {"yaw": 0}}}`)))
	wantProblems(t, err)
	zero := new(float32(0))
	wantEqual(t, scenario.Travelers, []Traveler{{Name: "zoe", Position: new(xyz(0, 0, 0)), Yaw: zero}, {Name: "Abe"}})
	wantEqual(t, scenario.Steps, []Step{{
		Ticks: 1,
		Press: []Press{{Traveler: "zoe", Button: "interact"}, {Traveler: "Abe", Button: "jump"}},
		Hold:  []Hold{{Traveler: "zoe", Yaw: zero}, {Traveler: "Abe", Right: -1}},
	}})
}

func TestExpectations(t *testing.T) {
	path := save(t, stepsOf(`{"expect": {"travelers": {
		"Abe": {"seat": null, "support": null, "items": []},
		"zoe": {"room": "w:2", "seat": "cart/1", "support": "cart", "items": ["key"], "position": [1, 2, 3]}},
		"objects": {
		"cart@w:1": {"room": "w:2", "position": [4, 5, 6], "within": 2},
		"cart": {}}}}, {"expect": {"travelers": {"zoe": {}}}}`))
	scenario, err := LoadScenario(path)
	wantProblems(t, err)
	line := func(n int) Place { return Place{File: path, Line: n} }
	want := []Expect{{
		Travelers: []ExpectedTraveler{
			{Place: line(4), Name: "zoe", Room: new("w:2"), Seat: new("cart/1"), Support: new("cart"), Items: []string{"key"},
				Position: &Near{Point: xyz(1, 2, 3), Within: 0.1}},
			{Place: line(3), Name: "Abe", Seat: new(""), Support: new(""), Items: []string{}},
		},
		Objects: []ExpectedObject{
			{Place: line(6), Name: "cart@w:1", Room: "w:2", Position: &Near{Point: xyz(4, 5, 6), Within: 2}},
			{Place: line(7), Name: "cart", Room: "w:1"},
		},
	}, {Travelers: []ExpectedTraveler{{Place: line(7), Name: "zoe"}}}}
	got := []Expect{scenario.Steps[0].Expect, scenario.Steps[1].Expect}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Place{}, "Column", "Field")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestScenarioRefusals(t *testing.T) {
	const empty = `{"format": 1, "id": "w"}`
	expecting := func(fields string) string { return stepsOf(`{"expect": {` + fields + `}}`) }
	refusals{
		`{"format": 1, "steps": []}`:                                                          "worlds: is missing",
		`{"format": 1, "worlds": ["gone.json", 3, ""]}`:                                       "worlds[0]: cannot read\nworlds[1]: 3 is the wrong type\n" + `worlds[2]: "" is not valid`,
		`{"format": 1, "worlds": [` + empty + `, ` + empty + `]}`:                             `worlds[1]: the world id "w" is already used`,
		`{"format": 1, "worlds": [` + leadingTo("a", `"instance": 3`) + `]}`:                  `worlds[0].doorways[0].to.instance: the doorway "gate" leads nowhere`,
		`{"format": 1, "worlds": [` + leadingTo("a", `"world": "b"`) + `]}`:                   `worlds[0].doorways[0].to.world: the doorway "gate" leads nowhere`,
		`{"format": 1, "worlds": [` + empty + `], "commitDelay": -1}`:                         "commitDelay: -1 is out of range",
		`{"format": 1, "worlds": [` + empty + `], "travelers": [{"name":"a"}, {"name":"a"}]}`: `travelers[1].name: "a" is already used`,

		`{"format": 1, "worlds": [` + empty + `], "travelers": [{}], "steps": [{"hold": {"a": {}}}]}`: "travelers[0].name: is missing",

		stepsOf(`{"ticks": 0}, {"ticks": 1.5}, 4`):     "steps[0].ticks: 0 is out of range\nsteps[1].ticks: 1.5 is not a whole number\nsteps[2]: 4 is the wrong type",
		stepsOf(`{"press": {"zo": "jump"}}`):           `steps[0].press.zo: there is no traveler "zo" (did you mean "zoe"?); allowed: zoe, Abe`,
		stepsOf(`{"press": {"zoe": "E"}}`):             `steps[0].press.zoe: "E" is unknown; allowed: "interact", "jump"`,
		stepsOf(`{"hold": {"abe": {}}}`):               `steps[0].hold.abe: there is no traveler "abe" (did you mean "Abe"?)`,
		stepsOf(`{"hold": {"zoe": {"forward": 1.5}}}`): "steps[0].hold.zoe.forward: 1.5 is out of range",
		stepsOf(`{"crater": {"position": [0, 0, 0]}}`): "steps[0].crater: there is no terrain to change",

		expecting(`"travelers": {"bob": {}}`):              `steps[0].expect.travelers.bob: there is no traveler "bob"`,
		expecting(`"travelers": {"zoe": {"room": "w:3"}}`): `steps[0].expect.travelers.zoe.room: there is no room "w:3"`,
		expecting(`"travelers": {"zoe": {"within": 1}}`):   "steps[0].expect.travelers.zoe.within: has nothing to measure from",
		expecting(`"objects": {"floor": {}}`):              `steps[0].expect.objects.floor: world "w" has no dynamic or kinematic object "floor"; allowed: cart`,
		expecting(`"objects": {"cart@w:1": {}}`):           `steps[0].expect.objects.cart@w:1: "w:1" is the object's home`,
		expecting(`"objects": {"cart@x:1": {}}`):           `steps[0].expect.objects.cart@x:1: there is no room "x:1"`,
	}.check(t)
}
