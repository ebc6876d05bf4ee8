package inspect_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/internal/inspect"
)

// plate is a square of 1 m at y = 0.
const plate = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
	"accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 4}], "bufferViews": [{"buffer": 0, "byteLength": 48}],
	"buffers": [{"byteLength": 48, "uri": "data:;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAAAACAPwAAAAAAAIA/"}]}`

const yard = `{"format": 1, "id": "yard", "terrain": {}, "doorways": [{"id": "wall", "position": [0, 0, -30]}], "objects": [
	{"id": "wall", "box": [4, 2, 1], "position": [0, 1, -5], "prop": "none"},
	{"id": "zone", "box": [6, 6, 6], "position": [0, 1, -5], "sensor": true},
	{"id": "cart", "label": "Red wagon", "box": [2, 0.4, 3], "position": [10, 1, 0], "vehicle": {}},
	{"id": "mast", "capsule": [0.1, 4], "position": [0, 2, 0], "parent": "cart"},
	{"id": "lamp", "position": [-5, 1, 0], "item": {}},
	{"id": "lift", "hull": [[0,0,0], [1,0,0], [0,1,0], [0,0,1]], "position": [20, 0, 0], "path": {}},
	{"id": "deck", "model": {"file": "plate.gltf", "scale": 3}, "position": [30, 2, 0]},
	{"id": "sign", "box": [1, 1, 1], "model": {"file": "plate.gltf", "scale": 8}, "position": [40, 0, 0]}]}`

func compile(t *testing.T, text string) *level.Level {
	t.Helper()
	files := fstest.MapFS{"yard.json": {Data: []byte(text)}, "plate.gltf": {Data: []byte(plate)}}
	region, err := assets.Catalog{Worlds: []assets.Source{{Files: files, File: "yard.json"}}}.DefaultRegion()
	if err != nil {
		t.Fatal(err)
	}
	return region.Worlds[0].Level
}

type asker struct {
	*inspect.Inspector
	t       *testing.T
	subject inspect.Subject
}

func newAsker(t *testing.T, running string, asset func(context.Context, string) ([]byte, error)) asker {
	blueprint, err := sim.NewBlueprint(compile(t, running))
	if err != nil {
		t.Fatal(err)
	}
	census, err := blueprint.Census("route:a:yard:1")
	if err != nil {
		t.Fatal(err)
	}
	if asset == nil {
		asset = func(context.Context, string) ([]byte, error) { return []byte(plate), nil }
	}
	return asker{inspect.New(asset), t, inspect.Subject{Census: census, File: func() (*level.Level, error) { return compile(t, yard), nil }}}
}

func ask[T any](a asker, question, body string) (answer T) {
	a.t.Helper()
	result, err := a.Answer(a.t.Context(), a.subject, question, []byte(body))
	encoded, encodingErr := json.Marshal(result)
	if err := errors.Join(err, encodingErr, json.Unmarshal(encoded, &answer)); err != nil {
		a.t.Fatalf("%s %s: %v", question, body, err)
	}
	return answer
}

func (a asker) identify(body string) string {
	a.t.Helper()
	answer := ask[struct{ Found []inspect.Find }](a, "identify", body)
	if answer.Found == nil {
		a.t.Errorf("%s: the list is null", body)
	}
	var names []string
	for _, f := range answer.Found {
		names = append(names, f.ID+":"+f.Kind)
	}
	return strings.Join(names, " ")
}

func TestThingsAreIdentifiedInAStableOrder(t *testing.T) {
	a := newAsker(t, yard, nil)
	for body, want := range map[string]string{
		`{"ray": {"from": [0, 1, 5], "direction": [0, 0, -9]}}`:             "zone:prop wall:scenery wall:doorway",
		`{"ray": {"from": [0, 1, 5], "direction": [0, 0, -9]}, "limit": 1}`: "zone:prop",
		`{"ray": {"from": [-5, 9, 0], "direction": [0, -1, 0]}}`:            "lamp:item terrain:terrain",
		`{"ray": {"from": [31, 9, 1], "direction": [0, -1, 0]}}`:            "deck:scenery terrain:terrain",
		`{"ray": {"from": [0, 9, 0], "direction": [0, 1, 0]}}`:              "",
		`{"point": [0, 1, -5]}`:                                             "wall:scenery zone:prop",
		`{"point": [31, 2.2, 1], "radius": 1}`:                              "deck:scenery",
		`{"point": [50, -1, 50]}`:                                           "terrain:terrain",
		`{"name": "WAG"}`:                                                   "cart:vehicle",
		`{"name": "nothing"}`:                                               "",
		`{"screen": [0.5, 0.5], "camera": {"position": [0, 1, 0], "yaw": -1.5708, "fov": 1, "aspect": 1}}`: "cart:vehicle",
	} {
		if got := a.identify(body); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestABadQuestionIsRefusedWithItsCause(t *testing.T) {
	a := newAsker(t, yard, nil)
	for _, c := range [][3]string{
		{"identify", ``, "one of"}, {"identify", `{"nam": "a"}`, `"nam"`}, {"identify", `{"point": [1, 2]}`, "not a point"},
		{"identify", `{"point": [1e30, 0, 0]}`, "not a point"}, {"identify", `{"ray": {}}`, "no direction"},
		{"identify", `{"screen": [2, 0], "camera": {}}`, "screen"}, {"identify", `{"screen": [0, 0], "camera": {}}`, "camera"},
		{"bounds", `{"id": "ghost"}`, "ghost"}, {"capture", `{"id": "cart", "width": 1e4}`, "width"}, {"colliders", `{"limit": 0}`, "limit"},
		{"weather", `{}`, "allowed"}, {"drift", `{} {}`, "one JSON object"},
	} {
		if _, err := a.Answer(t.Context(), a.subject, c[0], []byte(c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %s: got %v", c[0], c[1], err)
		}
	}
}

func expectBounds(t *testing.T, got inspect.Bounds, low, high inspect.Point, pending bool) {
	t.Helper()
	if got.Min.Vec().Sub(low.Vec()).Length()+got.Max.Vec().Sub(high.Vec()).Length() > 1e-3 || got.Pending != pending {
		t.Errorf("got %+v, want %v to %v, pending: %v", got, low, high, pending)
	}
}

func TestBoundsAreRealOrSayThatTheyArePending(t *testing.T) {
	loaded := make(chan struct{})
	a := newAsker(t, yard, func(context.Context, string) ([]byte, error) { <-loaded; return []byte(plate), nil })
	bounds := func(body string) inspect.Bounds { return ask[inspect.Description](a, "bounds", body).Bounds }
	expectBounds(t, bounds(`{"id": "cart"}`), inspect.Point{9, 0.8, -1.5}, inspect.Point{11, 1.2, 1.5}, false)
	expectBounds(t, bounds(`{"id": "cart", "children": true}`), inspect.Point{9, 0.8, -1.5}, inspect.Point{11, 5, 1.5}, false)
	if mast := ask[inspect.Description](a, "bounds", `{"id": "mast"}`); mast.Parent == nil || *mast.Parent != "cart" {
		t.Errorf("got %+v", mast)
	}
	expectBounds(t, bounds(`{"id": "sign"}`), inspect.Point{39.5, -0.5, -0.5}, inspect.Point{40.5, 0.5, 0.5}, true)
	for close(loaded); bounds(`{"id": "sign"}`).Pending; {
		t.Log("still pending")
	}
	expectBounds(t, bounds(`{"id": "sign"}`), inspect.Point{40, 0, 0}, inspect.Point{48, 0, 8}, false)
}

func TestCollidersIncludeTheInvisible(t *testing.T) {
	var got []string
	for _, c := range ask[struct{ Colliders []inspect.Collider }](newAsker(t, yard, nil), "colliders", `{"near": [0, 0, 0]}`).Colliders {
		got = append(got, fmt.Sprint(c.ID, " ", c.Body, " ", c.Parts[0].Form, len(c.Parts[0].Triangles)))
	}
	want := []string{"zone sensor box0", "wall static box0", "cart dynamic box0", "mast sensor capsule0", "lift kinematic triangles4", "deck static triangles2", "sign static box0"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestACaptureFramesItsSubjectAndItsCameraFindsItAgain(t *testing.T) {
	a := newAsker(t, yard, nil)
	for id, redder := range map[string]bool{"cart": true, "wall": false} {
		shot := ask[struct {
			Camera json.RawMessage
			PNG    []byte
		}](a, "capture", `{"id": "`+id+`", "width": 64, "height": 40}`)
		picture, err := png.Decode(bytes.NewReader(shot.PNG))
		if err != nil {
			t.Fatal(err)
		}
		red, _, blue, _ := picture.At(26, 22).RGBA()
		if corner, _, _, _ := picture.At(0, 39).RGBA(); red > blue != redder || math.Abs(float64(corner)-float64(red)) < 0x1000 {
			t.Errorf("%s is drawn with %x of red and %x of blue, beside %x", id, red, blue, corner)
		}
		if got := a.identify(`{"screen": [0.5, 0.5], "camera": ` + string(shot.Camera) + `}`); !strings.Contains(got, id) {
			t.Errorf("in the middle of %s's picture is %q", id, got)
		}
	}
}

func TestDriftNamesEachDifference(t *testing.T) {
	drift := func(running string) (found []string) {
		for _, d := range ask[struct{ Differences []inspect.Difference }](newAsker(t, running, nil), "drift", "").Differences {
			found = append(found, d.ID+" "+d.Kind)
		}
		return found
	}
	if got := drift(strings.Replace(yard, "[30, 2, 0]", "[30, 2.0009, 0]", 1)); got != nil {
		t.Errorf("within a millimetre: %q", got)
	}
	got := drift(strings.NewReplacer("[30, 2, 0]", "[30, 2.0011, 0]", `"lamp"`, `"torch"`, `"prop": "none"`, `"mass": 9`, "Red", "Blue", "-30", "-31").Replace(yard))
	if want := []string{"cart definition", "deck position", "doorway:wall definition", "lamp missing", "torch extra", "wall body"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
