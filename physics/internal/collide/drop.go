package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Rest is where a ball, let straight down onto a solid, stops.
type Rest struct {
	Point  geom.Vec3 // where it touches
	Height float32   // of its centre
	Level  float32   // the y of the normal of the most nearly level face at that point
	OnEdge bool
}

// DropOnBox lets a ball down by at most a distance. A ball that starts in the box does not rest on it.
func DropOnBox(center geom.Vec3, radius, distance float32, box *geom.Box) (Rest, bool) {
	const maxSteps, closeEnough = 16, tuning.Skin / 20
	start, up := box.Axes.In(center.Sub(box.Center)), geom.V(box.Axes[0].Y, box.Axes[1].Y, box.Axes[2].Y)
	var fallen float32
	// Newton's method, as in advance.
	for step := 0; ; step++ {
		away := beyond(start.AddScaled(up, -fallen), box.Half)
		length, rise := away.Length(), away.Dot(up)
		gap := length - radius
		if rise <= touching || step == 0 && gap < -tuning.Skin {
			return Rest{}, false
		}
		if geom.Abs(gap) < closeEnough && step > 0 || step == maxSteps {
			center.Y -= fallen
			rest := Rest{Point: center.Sub(box.Axes.Out(away)), Height: center.Y}
			rest.Level, rest.OnEdge = levelAt(away, up)
			return rest, true
		}
		if fallen += geom.Mul(gap, length) / rise; fallen > distance {
			return Rest{}, false
		}
	}
}

// levelAt looks at the faces of a box that a point is beyond.
func levelAt(away, up geom.Vec3) (level float32, onEdge bool) {
	ups, faces := geom.Array(up), 0
	for k, distance := range geom.Array(away) {
		if distance != 0 {
			level = geom.Max(level, geom.Mul(ups[k], geom.CopySign(1, distance)))
			faces++
		}
	}
	return level, faces > 1
}

// DropOnTriangle lets a ball down from any height onto a triangle that faces up, unless it would stop at or below a floor.
func DropOnTriangle(center geom.Vec3, radius, floor float32, t *geom.Triangle) (rest Rest, ok bool) {
	front := t.Normal()
	rest = Rest{Height: center.Y + (radius-center.Sub(t[0]).Dot(front))/front.Y, Level: front.Y}
	if rest.Height <= floor {
		return rest, false
	}
	rest.Point = geom.V(center.X, rest.Height, center.Z).AddScaled(front, -radius)
	if over(rest.Point, t, front) {
		return rest, true
	}
	rest.Height, rest.OnEdge = floor, true
	for i := range t {
		if point, height, hit := dropOnEdge(center, radius, t[i], t[following[i]]); hit && height > rest.Height {
			rest.Point, rest.Height, ok = point, height, true
		}
	}
	return rest, ok
}

// dropOnEdge works in the upright plane through the edge, which cuts a disc from the ball.
func dropOnEdge(center geom.Vec3, radius float32, from, to geom.Vec3) (point geom.Vec3, height float32, ok bool) {
	edge, offset := to.Sub(from), geom.Flat(center.Sub(from))
	runSquared, side := geom.Flat(edge).LengthSquared(), offset.Cross(edge).Y
	discSquared := geom.Mul(radius, radius) - geom.Mul(side, side)/runSquared
	if discSquared <= 0 {
		return point, 0, false
	}
	uphill := geom.Mul(edge.Y, geom.Sqrt(discSquared/geom.Mul(runSquared, edge.LengthSquared())))
	along := edge.Scale(geom.Clamp(offset.Dot(edge)/runSquared+uphill, 0, 1))
	aboveSquared := geom.Mul(radius, radius) - geom.Flat(offset.Sub(along)).LengthSquared()
	point = from.Add(along)
	return point, point.Y + geom.Sqrt(geom.Max(aboveSquared, 0)), aboveSquared > 0
}
