package page_test

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
	"github.com/wayfare/wayfare/physics"
)

// sample reads a file that the TypeScript tests read too, so the two ends cannot drift apart.
func sample(t *testing.T, name string) (numbers []float64) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &numbers); err != nil {
		t.Fatal(err)
	}
	return numbers
}

func TestEventsHaveThePagesShapes(t *testing.T) {
	event := page.Event
	cart := level.Object{
		ID: "cart", Box: physics.Vec3{X: 2, Y: 0.5, Z: 3}, Mass: 200, Look: level.Look{Material: "cedar", Tinted: true},
		Vehicle: &level.Vehicle{EyeHeight: 1, Seats: [][2]float32{{0, -0.5}}},
	}
	lamp := level.Object{ID: "lamp", Item: &level.Item{Slot: "hand"}}
	world := &level.Level{
		Objects:  []level.Object{cart, lamp, {ID: "lift", Path: &level.Path{}}, {ID: "floor"}},
		Doorways: []level.Doorway{{ID: "arch", Yaw: 1, Width: 4, Height: 3}},
		Terrain:  &level.Terrain{SamplesX: 2, SamplesZ: 3, Cell: 1, Scatter: level.Scatter{Grass: 30, Trees: 0.5}},
		Sea:      &level.Sea{Level: -2},
	}
	const (
		plain    = `"look":{"color":16777215,"material":"","prop":""}`
		unplaced = `"position":[0,0,0],"rotation":[0,0,0,0]`
	)
	for want, got := range map[string]page.Object{
		`{"type":"levelWanted","release":"h"}`:             event(netcode.LevelWanted{Release: "h"}),
		`{"type":"notice","text":"Full."}`:                 event(netcode.Notice{Text: "Full."}),
		`{"type":"prompt","action":"travel","label":"On"}`: page.Prompt(netcode.Prompt{Action: sim.ActionTravel, Label: "On"}),
		`{"type":"prompt","action":"none","label":""}`:     page.Prompt(netcode.Prompt{Action: 200}),

		`{"type":"closed","reason":"Bye.","retry":true,"reload":false}`: event(netcode.Closed{Reason: "Bye.", Retry: true}),
		`{"type":"closed","reason":"Old.","retry":false,"reload":true}`: event(netcode.Closed{Reason: "Old.", Reload: true}),

		`{"type":"failed","reason":"The page has no form for the event <nil>."}`: event(nil),

		`{"type":"entered","room":"r"}`: event(
			netcode.Entered{Room: "r", Title: "T", Release: "h", Crossed: true}),
		`{"type":"room","handle":1,"id":"r","title":"T","release":"h"}`: firstEvent("room", netcode.Scene{Room: "r", Title: "T", Release: "h"}),
		`{"type":"thing","handle":2,"key":"k","name":"Ada"}`:            thingEvent(netcode.Description{Key: "k", Name: "Ada"}),
		`{"type":"thing","handle":2,"key":"","name":"",
		  "object":{"id":"lamp","slot":"hand","box":[0,0,0],` + plain + `,` + unplaced + `}}`: thingEvent(
			netcode.Description{Object: &lamp}),
		`{"type":"thing","handle":2,"key":"","name":"",
		  "object":{"id":"cart","box":[2,0.5,3],"look":{"color":0,"material":"cedar","prop":""},` + unplaced + `,
		  "vehicle":{"drive":"ground","eyeHeight":1,"probeRadius":0.2,"seats":[[0,-0.5]],
		  "mounts":[[-0.9,-0.25,-1.2],[0.9,-0.25,-1.2],[-0.9,-0.25,1.2],[0.9,-0.25,1.2]]}}}`: thingEvent(
			netcode.Description{Object: &cart}),
		`{"type":"level","release":"h","level":{
		  "objects":[{"id":"floor","box":[0,0,0],` + plain + `,` + unplaced + `}],
		  "doorways":[{"id":"arch","position":[0,0,0],"yaw":1,"width":4,"height":3,"walkThrough":false}],"sea":{"level":-2},
		  "terrain":{"samplesX":2,"samplesZ":3,"cell":1,"grass":30,"trees":0.5,"materials":["` + strings.Join(level.Materials(), `","`) + `"],` + plain + `}}}`: firstEvent(
			"level", netcode.Scene{Room: "r", Release: "h", Level: world}),
	} {
		requireCrossable(t, got)
		encoded, err := json.Marshal(got)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(parse(t, []byte(want)), parse(t, encoded)); diff != "" {
			t.Error(diff)
		}
	}
}

func parse(t *testing.T, text []byte) (value any) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// requireCrossable fails for a value at which js.ValueOf would panic.
func requireCrossable(t *testing.T, value any) {
	t.Helper()
	switch v := value.(type) {
	case string, bool, int, uint32, float32, float64:
	case []any:
		for _, element := range v {
			requireCrossable(t, element)
		}
	case map[string]any:
		for _, element := range v {
			requireCrossable(t, element)
		}
	default:
		t.Errorf("a %v cannot cross to JavaScript", reflect.TypeOf(value))
	}
}
