package netcode

import "github.com/wayfare/wayfare/internal/sim"

// Buttons is a set of the built-in buttons.
type Buttons = sim.Buttons

// The buttons, for [Client.Press].
const (
	Interact = sim.Interact
	Jump     = sim.Jump
)

// Action is what the interact button does. Package game names its values.
type Action = sim.Action

// Kind says what a thing is.
type Kind = sim.Kind

// The kinds of thing.
const (
	KindScenery    = sim.KindScenery // An object on a path.
	KindTraveler   = sim.KindTraveler
	KindVehicle    = sim.KindVehicle
	KindItem       = sim.KindItem
	KindCargo      = sim.KindCargo // Any other dynamic object.
	KindProp       = sim.KindProp  // An object without mass that a game can move or destroy.
	KindProjectile = sim.KindProjectile
)

// Gaze is the direction in which a traveler looks, in the world: its Yaw and its Pitch.
type Gaze = sim.Gaze

// Wheels is how to draw a vehicle's wheels: the front pair's Steer angle, each hub's Drop below
// its mount, the Speed at which they roll, and whether the rear pair is Locked.
type Wheels = sim.Wheels

// Keepsakes is a set of names. All yields them, and Has asks for one.
type Keepsakes = sim.Names

// Resources is a count for each of some names. All yields them, and Of returns one.
type Resources = sim.Counts
