package assets

import "testing"

func trainWith(cart, trailer string) string {
	return worldWith(`"objects": [
		{"id": "flag", "box": [0.1, 1, 0.1], "position": [0, 1.3, 3], "mass": 1, "joint": {"to": "trailer"}},
		{"id": "cart", "box": [1.6, 0.3, 2.4], "position": [0, 0.6, 0], "vehicle": {}` + cart + `},
		{"id": "trailer", "box": [1.6, 0.3, 2], "position": [0, 0.6, 3], "vehicle": {"drive": "towed"}, "joint": {"to": "cart"}` + trailer + `},
		{"id": "lamp", "position": [0, 1, 0], "item": {}}]`)
}

func TestWhatIsJoinedSharesOneScope(t *testing.T) {
	const fleet, room = `, "scope": "fleet"`, `, "scope": "room"`
	var got []bool
	for _, o := range mustLoad(t, trainWith(fleet, "")).Objects {
		got = append(got, o.Fleet)
	}
	wantEqual(t, got, []bool{true, true, true, false})
	refusals{
		trainWith(fleet, fleet):                           "",
		trainWith("", room):                               "",
		objectWith(`"item": {}` + fleet):                  "",
		trainWith(fleet, room):                            `objects[2].scope: differs from that of "cart", to which it is joined`,
		trainWith("", fleet):                              `objects[2].scope: differs from that of "cart", to which it is joined`,
		objectWith(`"box": [1, 1, 1], "mass": 1` + fleet): `objects[0].scope: "fleet" is for a vehicle or an item`,
	}.check(t)
}
