// Package collide finds where shapes touch: contact patches for the solver, nearest points, rays and sweeps.
package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Point is a place where shape A touches shape B, or soon may.
type Point struct {
	Arm geom.Vec3 // from A's centre
	Gap float32   // negative for an overlap
}

// Patch is the points that share a normal.
type Patch struct {
	Normal geom.Vec3 // from B to A
	Offset geom.Vec3 // from B's centre to A's, at the moment they touch
	Points [layout.ManifoldPoints]Point
	Count  int
}

// Keep fills the patch with the deepest point and those that span the most area with it. It may reorder the points.
func (p *Patch) Keep(points []Point, margin float32) {
	if len(points) > len(p.Points) {
		near := points[:0]
		for _, point := range points {
			if point.Gap <= margin {
				near = append(near, point)
			}
		}
		points = near
	}
	if len(points) <= len(p.Points) {
		p.Count = copy(p.Points[:], points)
		p.arrange()
		return
	}
	first, second := deepestAndFarthest(points)
	across := p.Normal.Cross(second.Arm.Sub(first.Arm))
	var left, right Point
	var most, least float32
	for _, point := range points {
		if side := geom.Mul(point.Arm.Sub(first.Arm).Dot(across), point.worth(first)); side > most {
			left, most = point, side
		} else if side < least {
			right, least = point, side
		}
	}
	p.Points[0], p.Points[1], p.Count = first, second, 2
	if most > 0 {
		p.add(left)
	}
	if least < 0 {
		p.add(right)
	}
	p.arrange()
}

// arrange puts four points in order round the patch, and then pairs them. Of the three ways to join them two and two, the
// diagonals' middles are the nearest together.
func (p *Patch) arrange() {
	if p.Count < len(p.Points) {
		return
	}
	q := &p.Points
	if q[0].Arm.Sub(q[1].Arm).Dot(q[2].Arm.Sub(q[3].Arm)) > 0 {
		q[2], q[3] = q[3], q[2]
	}
	if q[0].Arm.Sub(q[3].Arm).Dot(q[2].Arm.Sub(q[1].Arm)) > 0 {
		q[1], q[2] = q[2], q[1]
	}
	p.pairUp()
}

// pairUp makes two pairs of four points that go round the patch, for the solver to take each at once: the edge that
// touches first and the one opposite, or else the diagonals.
func (p *Patch) pairUp() {
	if p.Count < len(p.Points) {
		return
	}
	q := &p.Points
	switch one, other := q[0].Gap-q[2].Gap, q[1].Gap-q[3].Gap; {
	case geom.Abs(one) < tuning.Slop || geom.Abs(other) < tuning.Slop:
		q[1], q[2] = q[2], q[1]
	case geom.Mul(one, other) < 0:
		q[1], q[3] = q[3], q[1]
	}
}

// Misses reports whether a point is deeper than all that the patch kept. Those are the widest, so a peak between them
// needs a patch of its own, or the body would sink onto it.
func (p *Patch) Misses(point Point) bool { return point.Gap < p.deepest().Gap-tuning.Arrived }

// worth falls from 1 as a point is left behind by a deeper one. A wide base of points that do not touch carries nothing.
func (p Point) worth(deeper Point) float32 {
	share := tuning.Slop / (tuning.Slop + geom.Max(p.Gap-geom.Max(deeper.Gap, 0), 0))
	return geom.Mul(geom.Mul(share, share), share)
}

func (p *Patch) add(point Point) {
	p.Points[p.Count] = point
	p.Count++
}

// deepestAndFarthest starts from a point on the rim, and gives that up only for one that is clearly deeper. On a level
// patch the very deepest is a matter of rounding, and may be in the middle.
func deepestAndFarthest(points []Point) (deepest, farthest Point) {
	deepest = farthestFrom(points[0], points)
	for _, point := range points {
		if point.Gap < deepest.Gap-tuning.Skin {
			deepest = point
		}
	}
	return deepest, farthestFrom(deepest, points)
}

func farthestFrom(from Point, points []Point) Point {
	farthest, most := from, float32(0)
	for _, point := range points {
		if distance := geom.Mul(point.Arm.Sub(from.Arm).LengthSquared(), point.worth(from)); distance > most {
			farthest, most = point, distance
		}
	}
	return farthest
}

// deepest returns the point with the least gap. The patch must not be empty.
func (p *Patch) deepest() Point {
	deepest := p.Points[0]
	for _, point := range p.Points[1:p.Count] {
		if point.Gap < deepest.Gap {
			deepest = point
		}
	}
	return deepest
}

// Nearest is where a shape comes closest to a solid, or goes deepest into it.
type Nearest struct {
	Point  geom.Vec3 // on the solid
	Normal geom.Vec3 // out of the solid
	Gap    float32   // negative for an overlap
}

// Impact is where a moving shape first meets a solid.
type Impact struct {
	Point    geom.Vec3
	Normal   geom.Vec3 // out of the solid
	Fraction float32   // of the motion
}
