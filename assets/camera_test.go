package assets

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func TestAWorldMayChooseItsCamera(t *testing.T) {
	for field, want := range map[string]level.Camera{
		`"objects": []`: level.AnyCamera, `"camera": "chase"`: level.Chase, `"camera": "first-person"`: level.FirstPerson,
	} {
		wantEqual(t, mustLoad(t, worldWith(field)).Camera, want)
	}
	refusals{worldWith(`"camera": "drone"`): `camera: "drone" is unknown; allowed: "chase", "first-person"`}.check(t)
}
