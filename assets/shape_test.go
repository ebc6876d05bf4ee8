package assets

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

func wantNear(t *testing.T, got, want physics.Vec3) {
	t.Helper()
	if got.Sub(want).Length() > 1e-3 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRoundShapes(t *testing.T) {
	for fields, want := range map[string]level.Part{
		`"sphere": 0.5`:       {Form: level.Sphere, Size: xyz(1, 1, 1), Pose: poseAt(0, 0, 0)},
		`"capsule": [0.5, 3]`: {Form: level.Capsule, Size: xyz(1, 3, 1), Pose: poseAt(0, 0, 0)},
	} {
		object := mustLoad(t, objectWith(fields)).Objects[0]
		wantEqual(t, object.Parts, []level.Part{want})
		wantEqual(t, object.Box, want.Size)
	}
}

func TestAnObjectIsMovedToItsCentreOfMassAndItsShapeIsNot(t *testing.T) {
	objects := mustLoad(t, worldWith(`"objects": [
		{"id": "wedge", "position": [10, 0, 0], "hull": [[0, 0, 0], [4, 0, 0], [0, 4, 0], [0, 0, 4]]},
		{"id": "hammer", "position": [0, 5, 0], "rotation": [0, 1.5707964, 0], "parts": [
			{"box": [1, 1, 1]}, {"box": [1, 1, 3], "position": [4, 0, 0]}]}]`)).Objects
	wedge, hammer := objects[0], objects[1]
	wantNear(t, wedge.Pose.Position, xyz(11, 1, 1))
	wantNear(t, wedge.Pose.Mul(wedge.Parts[0].Pose).Apply(wedge.Parts[0].Points[1]), xyz(14, 0, 0))
	wantNear(t, hammer.Pose.Position, xyz(0, 5, -3))
	wantNear(t, hammer.Pose.Apply(hammer.Parts[1].Pose.Position), xyz(0, 5, -4))
	wantNear(t, hammer.Box, xyz(7, 1, 3))
}

func TestShapeRefusals(t *testing.T) {
	refusals{
		objectWith(`"sphere": 0`):                                          "objects[0].sphere: 0 is out of range",
		objectWith(`"sphere": 101, "mass": 1`):                             "objects[0].sphere: 202 is too large for a dynamic object",
		objectWith(`"capsule": [1, 2]`):                                    "",
		objectWith(`"capsule": [1, 1.9]`):                                  "objects[0].capsule: a height of 1.9 is less than its two caps",
		objectWith(`"box": [1, 1, 1], "sphere": 1`):                        "objects[0].sphere: conflicts with box",
		objectWith(`"sphere": 1, "vehicle": {}`):                           "objects[0].sphere: a vehicle's deck and a prop are fitted to a box",
		objectWith(`"sphere": 1, "restitution": 2`):                        "objects[0].restitution: 2 is out of range",
		objectWith(`"hull": [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]`): "objects[0].hull: ",
		objectWith(`"parts": []`):                                          "objects[0].parts: ",
		objectWith(`"parts": [7]`):                                         "objects[0].parts[0]: 7 is the wrong type",
		objectWith(`"parts": [{"position": [1, 0, 0]}]`):                   "objects[0].parts[0].box: is missing",
	}.check(t)
}

func TestAPathMovesPartsAsFarAsItMovesTheirPosition(t *testing.T) {
	const parts = `"parts": [{"box": [1, 1, 1], "position": [5, 0, 0]}], `
	lift := mustLoad(t, objectWith(parts+`"path": {"to": [1, 9, 3]}`)).Objects[0]
	wantNear(t, lift.Pose.Position, xyz(6, 2, 3))
	wantNear(t, lift.Path.To, xyz(6, 9, 3))
	wantNear(t, mustLoad(t, objectWith(parts+`"path": {}`)).Objects[0].Path.To, xyz(6, 2, 3))
}
