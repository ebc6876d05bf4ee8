package autopilot

import (
	"math"
	"slices"

	"github.com/wayfare/wayfare/physics"
)

// Path is a line of straight legs, seen from above. Its first and last legs go on for ever.
type Path struct {
	points []physics.Vec3
	along  []float32 // How far each point is from the first.
	width  float32
}

// NewPath returns the path through some points, x and z, with room to stray within a width.
func NewPath(points [][2]float32, width float32) *Path {
	p := &Path{width: width}
	for _, xz := range points {
		point, along := physics.Vec3{X: xz[0], Z: xz[1]}, float32(0)
		if last := len(p.points) - 1; last >= 0 {
			along = p.along[last] + point.Sub(p.points[last]).Length()
		}
		p.points, p.along = append(p.points, point), append(p.along, along)
	}
	return p
}

// Length returns the distance from the first point to the last.
func (p *Path) Length() float32 { return p.along[len(p.along)-1] }

// leg returns the number of the point that starts the leg at a distance.
func (p *Path) leg(distance float32) int {
	i, _ := slices.BinarySearch(p.along, distance)
	return max(0, min(i-1, len(p.points)-2))
}

func (p *Path) direction(leg int) physics.Vec3 {
	return p.points[leg+1].Sub(p.points[leg]).Normalized()
}

// At returns the point at a distance along the path and an offset to its right.
func (p *Path) At(distance, offset float32) physics.Vec3 {
	return p.centre(distance).AddScaled(rightOf(p.heading(distance)), offset)
}

// heading is taken over a stretch, so that a lane has no jump at a corner.
func (p *Path) heading(distance float32) physics.Vec3 {
	const stretch = 2
	return p.centre(distance + stretch).Sub(p.centre(distance - stretch)).Normalized()
}

func (p *Path) centre(distance float32) physics.Vec3 {
	leg := p.leg(distance)
	return p.points[leg].AddScaled(p.direction(leg), distance-p.along[leg])
}

// nearest returns the distance, between two others, at which the path is nearest to a
// point. It also returns the gap that is left, and how much of that is to the right.
func (p *Path) nearest(point physics.Vec3, from, to float32) (distance, gap, offset float32) {
	point, gap = flat(point), math.MaxFloat32
	for leg, last := p.leg(from), p.leg(to); leg <= last; leg++ {
		direction := p.direction(leg)
		along := clamp(p.along[leg]+point.Sub(p.points[leg]).Dot(direction), max(from, p.along[leg]), min(to, p.along[leg+1]))
		if away := point.Sub(p.points[leg].AddScaled(direction, along-p.along[leg])); away.Length() < gap {
			distance, gap, offset = along, away.Length(), away.Dot(rightOf(direction))
		}
	}
	return distance, gap, offset
}

func flat(v physics.Vec3) physics.Vec3     { return physics.Vec3{X: v.X, Z: v.Z} }
func rightOf(v physics.Vec3) physics.Vec3  { return physics.Vec3{X: -v.Z, Z: v.X} }
func abs(v float32) float32                { return max(v, -v) }
func clamp(v, least, most float32) float32 { return max(least, min(v, most)) }
func sign(v float32) float32               { return float32(math.Copysign(1, float64(v))) }
