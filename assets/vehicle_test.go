package assets

import (
	"fmt"
	"testing"

	"github.com/wayfare/wayfare/assets/level"
)

func cartWith(box, fields string) string {
	return objectWith(fmt.Sprintf(`"box": [%s], "vehicle": {%s}`, box, fields))
}

func TestVehicleDefaults(t *testing.T) {
	cart := mustLoad(t, cartWith("1.6, 0.3, 2.4", "")).Objects[0]
	wantEqual(t, cart.Mass, 200)
	wantEqual(t, cart.Vehicle, &level.Vehicle{
		Speed: 4, Acceleration: 2, Steering: 0.5, Travel: 0.25, Grip: 0.8, EyeHeight: 1.1, Seats: [][2]float32{{0, -0.6}, {0, 0.6}},
	})
}

func TestDefaultSeatsKeepTheRules(t *testing.T) {
	for length, count := range map[string]int{"1.2": 1, "1.39": 1, "1.4": 2, "30": 2} {
		seats := mustLoad(t, cartWith("1.2, 0.3, "+length, "")).Objects[0].Vehicle.Seats
		wantEqual(t, len(seats), count)
		written := ""
		for _, seat := range seats {
			written += fmt.Sprintf("[%v, %v],", seat[0], seat[1])
		}
		mustLoad(t, cartWith("1.2, 0.3, "+length, `"seats": [`+written+`]`))
	}
}

func TestTuningLimits(t *testing.T) {
	cases := refusals{}
	for field, limits := range map[string][2]float64{
		"speed": {0.5, 40}, "acceleration": {0.25, 10}, "steering": {0.1, 1}, "travel": {0.1, 0.4}, "grip": {0.1, 1},
	} {
		tuned := func(v float64) string { return cartWith("2, 0.3, 2", fmt.Sprintf("%q: %v", field, v)) }
		for i, beyond := range []float64{limits[0] - 0.001, limits[1] + 0.001} {
			cases[tuned(limits[i])] = ""
			cases[tuned(float64(float32(limits[i])))] = ""
			cases[tuned(beyond)] = fmt.Sprintf("objects[0].vehicle.%s: %v is out of range; allowed: a number from %v to %v",
				field, beyond, limits[0], limits[1])
		}
	}
	cases.check(t)
}

func TestDeckAndSeatLimits(t *testing.T) {
	const seats = "objects[0].vehicle.seats"
	seated := func(list string) string { return cartWith("1.6, 0.3, 2.4", `"seats": [`+list+`]`) }
	refusals{
		cartWith("1.2, 0.6, 1.2", ""):    "",
		cartWith("1.19, 0.61, 1.19", ""): "objects[0].box[0]: a deck 1.19 wide\nobjects[0].box[1]: a deck 0.61 thick\nobjects[0].box[2]: a deck 1.19 long",
		cartWith("2, -1, 2", ""):         "objects[0].box[1]: -1 is out of range",
		objectWith(`"vehicle": {}`):      "objects[0].box: is missing",

		seated(""): seats + ": has 0 values",
		seated("[-0.5, -0.9], [0.5, -0.9], [-0.5, 0.9], [0.5, 0.9]"):         "",
		seated("[-0.5, -0.9], [0.5, -0.9], [-0.5, 0.9], [0.5, 0.9], [0, 0]"): seats + ": has 5 values",
		seated("[0, 0], [0.42, 0.56]"):                                       "",
		seated("[0, 0], [0, 0.699]"):                                         seats + "[1]: is 0.699 from seats[0]; allowed: at least 0.7",
		seated("[0.501, 0]"):                                                 seats + "[0]: is not at least 0.3 inside the deck's edge; allowed: x from -0.5 to 0.5, z from -0.9 to 0.9",
		seated("[0, -0.901]"):                                                seats + "[0]: is not at least 0.3 inside",
		seated(`[0, 0], [0, "back"]`):                                        seats + `[1][1]: "back" is the wrong type`,
	}.check(t)
}

func TestSeatsExactlyOnALimitPassOnEveryDeck(t *testing.T) {
	var objects string
	for cm := 140; cm < 5000; cm += 6 {
		side, edge, next := float64(cm)/100, float64(cm/2-30)/100, float64(cm/2-100)/100
		objects += fmt.Sprintf(`{"id": "c%d", "position": [0, 0, 0], "box": [%v, 0.6, %[2]v],
			"vehicle": {"seats": [[%v, -%[3]v], [%v, -%[3]v]]}},`, cm, side, edge, next)
	}
	wantEqual(t, len(mustLoad(t, worldWith(`"objects": [`+objects+`]`)).Objects), 810)
}
