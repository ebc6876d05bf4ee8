package assets

import (
	"math"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

type vehicleFile struct {
	schema.Node
	Drive        string       `json:"drive" choices:"ground water towed"`
	Speed        float32      `json:"speed" range:"0.5 40" default:"4"`
	Acceleration float32      `json:"acceleration" range:"0.25 10" default:"2"`
	Steering     float32      `json:"steering" range:"0.1 1" default:"0.5"`
	Travel       float32      `json:"travel" range:"0.1 0.4" default:"0.25"`
	Grip         float32      `json:"grip" range:"0.1 1" default:"0.8"`
	EyeHeight    float32      `json:"eyeHeight" range:"0.1 5" default:"1.1"`
	Seats        [][2]float32 `json:"seats" range:"-50000 50000" count:"1 4"`
	Wheels       [][2]float32 `json:"wheels" range:"-100 100" count:"4 4"`
}

var drives = map[string]level.Drive{"water": level.Water, "towed": level.Towed}

const (
	defaultVehicleMass = 200
	minDeckSide        = 1.2
	maxDeckThickness   = 0.6
	minSeatSpacing     = 0.7
	minSeatMargin      = 0.3
	minWheelSpacing    = 0.4
	// maxOutrigger is how far beyond the deck a wheel may be. Much farther, and the springs no longer hold a small deck up.
	maxOutrigger = 3

	// roundingSlack lets a seat stand exactly on a limit that binary floats cannot hold.
	roundingSlack = 1e-5
)

func (f *objectFile) compileVehicle() *level.Vehicle {
	v := f.Vehicle
	deckFits := f.Has("box") && f.Sound("box") && f.checkDeck()
	drive := drives[v.Drive]
	switch {
	case drive == level.Towed && v.Has("seats"):
		v.At("seats").Reportf("a trailer has no seats; allowed: leave them out, and ride it standing")
	case drive == level.Towed:
	case !v.Has("seats"):
		v.Seats = defaultSeats(f.Box[2])
	case v.Sound("seats"):
		v.checkSeatSpacing()
		if deckFits {
			v.checkSeatMargins(f.Box[0], f.Box[2])
		}
	}
	if v.Has("wheels") && v.Sound("wheels") {
		v.checkWheels(drive)
		if deckFits {
			v.checkOutriggers(f.Box[0], f.Box[2])
		}
	}
	return &level.Vehicle{
		Drive: drive, Wheels: v.Wheels,
		Speed: v.Speed, Acceleration: v.Acceleration, Steering: v.Steering,
		Travel: v.Travel, Grip: v.Grip, EyeHeight: v.EyeHeight, Seats: v.Seats,
	}
}

// defaultSeats puts a passenger behind the driver, if the deck is long enough.
func defaultSeats(length float32) [][2]float32 {
	if length < 2*minSeatSpacing {
		return [][2]float32{{0, 0}}
	}
	return [][2]float32{{0, -length / 4}, {0, length / 4}}
}

// checkDeck reports whether the deck has any place for a seat.
func (f *objectFile) checkDeck() bool {
	box := f.At("box")
	if f.Box[0] < minDeckSide {
		box.Index(0).Reportf("a deck %v wide is too narrow for a vehicle; allowed: at least %v", f.Box[0], minDeckSide)
	}
	if f.Box[1] > maxDeckThickness {
		box.Index(1).Reportf("a deck %v thick is too thick for a vehicle; allowed: at most %v", f.Box[1], maxDeckThickness)
	}
	if f.Box[2] < minDeckSide {
		box.Index(2).Reportf("a deck %v long is too short for a vehicle; allowed: at least %v", f.Box[2], minDeckSide)
	}
	return min(f.Box[0], f.Box[2]) >= 2*minSeatMargin
}

func (v *vehicleFile) checkSeatSpacing() {
	for i, seat := range v.Seats {
		for j, other := range v.Seats[:i] {
			distance := math.Hypot(float64(seat[0]-other[0]), float64(seat[1]-other[1]))
			if distance < minSeatSpacing-roundingSlack {
				v.At("seats").Index(i).Reportf("is %.5g from seats[%d]; allowed: at least %v between seats",
					distance, j, minSeatSpacing)
			}
		}
	}
}

func (v *vehicleFile) checkSeatMargins(width, length float32) {
	limitX, limitZ := float64(width/2)-minSeatMargin, float64(length/2)-minSeatMargin
	for i, seat := range v.Seats {
		if math.Abs(float64(seat[0])) > limitX+roundingSlack || math.Abs(float64(seat[1])) > limitZ+roundingSlack {
			v.At("seats").Index(i).Reportf(
				"is not at least %v inside the deck's edge; allowed: x from %.5g to %.5g, z from %.5g to %.5g",
				minSeatMargin, -limitX, limitX, -limitZ, limitZ)
		}
	}
}

func (v *vehicleFile) checkWheels(drive level.Drive) {
	w := v.Wheels
	switch {
	case drive == level.Water:
		v.At("wheels").Reportf("a raft has no wheels; allowed: leave them out")
	case min(w[1][0]-w[0][0], w[3][0]-w[2][0], w[2][1]-w[0][1], w[3][1]-w[1][1]) < minWheelSpacing-roundingSlack:
		v.At("wheels").Reportf("are out of order or too close; allowed: front left, front right, rear left, rear right, "+
			"at least %v apart, where left is -x and the front is -z", minWheelSpacing)
	}
}

func (v *vehicleFile) checkOutriggers(width, length float32) {
	for i, wheel := range v.Wheels {
		beyond := max(math.Abs(float64(wheel[0]))-float64(width/2), math.Abs(float64(wheel[1]))-float64(length/2))
		if beyond > maxOutrigger+roundingSlack {
			v.At("wheels").Index(i).Reportf("is %.5g beyond the deck's edge; allowed: at most %v", beyond, maxOutrigger)
		}
	}
}
