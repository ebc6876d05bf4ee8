package assets

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/gltf"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// maxModelWheels is the most nodes of a vehicle that turn. Any others stay as they are.
const maxModelWheels = 32

var (
	wheelName = regexp.MustCompile(`(?i)wheel|tyre|(^|[^a-z])tire|(?-i:Tire)`)
	// These have "wheel" in their names, but do not roll.
	notWheelName = regexp.MustCompile(`(?i)steering|spare|flywheel|wheel[^a-z]*(arch|well|hous|guard|base|barrow)`)
)

// wheels finds a model's wheels by their names, and measures them.
func (s *modelSource) wheels(place placement) []level.ModelWheel {
	wheels := s.wheelsAmong(s.nodes, place)
	return wheels[:min(len(wheels), maxModelWheels)]
}

func (s *modelSource) wheelsAmong(nodes []gltf.Node, place placement) (wheels []level.ModelWheel) {
	for _, n := range nodes {
		if notWheelName.MatchString(n.Name) && len(s.vertices) > n.To-n.From {
			continue
		}
		within := s.wheelsAmong(n.Children, place)
		if wheelName.MatchString(n.Name) {
			b := boundsOf(place.applyAll(s.vertices[n.From:n.To]))
			wheel := level.ModelWheel{Node: n.Index, Hub: b.centre(), Radius: b.size().Y / 2}
			// A wheel takes its rim and its tyre along. A group of wheels is not one, nor are four that were joined.
			if isRound(b.size()) && !slices.ContainsFunc(within, func(w level.ModelWheel) bool { return w.Hub.Sub(wheel.Hub).Length() > wheel.Radius }) {
				within = []level.ModelWheel{wheel}
			}
		}
		wheels = append(wheels, within...)
	}
	return wheels
}

// isRound reports whether something of a size could turn about the X axis.
func isRound(size physics.Vec3) bool {
	return size.Y > 0 && max(size.Y, size.Z) < 1.5*min(size.Y, size.Z)
}

// adoptWheels puts a vehicle's springs at its model's outermost wheels, unless
// its author has placed them, or the model has no wheel in each corner.
func (f *objectFile) adoptWheels(wheels []level.ModelWheel) {
	if f.Vehicle.Has("wheels") {
		return
	}
	var left, right [][2]float32
	for _, w := range wheels {
		switch at := [2]float32{w.Hub.X, w.Hub.Z}; {
		case max(at[0], -at[0])-f.Box[0]/2 > maxOutrigger, max(at[1], -at[1])-f.Box[2]/2 > maxOutrigger:
			return
		case at[0] <= -minWheelSpacing/2:
			left = append(left, at)
		case at[0] >= minWheelSpacing/2:
			right = append(right, at)
		}
	}
	frontFirst := func(a, b [2]float32) int { return cmp.Compare(a[1], b[1]) }
	for _, side := range [][][2]float32{left, right} {
		// With both axles on one side of its centre, it would tip over.
		if slices.SortFunc(side, frontFirst); len(side) < 2 || side[0][1] > -minWheelSpacing/2 || side[len(side)-1][1] < minWheelSpacing/2 {
			return
		}
	}
	f.Vehicle.Wheels = [][2]float32{left[0], right[0], left[len(left)-1], right[len(right)-1]}
}
