package sim

import (
	"math"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/physics"
)

// Buttons is a set of buttons that were pressed on one tick.
type Buttons uint8

// The buttons.
const (
	Interact Buttons = 1 << iota
	Jump
	// IfOnFoot and IfSeated say how the player saw their traveler. A press that
	// finds them otherwise is dropped, so a late or repeated one never undoes the first.
	IfOnFoot
	IfSeated
)

// MaxPitch is how far up or down a traveler can look, in radians.
const MaxPitch = 1.5

// Input is all that a player says on one tick. It states wishes, never a force
// or a pose. The zero Input is neutral.
type Input struct {
	// Forward and Right run from -1 to 1, relative to the traveler's gaze. For
	// a driver they are the throttle and the steering.
	Forward, Right float32
	Buttons        Buttons
	// Handbrake is held, like the axes, and counts only for a driver.
	Handbrake bool
	// Gaze counts only if Looking is set.
	Gaze    Gaze
	Looking bool
	// Own has the game's own buttons, axes and aim.
	Own rules.Controls
}

// Clamped returns the input with every number in its range, and NaN as zero.
func (in Input) Clamped() Input {
	in.Forward, in.Right = clamp(in.Forward, 1), clamp(in.Right, 1)
	in.Gaze = Gaze{Yaw: physics.WrapAngle(clamp(in.Gaze.Yaw, 1000*math.Pi)), Pitch: clamp(in.Gaze.Pitch, MaxPitch)}
	return in
}

// Neutral returns the input with only its gaze left.
func (in Input) Neutral() Input { return Input{Gaze: in.Gaze, Looking: in.Looking} }

// clamp limits v to between -limit and limit, and turns NaN into zero.
func clamp(v, limit float32) float32 {
	switch {
	case v > limit:
		return limit
	case v >= -limit:
		return v
	case v < -limit:
		return -limit
	default:
		return 0
	}
}

// Action is what the interact button does in some situation.
type Action uint8

// The actions.
const (
	ActionNone    Action = iota
	ActionTake           // Pick the target up.
	ActionDrive          // Take the target's first seat.
	ActionRide           // Take another of its seats.
	ActionBlocked        // Nothing: the way to the target's free seat is blocked.
	ActionStand          // Leave the seat.
	ActionEnter          // Go through the doorway on foot.
	ActionTravel         // Go through it with the vehicle and all aboard.
	ActionRight          // Set the overturned target back on its wheels.
	ActionOpen           // Open the target, a door.
	ActionClose          // Shut it.
	ActionUse            // Use the target.
	ActionLand           // Leave god mode.
)
