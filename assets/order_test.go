package assets

import "testing"

func TestAStepsOrdersNameTravelersAndRoomsThatExist(t *testing.T) {
	step := func(fields string) string {
		return `{"format": 1, "worlds": [{"format": 1, "id": "w"}], "travelers": [{"name": "ann"}], "steps": [{` + fields + `}]}`
	}
	refusals{
		step(`"visit": {"ann": "w:2"}, "callHome": {"ann": "cart"}`): "",
		step(`"visit": {"ann": "w:3"}`):                              `steps[0].visit.ann: there is no room "w:3"`,
		step(`"drop": {"bo": "lamp"}`):                               `steps[0].drop.bo: there is no traveler "bo"`,
		step(`"handOver": {"ann": {"item": "lamp", "to": "bo"}}`):    `steps[0].handOver.ann.to: there is no traveler "bo"`,
		step(`"expect": {"flags": {"x": []}}`):                       `steps[0].expect.flags.x: there is no room "x"`,
	}.check(t)
}
