package page_test

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/sim"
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

func TestFrameMatchesTheSharedSample(t *testing.T) {
	pose := physics.Pose{Position: physics.Vec3{X: 1, Y: 2, Z: 3}, Rotation: physics.IdentityQuat()}
	thing := func(serial uint32, state netcode.State) netcode.Thing {
		state.Pose = pose
		return netcode.Thing{Description: &netcode.Description{Serial: serial}, State: state}
	}
	const rider = 1<<24 + 1 // The first serial that a float32 cannot hold.
	view := &netcode.View{Gaze: sim.Gaze{Yaw: 0.5, Pitch: -0.25}}
	view.Things = []netcode.Thing{
		thing(3, netcode.State{Velocity: physics.Vec3{Z: -4}, Wheels: sim.Wheels{Steer: 0.5, Speed: 6, Drop: [4]float32{1, 2, 3, 4}, Locked: true}}),
		thing(4, netcode.State{Holder: rider, Swimming: true}),
		thing(rider, netcode.State{
			Velocity: physics.Vec3{X: 1, Z: -4}, Gaze: sim.Gaze{Yaw: 1.5, Pitch: 0.75},
			Grounded: true, Support: 3, Vehicle: 3, Seat: 2,
		}),
	}
	view.Self = &view.Things[2]

	frame := page.AppendFrame(nil, view)
	if diff := cmp.Diff(sample(t, "frame.json"), frame); diff != "" {
		t.Error(diff)
	}
	if n := testing.AllocsPerRun(10, func() { frame = page.AppendFrame(frame[:0], view) }); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestFrameBeforeAnyRoomIsOnlyAHeader(t *testing.T) {
	if diff := cmp.Diff([]float64{0, 0, 0, 0}, page.AppendFrame(nil, &netcode.View{})); diff != "" {
		t.Error(diff)
	}
}

func TestEventsHaveThePagesShapes(t *testing.T) {
	event := func(e netcode.Event) page.Object { return page.Event(e, func(h []float32) any { return len(h) }) }
	cart := level.Object{
		ID: "cart", Box: physics.Vec3{X: 2, Y: 0.5, Z: 3}, Mass: 200, Look: level.Look{Material: "cedar", Tinted: true},
		Vehicle: &level.Vehicle{EyeHeight: 1, Seats: [][2]float32{{0, -0.5}}},
	}
	lamp := level.Object{ID: "lamp", Item: &level.Item{Slot: "hand"}}
	world := &level.Level{
		Objects:  []level.Object{cart, lamp, {ID: "lift", Path: &level.Path{}}, {ID: "floor"}},
		Doorways: []level.Doorway{{ID: "arch", Yaw: 1, Width: 4, Height: 3}},
		Terrain:  &level.Terrain{SamplesX: 2, SamplesZ: 3, Cell: 1, Heights: make([]float32, 6)},
		Sea:      &level.Sea{Level: -2},
	}
	const (
		plain    = `"look":{"color":16777215,"material":"","prop":""}`
		unplaced = `"position":[0,0,0],"rotation":[0,0,0,0]`
	)
	for want, got := range map[string]page.Object{
		`{"type":"welcomed","credential":"c"}`:             event(netcode.Welcomed{Credential: "c"}),
		`{"type":"levelWanted","release":"h"}`:             event(netcode.LevelWanted{Release: "h"}),
		`{"type":"vanished","serial":7}`:                   event(netcode.Vanished{Serial: 7}),
		`{"type":"notice","text":"Full."}`:                 event(netcode.Notice{Text: "Full."}),
		`{"type":"prompt","action":"travel","label":"On"}`: page.Prompt(netcode.Prompt{Action: sim.ActionTravel, Label: "On"}),
		`{"type":"prompt","action":"none","label":""}`:     page.Prompt(netcode.Prompt{Action: 200}),

		`{"type":"closed","reason":"Bye.","retry":true,"reload":false}`: event(netcode.Closed{Reason: "Bye.", Retry: true}),
		`{"type":"closed","reason":"Old.","retry":false,"reload":true}`: event(netcode.Closed{Reason: "Old.", Reload: true}),

		`{"type":"failed","reason":"The page has no form for the event <nil>."}`: event(nil),

		`{"type":"entered","room":"r","title":"T","release":"h","crossed":true}`: event(
			netcode.Entered{Room: "r", Title: "T", Release: "h", Crossed: true}),
		`{"type":"appeared","serial":1,"key":"k","name":"Ada"}`: event(
			netcode.Appeared{Description: netcode.Description{Serial: 1, Key: "k", Name: "Ada"}}),
		`{"type":"appeared","serial":0,"key":"","name":"",
		  "object":{"id":"lamp","slot":"hand","box":[0,0,0],` + plain + `,` + unplaced + `}}`: event(
			netcode.Appeared{Description: netcode.Description{Object: &lamp}}),
		`{"type":"appeared","serial":0,"key":"","name":"",
		  "object":{"id":"cart","box":[2,0.5,3],"look":{"color":0,"material":"cedar","prop":""},` + unplaced + `,
		  "vehicle":{"drive":"ground","eyeHeight":1,"probeRadius":0.2,"seats":[[0,-0.5]],
		  "mounts":[[-0.9,-0.25,-1.2],[0.9,-0.25,-1.2],[-0.9,-0.25,1.2],[0.9,-0.25,1.2]]}}}`: event(
			netcode.Appeared{Description: netcode.Description{Object: &cart}}),
		`{"type":"levelReady","release":"h","level":{
		  "objects":[{"id":"floor","box":[0,0,0],` + plain + `,` + unplaced + `}],
		  "doorways":[{"id":"arch","position":[0,0,0],"yaw":1,"width":4,"height":3}],"sea":{"level":-2},
		  "terrain":{"samplesX":2,"samplesZ":3,"cell":1,"heights":6,` + plain + `}}}`: event(
			netcode.LevelReady{Release: "h", Level: world}),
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
