package scenario

import (
	"maps"
	"slices"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/server/internal/headless"
)

// inputs are those of the next tick, by traveler.
type inputs map[string]sim.Input

// firstInputs turns the travelers who start with a yaw of their own.
func firstInputs(s *assets.Scenario) inputs {
	first := inputs{}
	for _, t := range s.Travelers {
		if t.Yaw != nil {
			first[t.Name] = sim.Input{Looking: true, Gaze: sim.Gaze{Yaw: *t.Yaw}}
		}
	}
	return first
}

func addInputs(next inputs, step *assets.Step, first bool) {
	for _, hold := range step.Hold {
		in := next[hold.Traveler]
		in.Forward, in.Right, in.Handbrake = hold.Forward, hold.Right, hold.Handbrake
		// Only once, so that a doorway or a turning deck can turn the traveler later.
		if first && hold.Yaw != nil {
			in.Looking, in.Gaze.Yaw = true, *hold.Yaw
		}
		next[hold.Traveler] = in
	}
	for _, press := range step.Press {
		if in := next[press.Traveler]; first {
			in.Buttons |= map[string]sim.Buttons{"interact": sim.Interact, "jump": sim.Jump}[press.Button]
			next[press.Traveler] = in
		}
	}
}

// giveInputs uses the inputs up, in order, so that a scenario always records the same calls.
func giveInputs(region *headless.Region, next inputs) {
	for _, name := range slices.Sorted(maps.Keys(next)) {
		if state, e := region.Find(name); state != nil {
			state.SetInput(e, next[name])
		}
	}
	clear(next)
}
