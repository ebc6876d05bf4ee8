package assets

import (
	"iter"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// Step is a stretch of a scenario with the same inputs. Its lists follow the
// order of the scenario's travelers.
type Step struct {
	Ticks  int          // at least 1
	Press  []Press      // on its first tick
	Orders []Order      // on its first tick
	Crater *level.Brush // on its first tick, in the first room
	Hold   []Hold       // on all its ticks
	Expect Expect       // after its last tick
}

// Press is a tap of a button.
type Press struct {
	Traveler string
	Button   string // "interact" or "jump"
}

// Hold is a traveler's movement, or a driver's throttle and steering.
type Hold struct {
	Traveler       string
	Forward, Right float32 // from -1 to 1
	Handbrake      bool
	Yaw            *float32 // nil: the traveler keeps facing the same way
}

type stepFile struct {
	schema.Node
	Ticks int                 `json:"ticks" range:"1 1000000000" default:"1"`
	Press map[string]string   `json:"press" choices:"interact jump" count:"0 1024"`
	Hold  map[string]holdFile `json:"hold" count:"0 1024"`
	ordersFile
	Expect expectFile  `json:"expect"`
	Crater *craterFile `json:"crater"`
}

type holdFile struct {
	Forward   float32 `json:"forward" range:"-1 1"`
	Right     float32 `json:"right" range:"-1 1"`
	Handbrake bool    `json:"handbrake"`
	Yaw       *angle  `json:"yaw"`
}

func (f *stepFile) compile(names *cast) Step {
	step := Step{Ticks: f.Ticks, Expect: f.Expect.compile(names), Orders: f.compileOrders(f.Node, names), Crater: f.Crater.compile(names)}
	for name, button := range byTraveler(names, f.Node, "press", f.Press) {
		step.Press = append(step.Press, Press{Traveler: name, Button: button})
	}
	for name, hold := range byTraveler(names, f.Node, "hold", f.Hold) {
		step.Hold = append(step.Hold, Hold{
			Traveler: name, Forward: hold.Forward, Right: hold.Right, Handbrake: hold.Handbrake, Yaw: (*float32)(hold.Yaw),
		})
	}
	return step
}

// byTraveler yields the values of a field whose keys are travelers, in the
// order of the scenario's travelers. It reports any other key.
func byTraveler[T any](names *cast, parent schema.Node, field string, values map[string]T) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		if len(values) == 0 {
			return
		}
		for name, key := range parent.At(field).Keys() {
			if !names.unnamed && !slices.Contains(names.travelers, name) {
				key.Reportf("there is no traveler %s%s", schema.Quote(name), schema.Alternatives(name, names.travelers))
			}
		}
		for _, name := range names.travelers {
			if value, ok := values[name]; ok && !yield(name, value) {
				return
			}
		}
	}
}
