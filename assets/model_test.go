package assets

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/wayfare/wayfare/assets/internal/gltf/gltftest"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// block is a model that stands on its origin: 2 wide, 1 tall and 4 long.
func block() string {
	var f gltftest.File
	f.Root(gltftest.Fields{"mesh": f.Box([3]float32{-1, 0, -2}, [3]float32{1, 1, 2})})
	return string(f.GLB())
}

func sheet() string {
	var f gltftest.File
	f.Root(gltftest.Fields{"mesh": f.Mesh(f.Points([3]float32{}, [3]float32{0, 0, 1}, [3]float32{1, 0, 0}), nil)})
	return string(f.Embedded())
}

// jeep faces +Z, as glTF's models do. Its wheels are 0.6 tall, and each has a rim.
func jeep() string {
	var f gltftest.File
	disc := f.Box([3]float32{-0.1, -0.3, -0.3}, [3]float32{0.1, 0.3, 0.3})
	var wheels []int
	for _, at := range [][3]float32{{0.8, 0.3, 1}, {-0.8, 0.3, 1}, {0.8, 0.3, -0.9}, {-0.8, 0.3, -0.9}} {
		rim := f.Add("nodes", gltftest.Fields{"name": "wheel_rim", "mesh": disc, "scale": []float32{1, 0.5, 0.5}})
		wheels = append(wheels, f.Add("nodes", gltftest.Fields{"name": "Tyre.001", "mesh": disc, "translation": at, "children": []int{rim}}))
	}
	f.Root(gltftest.Fields{"name": "Wheels", "children": wheels})
	f.Root(gltftest.Fields{"name": "SteeringWheel", "mesh": disc, "translation": []float32{0.4, 1, 0.5}})
	f.Root(gltftest.Fields{"name": "entire body", "mesh": f.Box([3]float32{-0.7, 0.3, -0.5}, [3]float32{0.7, 1.3, 0.5})})
	return string(f.GLB())
}

func withModels(t *testing.T, world string) string {
	t.Helper()
	return folder{
		"game/world.json": world, "game/art/block.glb": block(), "game/sheet.gltf": sheet(), "game/jeep.glb": jeep(), "outside.glb": block(),
	}.write(t, "game/world.json")
}

func modelled(t *testing.T, fields string) *level.Object {
	t.Helper()
	world, err := LoadWorld(withModels(t, objectWith(fields)))
	wantProblems(t, err)
	return &world.Objects[0]
}

func wantAbout[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAModelCollidesAsAskedOrAsSuitsItsObject(t *testing.T) {
	for fields, want := range map[string]string{
		`"model": "art/block.glb"`:                                         collideAsMesh,
		`"model": "art\\block.glb", "mass": 5`:                             collideAsHull,
		`"model": "art/block.glb", "kinematic": true`:                      collideAsHull,
		`"model": "art/block.glb", "item": {}`:                             collideAsBox,
		`"model": {"file": "art/block.glb", "collide": "hull"}`:            collideAsHull,
		`"model": {"file": "art/block.glb", "collide": "box"}, "mass": 50`: collideAsBox,
	} {
		o, got := modelled(t, fields), collideAsBox
		if o.Model.Mesh != nil {
			got = collideAsMesh
		} else if len(o.Parts) == 1 && o.Parts[0].Form == level.Hull {
			got = collideAsHull
		}
		if got != want {
			t.Errorf("%s collides as a %s, want a %s", fields, got, want)
		}
		// The object is at its centre, and the model's origin still where the file put it.
		wantAbout(t, []physics.Vec3{o.Box, o.Pose.Position, o.Pose.Apply(o.Model.Pose.Position)},
			[]physics.Vec3{{X: 2, Y: 1, Z: 4}, {X: 1, Y: 2.5, Z: 3}, {X: 1, Y: 2, Z: 3}})
	}
}

func TestAModelBesideAShapeIsOnlyItsLook(t *testing.T) {
	o := modelled(t, `"model": "art/block.glb", "box": [1, 1, 1]`)
	if o.Model.Mesh != nil || o.Parts != nil || o.Box != (physics.Vec3{X: 1, Y: 1, Z: 1}) {
		t.Errorf("got %+v", o)
	}
}

func TestModelRefusals(t *testing.T) {
	const cannotUse = "objects[0].model: cannot use the model "
	for fields, want := range map[string]string{
		`"model": "gone.glb"`:                                              cannotUse + `"gone.glb": no such file`,
		`"model": "../outside.glb"`:                                        cannotUse + `"../outside.glb": it leaves the world's folder`,
		`"model": "world.json"`:                                            cannotUse + `"world.json": it has no asset.version`,
		`"model": "sheet.gltf", "mass": 1`:                                 "objects[0].model: is too flat to collide as a hull",
		`"model": "jeep.glb", "vehicle": {}`:                               "objects[0].box: is missing; allowed: the deck that a vehicle wears its model over, like [1.8, 0.3, 2.5]",
		`"model": "jeep.glb", "box": [1, 1, 1], "prop": "crate"`:           "objects[0].prop: conflicts with model",
		`"model": {"file": "jeep.glb", "collide": "mesh"}, "mass": 1`:      "objects[0].model.collide: only scenery collides as a mesh, and this object has mass",
		`"model": {"file": "jeep.glb", "collide": "box"}, "sphere": 1`:     "objects[0].model.collide: the object collides as its other shape",
		`"model": {"file": "art/block.glb", "scale": 100}, "mass": 1`:      "objects[0].model: ",
		`"model": {"file": "art/block.glb", "scale": [1, 0, 1]}`:           "objects[0].model.scale[1]: 0 is out of range",
		`"model": {"file": "art/block.glb", "colide": "box"}, "mass": 500`: `objects[0].model.colide: unknown field (did you mean "collide"?)`,
	} {
		t.Run(fields, func(t *testing.T) {
			_, err := LoadWorld(withModels(t, objectWith(fields)))
			wantProblems(t, err, want)
		})
	}
}

func TestAVehicleFindsItsModelsWheelsAndStandsOnThem(t *testing.T) {
	const fields = `"box": [1.6, 0.3, 2.4], "model": {"file": "jeep.glb", "position": [0, -0.6, 0], "rotation": [0, 3.14159265, 0]}, `
	o := modelled(t, fields+`"vehicle": {}`)
	wantAbout(t, o.Model.Wheels, []level.ModelWheel{
		{Node: 1, Hub: physics.Vec3{X: -0.8, Y: -0.3, Z: -1}, Radius: 0.3}, {Node: 3, Hub: physics.Vec3{X: 0.8, Y: -0.3, Z: -1}, Radius: 0.3},
		{Node: 5, Hub: physics.Vec3{X: -0.8, Y: -0.3, Z: 0.9}, Radius: 0.3}, {Node: 7, Hub: physics.Vec3{X: 0.8, Y: -0.3, Z: 0.9}, Radius: 0.3},
	})
	placed := modelled(t, fields+`"vehicle": {"wheels": [[-0.8, -1], [0.8, -1], [-0.8, 0.9], [0.8, 0.9]]}`)
	wantAbout(t, o.Vehicle.Wheels, placed.Vehicle.Wheels)

	const own = `"vehicle": {"wheels": [[-0.5, -1], [0.5, -1], [-0.5, 1], [0.5, 1]]}`
	wantEqual(t, modelled(t, fields+own).Vehicle.Wheels, modelled(t, `"box": [1.6, 0.3, 2.4], `+own).Vehicle.Wheels)
}

func TestAHullKeepsFewCornersAndNearlyAllOfItsModel(t *testing.T) {
	random, ball := rand.New(rand.NewPCG(1, 2)), make([]physics.Vec3, 5000)
	for i := range ball {
		ball[i] = physics.Vec3{X: float32(random.NormFloat64()), Y: float32(random.NormFloat64()), Z: float32(random.NormFloat64())}.Normalized()
	}
	corners := hullCorners(ball)
	least := float32(math.Inf(1))
	for _, direction := range ball {
		var reach float32
		for _, corner := range corners {
			reach = max(reach, corner.Dot(direction))
		}
		least = min(least, reach)
	}
	if len(corners) != maxModelCorners || least < 0.9 {
		t.Errorf("%d corners reach %v of the radius", len(corners), least)
	}
}

func TestAModelIsStoredOnceAndItsEditIsANewRelease(t *testing.T) {
	text := worldWith(`"objects": [{"id": "a", "position": [0, 0, 0], "model": "m.glb"}, {"id": "b", "position": [9, 0, 0], "model": "./m.glb", "template": true}]`)
	load := func(model string) *level.Level {
		world, err := LoadWorld(folder{"w.json": text, "m.glb": model}.write(t, "w.json"))
		wantProblems(t, err)
		return world
	}
	world := load(block())
	if stored := world.Assets(); len(stored) != 1 || level.Hash(stored[0]) != world.Objects[0].Model.Asset {
		t.Errorf("the release has %d assets", len(stored))
	}
	release := level.Hash(world.Encode())
	if release != level.Hash(load(block()).Encode()) || release == level.Hash(load(jeep()).Encode()) {
		t.Error("a release must change with its model, and only then")
	}
	decoded, err := level.Decode(world.Encode())
	if err != nil || level.Hash(decoded.Encode()) != release || decoded.Objects[0].Model.Mesh == nil {
		t.Errorf("the release does not decode to itself: %v", err)
	}
}

func TestInspectMeasuresEachObjectWhereItStarts(t *testing.T) {
	got, err := InspectWorld(withModels(t, worldWith(`"objects": [
		{"id": "model", "position": [10, 0, 0], "rotation": [0, 1.57079633, 0], "model": {"file": "art/block.glb", "scale": [1, 3, 1]}, "mass": 9},
		{"id": "box", "position": [0, 1, 0], "box": [2, 2, 6]},
		{"id": "pole", "position": [0, 0, 5], "capsule": [0.5, 4], "rotation": [0, 0, 1.57079633]}]`)))
	wantProblems(t, err)
	wantAbout(t, got, map[string]Extent{
		"model": {Min: [3]float32{8, 0, -1}, Max: [3]float32{12, 3, 1}, Triangles: 12},
		"box":   {Min: [3]float32{-1, 0, -3}, Max: [3]float32{1, 2, 3}, Triangles: 12},
		"pole":  {Min: [3]float32{-2, -0.5, 4.5}, Max: [3]float32{2, 0.5, 5.5}},
	})
}
