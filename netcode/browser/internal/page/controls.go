package page

import "github.com/wayfare/wayfare/ecs/rules"

// Controls are a game's buttons and then its axes. The page names each by its place.
type Controls struct {
	buttons []rules.Button
	axes    []rules.Axis
}

// Pilot is the part of a client that takes a game's controls.
type Pilot interface {
	Hold(button rules.Button, down bool)
	Tilt(axis rules.Axis, value float32)
}

// NewControls lists those that the rules declare.
func NewControls(r *rules.Rules) Controls { return Controls{r.Buttons(), r.Axes()} }

// Describe returns them as assets/client/src/core/rules.ts declares.
func (c Controls) Describe() []any {
	described := []any{}
	for _, b := range c.buttons {
		keys := []any{}
		for _, code := range b.Keys() {
			keys = appendKey(keys, code, 1)
		}
		described = append(described, Object{"name": b.Name(), "axis": false, "keys": keys})
	}
	for _, a := range c.axes {
		negative, positive := a.Keys()
		described = append(described, Object{"name": a.Name(), "axis": true, "keys": appendKey(appendKey([]any{}, negative, -1), positive, 1)})
	}
	return described
}

func appendKey(keys []any, code string, value int) []any {
	if code == "" {
		return keys
	}
	return append(keys, Object{"code": code, "value": value})
}

// Set gives a pilot the value of the control at a place.
func (c Controls) Set(pilot Pilot, place int, value float32) {
	if place < len(c.buttons) {
		pilot.Hold(c.buttons[place], value != 0)
	} else {
		pilot.Tilt(c.axes[place-len(c.buttons)], value)
	}
}
