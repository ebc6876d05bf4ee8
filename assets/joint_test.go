package assets

import (
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func TestBothFramesOfAJointMeetWhereItWasPut(t *testing.T) {
	objects := mustLoad(t, worldWith(`"objects": [
		{"id": "lid", "box": [1, 1, 1], "position": [1, 2, 3], "rotation": [0.3, 1, 0], "mass": 1,
		 "joint": {"to": "chest", "position": [4, 5, 6], "axis": [2, 0, 0], "limits": [0, 1.5], "friction": 3}},
		{"id": "chest", "box": [1, 1, 1], "position": [-1, 0, 0], "rotation": [0, 0, 2]}]`)).Objects
	joint := objects[0].Joint
	wantEqual(t, *joint, level.Joint{Type: level.Hinge, To: "chest", Own: joint.Own, Other: joint.Other, Most: 1.5, Friction: 3})
	own, other := objects[0].Pose.Mul(joint.Own), objects[1].Pose.Mul(joint.Other)
	wantNear(t, own.Position, xyz(4, 5, 6))
	wantNear(t, other.Position, xyz(4, 5, 6))
	wantNear(t, own.Rotation.Rotate(xyz(0, 1, 0)), xyz(1, 0, 0))
	wantNear(t, own.Rotation.Rotate(xyz(1, 2, 3)), other.Rotation.Rotate(xyz(1, 2, 3)))
}

func TestOnlyATrailerThatCanSwingCollidesWithWhatHoldsItUnlessTold(t *testing.T) {
	const trailer = `"vehicle": {"drive": "towed"}, `
	for fields, want := range map[string]bool{
		`"mass": 1, "joint": {"to": "cart"}`:                  false,
		`"mass": 1, "joint": {"to": "cart", "collide": true}`: true,
		trailer + `"joint": {"to": "cart"}`:                   true,
		trailer + `"joint": {"to": "cart", "type": "ball"}`:   true,
		trailer + `"joint": {"to": "cart", "type": "fixed"}`:  false,
		trailer + `"joint": {"to": "cart", "collide": false}`: false,
	} {
		world := mustLoad(t, objectWith(`"box": [2, 0.3, 2], `+fields+`}, {"id": "cart", "position": [0, 0, -3], "box": [2, 0.3, 2], "vehicle": {}`))
		if decoded, err := level.DecodeObject(world.Objects[0].Encode()); err != nil || decoded.Joint.Collide != want {
			t.Errorf("%s: got %+v, %v", fields, decoded, err)
		}
	}
}

func TestJointAndTrailerRefusals(t *testing.T) {
	const crate, cart = `"box": [1, 1, 1], "mass": 1, `, `"box": [2, 0.3, 2], `
	pair := func(first, second string) string {
		return objectWith(first + `}, {"id": "p", "position": [0, 0, 3], ` + second)
	}
	refusals{
		objectWith(crate + `"joint": {}`):                                  "",
		objectWith(`"box": [1, 1, 1], "joint": {}`):                        "objects[0].joint: this object is not dynamic",
		objectWith(crate + `"joint": {"to": "post"}`):                      `objects[0].joint.to: there is no object "post"`,
		objectWith(crate + `"joint": {"to": "o"}`):                         "objects[0].joint.to: leads into a loop",
		objectWith(crate + `"joint": {"axis": [0, 0, 0]}`):                 "objects[0].joint.axis: has no direction",
		objectWith(crate + `"joint": {"limits": [0.5, 1]}`):                "objects[0].joint.limits: leave no room to turn",
		objectWith(crate + `"joint": {"type": "ball", "limits": [-1, 1]}`): "objects[0].joint.limits: this joint is not a hinge",
		objectWith(crate + `"joint": {"position": [1, 2002, 3]}`):          "objects[0].joint.position: is 2000 from the object's centre; allowed: at most 500",
		pair(crate+`"joint": {"to": "p"}`, `"item": {}`):                   "objects[0].joint.to: an item does not collide",

		objectWith(cart + `"vehicle": {}, "joint": {}`):                                                           "objects[0].joint: a vehicle must be free to cross",
		objectWith(cart + `"vehicle": {"drive": "towed"}`):                                                        "objects[0].joint: is missing",
		pair(cart+`"vehicle": {}`, cart+`"vehicle": {"drive": "towed"}, "joint": {"to": "o"}`):                    "",
		pair(cart+`"vehicle": {}`, cart+`"vehicle": {"drive": "towed", "seats": [[0, 0]]}, "joint": {"to": "o"}`): "objects[1].vehicle.seats: a trailer has no seats",
		objectWith(cart + `"vehicle": {"wheels": [[-1, -1], [1, -1], [-0.2, 0], [0.2, 0]]}`):                      "",
		objectWith(cart + `"vehicle": {"wheels": [[-1, 1], [1, 1], [-1, -1], [1, -1]]}`):                          "objects[0].vehicle.wheels: are out of order",
		objectWith(cart + `"vehicle": {"wheels": [[-4, -4], [4, -4], [-4, 4], [4, 9]]}`):                          "objects[0].vehicle.wheels[3]: is 8 beyond the deck's edge",
		objectWith(cart + `"vehicle": {"drive": "water", "wheels": [[-1, -1], [1, -1], [-1, 1], [1, 1]]}`):        "objects[0].vehicle.wheels: a raft has no wheels",
	}.check(t)
}
