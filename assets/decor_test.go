package assets

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/wayfare/wayfare/assets/internal/gltf/gltftest"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

func picture(t *testing.T, width int) []byte {
	t.Helper()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, 1))); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

func puppet() string {
	var f gltftest.File
	f.Root(gltftest.Fields{"name": "mixamorig:Head", "mesh": f.Box([3]float32{}, [3]float32{1, 1, 1})})
	f.Add("skins", gltftest.Fields{"joints": []int{0}})
	f.Add("animations", gltftest.Fields{"name": "Idle"})
	f.Add("animations", gltftest.Fields{})
	return string(f.GLB())
}

func loadDecorated(t *testing.T, world string) (*level.Level, error) {
	t.Helper()
	return LoadWorld(folder{
		"game/w.json": world, "game/tile.png": string(picture(t, 2)), "game/wide.png": string(picture(t, 4097)), "game/text.png": "hello",
		"game/puppet.glb": puppet(), "game/block.glb": block(), "outside.png": string(picture(t, 2)),
	}.write(t, "game/w.json"))
}

func TestDecorIsCompiledAndStored(t *testing.T) {
	tile := picture(t, 2)
	for fields, want := range map[string]*level.Decor{
		`"roof": false`:                              nil,
		`"texture": "tile.png"`:                      {Image: level.Hash(tile), Repeat: 1},
		`"texture": {"file": "tile.png", "size": 3}`: {Image: level.Hash(tile), Repeat: 3},
		`"sprite": "tile.png", "sensor": true`:       {Image: level.Hash(tile)},
		`"sign": "Two\nlines", "roof": true`:         {Sign: "Two\nlines", Roof: true},
		`"light": {"range": 3}`:                      {Light: level.Light{Color: 0xffc878, Range: 3, Strength: 1}},
	} {
		world, err := loadDecorated(t, objectWith(`"box": [1, 1, 1], `+fields))
		wantProblems(t, err)
		stored, err := level.Decode(world.Encode())
		wantProblems(t, err)
		wantEqual(t, stored.Objects[0].Decor, want)
		wantEqual(t, stored.Objects[0].Look.Prop, "")
		if want != nil && want.Image != "" {
			wantEqual(t, world.Assets(), [][]byte{tile})
		}
	}
}

func TestAModelsClipAndGazeAreCompiledAndStored(t *testing.T) {
	type pose struct {
		Clip string
		Gaze *level.Gaze
	}
	for model, want := range map[string]pose{
		`"block.glb"`:  {},
		`"puppet.glb"`: {Clip: "Idle"},
		`{"file": "puppet.glb", "clip": "animation_1", "gaze": {"yaw": 1}}`: {"animation_1", &level.Gaze{Yaw: 1}},
		`{"file": "puppet.glb", "clip": "none", "gaze": {"at": [0, 2, 0]}}`: {"", &level.Gaze{AtPoint: true, Point: physics.Vec3{Y: 2}}},
	} {
		world, err := loadDecorated(t, objectWith(`"model": `+model))
		wantProblems(t, err)
		stored, err := level.Decode(world.Encode())
		wantProblems(t, err)
		wantEqual(t, pose{stored.Objects[0].Model.Clip, stored.Objects[0].Model.Gaze}, want)
	}
}

func TestMistakesInDecorPosesAndGoalsAreNamed(t *testing.T) {
	boxWith := func(fields string) string { return objectWith(`"box": [1, 1, 1], ` + fields) }
	for world, want := range map[string]string{
		boxWith(`"texture": "text.png"`):                       `objects[0].texture: cannot use the image "text.png": image: unknown format; allowed: a PNG or a JPEG`,
		boxWith(`"sprite": "wide.png"`):                        `objects[0].sprite: cannot use the image "wide.png": it is 4097 by 1 pixels`,
		boxWith(`"sprite": "../outside.png"`):                  `objects[0].sprite: cannot use the image`,
		boxWith(`"sprite": "tile.png", "texture": "tile.png"`): `objects[0].sprite: conflicts with texture`,
		objectWith(`"sphere": 1, "sign": "Round"`):             `objects[0].sign: is fitted to a box`,

		objectWith(`"model": {"file": "puppet.glb", "clip": "Idel"}`):                      `objects[0].model.clip: the model has no clip "Idel" (did you mean "Idle"?)`,
		objectWith(`"model": {"file": "block.glb", "gaze": {}}`):                           `objects[0].model.gaze: the model has no head`,
		objectWith(`"model": {"file": "puppet.glb", "gaze": {"at": [0, 0, 0], "yaw": 1}}`): `objects[0].model.gaze: is both`,

		worldWith(`"goals": [{"text": "Press {interakt}."}]`): `goals[0].text: there is no control "interakt" (did you mean "interact"?)`,
	} {
		_, err := loadDecorated(t, world)
		wantProblems(t, err, want)
	}
}
