package assets

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

func xyz(x, y, z float32) physics.Vec3 { return physics.Vec3{X: x, Y: y, Z: z} }

func poseAt(x, y, z float32) physics.Pose {
	return physics.Pose{Position: xyz(x, y, z), Rotation: physics.IdentityQuat()}
}

func TestCourtCompilesAsWritten(t *testing.T) {
	stone, cedar := level.Look{Material: "stone"}, level.Look{Material: "cedar"}
	tilted := physics.Pose{Position: xyz(10, 0.6, 0), Rotation: physics.QuatFromEuler(xyz(0.17, 0, 0))}
	wantEqual(t, mustLoad(t, read(t, "testdata/court.json")), &level.Level{
		ID: "court", Name: "A small court", Spawn: level.Spawn{Position: xyz(0, 0, 4)},
		Objects: []level.Object{
			{ID: "floor", Label: "floor", Box: xyz(60, 1, 60), Pose: poseAt(0, -0.5, 0), Friction: 0.6, Look: stone},
			{ID: "ramp", Label: "ramp", Box: xyz(4, 0.2, 8), Pose: tilted, Friction: 0.6, Look: stone},
			{ID: "lift", Label: "lift", Box: xyz(6, 0.2, 6), Pose: poseAt(-12, 0.1, 0), Friction: 0.6, Look: stone,
				Path: &level.Path{To: xyz(-12, 3, 0), Seconds: 4}},
			{ID: "crate", Label: "crate", Box: xyz(0.5, 0.5, 0.5), Pose: poseAt(3, 0.25, 0), Mass: 10, Friction: 0.6, Look: cedar},
			{ID: "lantern", Label: "lantern", Pose: poseAt(2, 0.5, 4), Friction: 0.6, Look: stone, Item: &level.Item{Slot: "lantern"}},
			{ID: "cart", Label: "cart", Box: xyz(1.6, 0.3, 2.4), Pose: poseAt(0, 0.6, 0), Mass: 200, Friction: 0.6, Look: cedar,
				Vehicle: &level.Vehicle{Speed: 4, Acceleration: 2, Steering: 0.5, Travel: 0.25, Grip: 0.8, EyeHeight: 1.1,
					Seats: [][2]float32{{0, -0.6}, {0, 0.6}}}},
		},
		Doorways: []level.Doorway{{
			ID: "arch", Label: "Follow the road", Position: xyz(0, 0, -20), Width: 4, Height: 3.2, Reach: 4.2,
			To: level.Route{World: "court", Doorway: "arch"}, Window: true, WalkThrough: true,
		}},
	})
}

// CI runs this on every target. The hash names a release, so it must not drift.
func TestGoldenRelease(t *testing.T) {
	compiled, err := LoadWorld("testdata/court.json")
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, level.Hash(compiled.Encode()), "4d2bfa8e255d8dd1f0354ccd83b9d25c8240b0415d6f265016f20198ced98457")
}

func TestDefaults(t *testing.T) {
	wantEqual(t, mustLoad(t, `{"format": 1, "id": "w"}`), &level.Level{ID: "w", Name: "w"})
	wantEqual(t, mustLoad(t, worldWith(`"name": ""`)).Name, "w")

	got := mustLoad(t, worldWith(`"terrain": {}, "doorways": [{}], "objects": [
		{"id": "a", "position": [1, 2, 3], "item": {}}, {"id": "b", "position": [1, 2, 3], "box": [1, 1, 1], "path": {}}]`))
	wantEqual(t, got.Terrain, &level.Terrain{SamplesX: 129, SamplesZ: 129, Cell: 1, Friction: 0.6, Look: level.Look{Material: "grass"}})
	wantEqual(t, got.Doorways, []level.Doorway{{
		ID: "doorway-1", Label: "Go through", Width: 4, Height: 3.2, Reach: 4.2, To: level.Route{World: "w", Doorway: "doorway-1"},
	}})
	wantEqual(t, got.Objects[0].Item, &level.Item{Slot: "hand"})
	wantEqual(t, got.Objects[1].Path, &level.Path{To: xyz(1, 2, 3), Seconds: 4})
}

func TestZeroIsNotTakenForAbsent(t *testing.T) {
	object := mustLoad(t, objectWith(`"box": [1, 1, 1], "friction": 0, "color": "#000000", "path": {"to": [0, 0, 0]}`)).Objects[0]
	wantEqual(t, object.Friction, 0)
	wantEqual(t, object.Look, level.Look{Material: "stone", Tinted: true})
	wantEqual(t, object.Path.To, physics.Vec3{})
}

func TestLooksAndLabels(t *testing.T) {
	object := mustLoad(t, objectWith(`"box": [1, 1, 1], "mass": 1, "velocity": [4, 5, 6],
		"label": "<b>Tonneau</b> \u00e0 cidre", "material": "iron", "color": "#C08a40", "prop": "barrel"`)).Objects[0]
	wantEqual(t, object.Label, "<b>Tonneau</b> à cidre")
	wantEqual(t, object.Velocity, xyz(4, 5, 6))
	wantEqual(t, object.Look, level.Look{Material: "iron", Color: 0xc08a40, Tinted: true, Prop: "barrel"})
}

func TestRotationIsYawThenPitchThenRoll(t *testing.T) {
	object := mustLoad(t, objectWith(`"box": [1, 1, 1], "rotation": [0.5, 1.5707963, 1]`)).Objects[0]
	// Turned left, the nose points along -X; pitched, it rises; roll leaves it alone.
	want := xyz(-float32(math.Cos(0.5)), float32(math.Sin(0.5)), 0)
	if nose := object.Pose.Rotation.Rotate(xyz(0, 0, -1)); nose.Sub(want).Length() > 1e-5 {
		t.Errorf("the nose points along %v, want %v", nose, want)
	}
}

func TestWorldRefusals(t *testing.T) {
	const box = `"box": [2, 0.3, 2], `
	refusals{
		`{}`:                            "format: is missing; allowed: 1\nid: is missing",
		`[]`:                            ": a list is the wrong type",
		`{"format": 2, "id": "My Map"}`: "format: 2 is out of range; allowed: 1\n" + `id: "My Map" is not valid`,

		worldWith(`"name": "two\nlines"`):                                                             `name: "two\nlines" is not valid`,
		worldWith(`"objects": [7, {}]`):                                                               "objects[0]: 7 is the wrong type\nobjects[1].id: is missing\nobjects[1].position: is missing\nobjects[1].box: is missing",
		worldWith(`"doorways": [null]`):                                                               "doorways[0]: null is the wrong type",
		worldWith(`"objects": [{"id": "a@b", "position": [0, 0, 0], "item": {}}]`):                    `objects[0].id: "a@b" is not valid`,
		worldWith(`"objects": [{"id": "Tür_2.a", "position": [0, 0, 1e6], "item": {}}]`):              "objects[0].position[2]: 1e6 is out of range",
		worldWith(`"objects": [{"id": "terrain", "position": [0, 0, 0], "item": {}}]`):                "",
		worldWith(`"terrain": {}, "objects": [{"id": "terrain", "position": [0, 0, 0], "item": {}}]`): `objects[0].id: "terrain" is already used`,
		worldWith(`"doorways": [{"id": "a"},` + "\n" + `{"id": "a"}]`):                                `doorways[1].id: "a" is already used on line 1`,
		objectWith(`"item": {}}, {"id": "o", "position": [0, 0, 0], "item": {}`):                      `objects[1].id: "o" is already used`,

		objectWith(`"box": [1, 0, 1]`):                          "objects[0].box[1]: 0 is out of range",
		objectWith(box + `"mass": 0`):                           "objects[0].mass: 0 is out of range",
		objectWith(`"box": [1, 201, 1], "mass": 1`):             "objects[0].box: 201 is too large for a dynamic object",
		objectWith(box + `"mass": 1, "path": {}`):               "objects[0].path: conflicts with mass",
		objectWith(box + `"vehicle": {}, "path": {}`):           "objects[0].path: conflicts with vehicle",
		objectWith(box + `"item": {}, "mass": 1`):               "objects[0].mass: conflicts with item",
		objectWith(box + `"item": {}, "path": {}`):              "objects[0].path: conflicts with item",
		objectWith(box + `"item": {}, "vehicle": {}`):           "objects[0].vehicle: conflicts with item",
		objectWith(box + `"item": {}, "scope": "room"`):         "",
		objectWith(box + `"velocity": [1, 0, 0]`):               "objects[0].velocity: this object is not dynamic",
		objectWith(box + `"velocity": [1, 0, 0], "vehicle":{}`): "",
		objectWith(box + `"path": {"to": [1, 2, 1003]}`):        "objects[0].path: moves at 250 m/s; allowed: at most 200 m/s",
		objectWith(box + `"path": {"seconds": 0}`):              "objects[0].path.seconds: 0 is out of range",
		objectWith(box + `"material": "ceder"`):                 `objects[0].material: "ceder" is unknown (did you mean "cedar"?)`,
		objectWith(box + `"color": "red"`):                      `objects[0].color: "red" is not valid`,
	}.check(t)
}

// largeWorld has a row of crates on square terrain.
func largeWorld(objects, cells int) string {
	var text strings.Builder
	for i := range objects {
		fmt.Fprintf(&text, `{"id": "crate-%d", "box": [1, 1, 1], "position": [%d, 0.5, 0], "mass": 10},`+"\n", i, i)
	}
	heights := strings.Repeat("12.345, ", (cells+1)*(cells+1))
	return worldWith(fmt.Sprintf(`"objects": [%s], "terrain": {"size": [%d, %[2]d], "heights": [%s]}`, &text, cells, heights))
}

func TestLargeWorldSurvivesEncoding(t *testing.T) {
	decoded, err := level.Decode(mustLoad(t, largeWorld(20_000, 1024)).Encode())
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, decoded.Objects[19_999].Pose, poseAt(19_999, 0.5, 0))
	wantEqual(t, decoded.Terrain.Heights[1025*1025-1], 12.345)
}

func BenchmarkLoadWorld(b *testing.B) {
	for name, text := range map[string]string{"objects-10000": largeWorld(10_000, 1), "terrain-1024": largeWorld(0, 1024)} {
		path := save(b, text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := LoadWorld(path); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
