package page_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/browser/internal/page"
	"github.com/wayfare/wayfare/physics"
)

func TestShapesAndVehiclesHaveThePagesShapes(t *testing.T) {
	size := physics.Vec3{X: 2, Y: 0.5, Z: 3}
	pose := physics.Pose{Position: physics.Vec3{Z: -2}, Rotation: physics.Quat{Y: 1}}
	const unplaced = `"size":[0,0,0],"position":[0,0,0],"rotation":[0,0,0,0]`
	for name, c := range map[string]struct {
		object      level.Object
		field, want string
	}{
		"compound": {
			level.Object{Parts: []level.Part{
				{Form: level.Box, Size: size, Pose: pose}, {Form: level.Sphere}, {Form: level.Capsule},
				{Form: level.Hull, Points: []physics.Vec3{size}},
			}},
			"parts", `[{"form":"box","points":[],"size":[2,0.5,3],"position":[0,0,-2],"rotation":[0,1,0,0]},
			{"form":"sphere","points":[],` + unplaced + `}, {"form":"capsule","points":[],` + unplaced + `},
			{"form":"hull","points":[[2,0.5,3]],` + unplaced + `}]`,
		},
		"raft": {
			level.Object{Box: size, Vehicle: &level.Vehicle{Drive: level.Water, Seats: [][2]float32{{0, 1}}}},
			"vehicle", `{"drive":"water","seats":[[0,1]],"eyeHeight":0,"mounts":[],"probeRadius":0.2}`,
		},
		"trailer": {
			level.Object{Box: size, Joint: &level.Joint{Own: pose}, Vehicle: &level.Vehicle{
				Drive: level.Towed, Wheels: [][2]float32{{-1, 0}, {1, 0}, {-2, 1}, {2, 1}},
			}},
			"vehicle", `{"drive":"towed","seats":[],"eyeHeight":0,"probeRadius":0.2,"hitch":[0,0,-2],
			"mounts":[[-1,-0.25,0],[1,-0.25,0],[-2,-0.25,1],[2,-0.25,1]]}`,
		},
	} {
		event := thingEvent(netcode.Description{Object: &c.object})
		requireCrossable(t, event)
		object, _ := event["object"].(page.Object)
		encoded, err := json.Marshal(object[c.field])
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(parse(t, []byte(c.want)), parse(t, encoded)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
