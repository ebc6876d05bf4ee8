package assets

import (
	"fmt"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// ballsWith returns a world of spheres named a, b, c and so on, each with more fields.
func ballsWith(fields ...string) string {
	list := ""
	for i, more := range fields {
		list += fmt.Sprintf(`{"id": "%c", "sphere": 1, "position": [1, 0, 0], %s},`, 'a'+i, more)
	}
	return worldWith(`"objects": [` + list + `]`)
}

func idsOf(objects []level.Object) (ids string) {
	for i := range objects {
		ids += objects[i].ID
	}
	return ids
}

func TestAChildIsPlacedInItsParentsFrame(t *testing.T) {
	// The middle one's shape lies off its position, which must not shift its child.
	world := mustLoad(t, worldWith(`"objects": [
		{"id": "hand", "sphere": 1, "position": [0, 0, -1], "parent": "arm"},
		{"id": "arm", "parts": [{"sphere": 1, "position": [0, 3, 0]}], "position": [0, 0, -2], "rotation": [0, 1.5707963, 0], "parent": "body"},
		{"id": "body", "sphere": 1, "position": [10, 0, 0], "rotation": [0, 1.5707963, 0]}]`))
	for i, want := range []physics.Vec3{{X: 8, Z: 1}, {X: 8, Y: 3}, {X: 10}} {
		if got := world.Objects[i].Pose.Position; got.Sub(want).Length() > 1e-5 {
			t.Errorf("%s is at %v, want %v", world.Objects[i].ID, got, want)
		}
	}
}

func TestATemplateTakesWhatItHolds(t *testing.T) {
	world := mustLoad(t, ballsWith(`"parent": "b"`, `"mass": 1, "joint": {"to": "c"}`, `"template": true, "mass": 1`,
		`"template": false`, `"parent": "d"`, `"template": true, "item": {}`))
	wantEqual(t, [2]string{idsOf(world.Templates), idsOf(world.Objects)}, [2]string{"abcf", "de"})
}

func TestFamilyRefusals(t *testing.T) {
	line := []string{`"mass": 1`}
	for i := range maxAncestors + 1 {
		line = append(line, fmt.Sprintf(`"parent": "%c"`, 'a'+i))
	}
	refusals{
		ballsWith(line[:maxAncestors+1]...):                       "",
		ballsWith(line...):                                        "objects[9].parent: leads into a loop or a long line",
		ballsWith(`"parent": "a"`):                                "objects[0].parent: leads into a loop",
		ballsWith(`"parent": "aa"`):                               `objects[0].parent: there is no object "aa" (did you mean "a"?)`,
		ballsWith(`"item": {}`, `"parent": "a"`):                  "objects[1].parent: an item does not hold anything",
		ballsWith(`"mass": 1`, `"parent": "a", "path": {}`):       "objects[1].parent: conflicts with path",
		ballsWith(`"mass": 1`, `"parent": "a", "template": true`): `objects[1].template: is held by "a", which is placed`,
		ballsWith(`"template": true, "path": {}`):                 `objects[0].path: this object is of the template "a"`,
		worldWith(`"objects": [{"id": "cart", "box": [2, 0.3, 2], "position": [0, 0, 0], "vehicle": {}, "scope": "fleet"},
			{"id": "mast", "sphere": 1, "position": [0, 1, 0], "parent": "cart"}]`): `objects[1].parent: "cart" is of the fleet`,
	}.check(t)
}
