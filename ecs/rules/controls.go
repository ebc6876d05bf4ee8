package rules

import (
	"math"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/physics"
)

// The most buttons and axes that a game can declare.
const (
	MaxButtons = 16
	MaxAxes    = 4
)

const (
	axisSteps  = math.MaxInt8
	angleSteps = math.MaxInt16 / math.Pi
)

// Controls is the game's own part of one tick's input, as it is sent. The zero Controls is neutral.
type Controls struct {
	// Held and Pressed have a bit for each button, in the order of their declaration.
	Held, Pressed uint16
	Axes          [MaxAxes]int8
	// Aim is a yaw and a pitch from the gaze.
	Aim [2]int16
}

// Hold puts a button down, which presses it too, or lets it go.
func (c *Controls) Hold(b Button, down bool) {
	if down {
		c.Pressed |= b.bit() &^ c.Held
		c.Held |= b.bit()
	} else {
		c.Held &^= b.bit()
	}
}

// Tilt sets an axis, from -1 to 1.
func (c *Controls) Tilt(a Axis, value float32) {
	c.Axes[a.control.Index] = int8(steps(value, 1, axisSteps))
}

// AimOff aims so many radians left of and above the gaze.
func (c *Controls) AimOff(yaw, pitch float32) {
	c.Aim = [2]int16{int16(steps(physics.WrapAngle(yaw), math.Pi, angleSteps)), int16(steps(pitch, math.Pi, angleSteps))}
}

func steps(value float32, limit, perUnit float64) int {
	if math.IsNaN(float64(value)) {
		return 0
	}
	return int(math.Round(max(-limit, min(float64(value), limit)) * perUnit))
}

// controlsOf returns what a player's controls are in this step, or were in the last.
func controlsOf(w World, player ecs.Entity, c *rulebook.Control) Controls {
	return Component[Controls]{c.In}.Get(w, player)
}

// Button is one of the game's own buttons.
type Button struct{ control *rulebook.Control }

// Button declares a button, and the keys that hold it in a page, as KeyboardEvent.code names them.
func (r *Rules) Button(name string, keys ...string) Button {
	return Button{new(rulebook.AddControl[Controls](r.book(), rulebook.Button, name, keys, MaxButtons))}
}

// Buttons returns those that have been declared.
func (r *Rules) Buttons() (buttons []Button) {
	for _, c := range r.book().Controls(rulebook.Button) {
		buttons = append(buttons, Button{&c})
	}
	return buttons
}

// Name returns the button's name.
func (b Button) Name() string { return b.control.Name }

// Keys returns the keys that hold it.
func (b Button) Keys() []string { return b.control.Keys }

// Held reports whether a player has the button down on this tick.
func (b Button) Held(w World, player ecs.Entity) bool {
	return controlsOf(w, player, b.control).Held&b.bit() != 0
}

// Pressed is true on one tick for each press, however short that was or late it came.
func (b Button) Pressed(w World, player ecs.Entity) bool {
	return controlsOf(w, player, b.control).Pressed&b.bit() != 0
}

func (b Button) bit() uint16 { return 1 << b.control.Index }

// Axis is one of the game's own axes.
type Axis struct{ control *rulebook.Control }

// Axis declares an axis, and the keys that make it -1 and 1 in a page. Those may be empty.
func (r *Rules) Axis(name, negative, positive string) Axis {
	return Axis{new(rulebook.AddControl[Controls](r.book(), rulebook.Axis, name, []string{negative, positive}, MaxAxes))}
}

// Axes returns those that have been declared.
func (r *Rules) Axes() (axes []Axis) {
	for _, c := range r.book().Controls(rulebook.Axis) {
		axes = append(axes, Axis{&c})
	}
	return axes
}

// Name returns the axis's name.
func (a Axis) Name() string { return a.control.Name }

// Keys returns the keys that make it -1 and 1.
func (a Axis) Keys() (negative, positive string) { return a.control.Keys[0], a.control.Keys[1] }

// Value returns where a player has the axis on this tick, from -1 to 1.
func (a Axis) Value(w World, player ecs.Entity) float32 {
	return max(-1, float32(controlsOf(w, player, a.control).Axes[a.control.Index])/axisSteps)
}

// Aim is a direction that a player points in, apart from their gaze.
type Aim struct{ control *rulebook.Control }

// Aim declares the game's one aim.
func (r *Rules) Aim() Aim {
	return Aim{new(rulebook.AddControl[Controls](r.book(), rulebook.Aim, "aim", nil, 1))}
}

// Direction returns a player's aim on this tick, as a unit vector. Until their client aims, it is their gaze.
func (a Aim) Direction(w World, player ecs.Entity) physics.Vec3 {
	off := controlsOf(w, player, a.control).Aim
	return storeOf(w).Things().Aim(player, float32(off[0])/angleSteps, float32(off[1])/angleSteps)
}
