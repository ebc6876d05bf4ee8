package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/terrain"
)

// touching is the distance below which two points are too close to give a direction.
const touching = 1e-5

// CapsuleBox returns where a capsule is nearest to a box, or the shortest way out of it.
func CapsuleBox(capsule *geom.Capsule, box *geom.Box) Nearest {
	from, span := box.Axes.In(capsule.A.Sub(box.Center)), box.Axes.In(capsule.B.Sub(capsule.A))
	onAxis := from.AddScaled(span, nearestToBox(from, span, box.Half))
	away := beyond(onAxis, box.Half)
	var normal geom.Vec3
	distance := away.Length()
	if distance > touching {
		normal = away.Scale(1 / distance)
	} else {
		normal, distance = wayOut(from, span, box.Half)
	}
	return Nearest{box.Center.Add(box.Axes.Out(onAxis.Sub(away))), box.Axes.Out(normal), distance - capsule.Radius}
}

// beyond returns the offset to a point from the nearest point of a box.
func beyond(p, half geom.Vec3) geom.Vec3 {
	return p.Sub(geom.Lowest(geom.Highest(p, half.Neg()), half))
}

// nearestToBox returns the fraction of a segment that is nearest to a box. The slope of the squared distance rises along
// the segment, and is linear between the planes of the box's faces; this brackets its zero between two of those.
func nearestToBox(from, span, half geom.Vec3) float32 {
	low, high := float32(0), float32(1)
	atLow := beyond(from, half).Dot(span)
	if atLow >= 0 {
		return 0
	}
	atHigh := beyond(from.Add(span), half).Dot(span)
	if atHigh <= 0 {
		return 1
	}
	starts, lengths, limits := geom.Array(from), geom.Array(span), geom.Array(half)
	for plane := range 6 {
		k := plane / 2
		t := (geom.Mul(limits[k], float32(plane&1*2-1)) - starts[k]) / lengths[k]
		if t > low && t < high {
			if slope := beyond(from.AddScaled(span, t), half).Dot(span); slope < 0 {
				low, atLow = t, slope
			} else {
				high, atHigh = t, slope
			}
		}
	}
	return low + geom.Mul(high-low, atLow/(atLow-atHigh))
}

// wayOut returns the direction in which a segment that enters a box leaves it soonest, and its gap, which is negative.
func wayOut(from, span, half geom.Vec3) (normal geom.Vec3, gap float32) {
	middle := from.AddScaled(span, 0.5)
	gap = -geom.Huge
	for _, face := range [3]geom.Vec3{{Y: 1}, {X: 1}, {Z: 1}} {
		for _, direction := range [2]geom.Vec3{face, face.Cross(span).Normalized()} {
			distance := middle.Dot(direction)
			apart := geom.Abs(distance) - geom.Magnitudes(direction).Dot(half) - geom.Mul(geom.Abs(span.Dot(direction)), 0.5)
			if apart > gap && direction != (geom.Vec3{}) {
				normal, gap = direction.Scale(geom.CopySign(1, distance)), apart
			}
		}
	}
	return normal, gap
}

// CapsuleTriangle returns where a capsule is nearest to a triangle. One whose axis passes through leaves by the front.
func CapsuleTriangle(capsule *geom.Capsule, t *geom.Triangle) Nearest {
	front := t.Normal()
	heightA, heightB := capsule.A.Sub(t[0]).Dot(front), capsule.B.Sub(t[0]).Dot(front)
	if (heightA < 0) != (heightB < 0) {
		if through := capsule.A.Lerp(capsule.B, heightA/(heightA-heightB)); over(through, t, front) {
			return Nearest{through, front, geom.Min(heightA, heightB) - capsule.Radius}
		}
	}
	end, height := capsule.A, heightA
	if geom.Abs(heightB) < geom.Abs(heightA) {
		end, height = capsule.B, heightB
	}
	point, away := end.AddScaled(front, -height), front.Scale(height)
	least := float32(geom.Huge)
	if over(end, t, front) {
		if least = away.LengthSquared(); (heightA < 0) == (heightB < 0) {
			return Nearest{point, front.Scale(geom.CopySign(1, height)), geom.Abs(height) - capsule.Radius}
		}
	}
	for i := range t {
		onAxis, onEdge := nearestOnSegments(capsule.A, capsule.B, t[i], t[following[i]])
		if d := onAxis.Sub(onEdge); d.LengthSquared() < least {
			point, away, least = onEdge, d, d.LengthSquared()
		}
	}
	distance := geom.Sqrt(least)
	if distance > touching {
		front = away.Scale(1 / distance)
	}
	return Nearest{point, front, distance - capsule.Radius}
}

// over reports whether a point is straight in front of a triangle or straight behind it.
func over(p geom.Vec3, t *geom.Triangle, front geom.Vec3) bool {
	for i := range t {
		if t[following[i]].Sub(t[i]).Cross(p.Sub(t[i])).Dot(front) < 0 {
			return false
		}
	}
	return true
}

// nearestOnSegments returns the closest pair of points of the segments ab and cd. The second must have a length.
func nearestOnSegments(a, b, c, d geom.Vec3) (onFirst, onSecond geom.Vec3) {
	u, v, between := b.Sub(a), d.Sub(c), c.Sub(a)
	var s float32
	if across := u.Cross(v); across.LengthSquared() > 0 {
		s = geom.Clamp(between.Cross(v).Dot(across)/across.LengthSquared(), 0, 1)
	}
	t := geom.Clamp(u.Scale(s).Sub(between).Dot(v)/v.LengthSquared(), 0, 1)
	if u.LengthSquared() > 0 {
		s = geom.Clamp(between.AddScaled(v, t).Dot(u)/u.LengthSquared(), 0, 1)
	}
	return a.AddScaled(u, s), c.AddScaled(v, t)
}

// CapsuleGround returns where a capsule is deepest in a field, if it is in it at all.
func CapsuleGround(capsule *geom.Capsule, field *terrain.Field) (deepest Nearest, ok bool) {
	bounds := capsule.Bounds()
	span, ok := field.Under(&bounds)
	if !ok {
		return Nearest{}, false
	}
	for _, end := range [2]geom.Vec3{capsule.A, capsule.B} {
		if !field.Covers(end.X, end.Z) {
			continue
		}
		if plane := field.Surface(end.X, end.Z); end.Y < plane.Height {
			normal := plane.Normal()
			if gap := geom.Mul(end.Y-plane.Height, normal.Y) - capsule.Radius; gap < deepest.Gap {
				deepest = Nearest{geom.V(end.X, plane.Height, end.Z), normal, gap}
			}
		}
	}
	if deepest.Gap < 0 {
		return deepest, true
	}
	var triangles [2]geom.Triangle
	for z := span.Z0; z <= span.Z1; z++ {
		for x := span.X0; x <= span.X1; x++ {
			if !field.Triangles(x, z, bounds.Low.Y, &triangles) {
				continue
			}
			for i := range triangles {
				if near := CapsuleTriangle(capsule, &triangles[i]); near.Gap < deepest.Gap {
					deepest = near
				}
			}
		}
	}
	return deepest, deepest.Gap < 0
}
