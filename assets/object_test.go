package assets

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func TestASensorIsDrawnOnlyWithALook(t *testing.T) {
	objects := mustLoad(t, ballsWith(`"sensor": true`, `"sensor": true, "color": "#ff0000"`, `"sensor": false`)).Objects
	wantEqual(t, [3]string{objects[0].Look.Prop, objects[1].Look.Prop, objects[2].Look.Prop}, [3]string{"none", "", ""})
	wantEqual(t, [3]bool{objects[0].Sensor, objects[1].Sensor, objects[2].Sensor}, [3]bool{true, true, false})
	for fields, prop := range map[string]string{`"sign": "Stop"`: "", `"light": {}`: "none", `"roof": true`: "none"} {
		wantEqual(t, mustLoad(t, objectWith(`"box": [1, 1, 1], "sensor": true, `+fields)).Objects[0].Look.Prop, prop)
	}
}

func TestAStackHoldsAtLeastItsCount(t *testing.T) {
	objects := mustLoad(t, ballsWith(`"item": {"kind": "coin", "count": 5}`, `"item": {"stack": 9}`)).Objects
	wantEqual(t, *objects[0].Item, level.Item{Slot: "hand", Kind: "coin", Count: 5, Stack: 5})
	wantEqual(t, *objects[1].Item, level.Item{Slot: "hand", Stack: 9})
}

func TestMovementFillsInItsDefaults(t *testing.T) {
	wantEqual(t, mustLoad(t, worldWith(`"movement": {"jump": 0}`)).Movement, &level.Movement{WalkSpeed: 4, Gravity: 9.81})
}

func TestFieldsForGames(t *testing.T) {
	const gate = `"doorways": [{"requires": {"flag": "won"}}]`
	refusals{
		ballsWith(`"kinematic": true, "sensor": true`, `"mass": 1, "use": "Kick"`): "",
		ballsWith(`"kinematic": false, "sensor": false, "mass": 1`):                "",
		ballsWith(`"kinematic": true, "mass": 1`):                                  "objects[0].kinematic: conflicts with mass",
		ballsWith(`"sensor": true, "path": {}`):                                    "objects[0].sensor: conflicts with path",
		ballsWith(`"sensr": true`):                                                 `objects[0].sensr: unknown field (did you mean "sensor"?)`,
		ballsWith(`"item": {"count": 3, "stack": 2}`):                              "objects[0].item.count: 3 is more than one stack holds",
		worldWith(gate):                        `doorways[0].requires.flag: nothing in this world grants "won"`,
		worldWith(gate + `, "flags": ["won"]`): "",
		worldWith(`"doorways": [{"walkThrough": true}], "terrain": {},
			"objects": [{"id": "line", "box": [4, 3, 1], "position": [0, 1.5, -0.5], "sensor": true}]`): "",
	}.check(t)
}
