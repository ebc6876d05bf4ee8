package collide

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// RayBox returns the fraction of a motion at which a point enters a box, and the normal there. A point that starts inside
// does not enter.
func RayBox(origin, motion geom.Vec3, box *geom.Box) (fraction float32, normal geom.Vec3, ok bool) {
	offset := origin.Sub(box.Center)
	w := newWindow()
	if !w.narrow(box.Axes[1], offset, motion, box.Half.Y) || !w.narrow(box.Axes[0], offset, motion, box.Half.X) ||
		!w.narrow(box.Axes[2], offset, motion, box.Half.Z) || w.enter < 0 {
		return 0, geom.Vec3{}, false
	}
	return w.enter, w.normal, true
}

// A window is the part of a motion during which two shapes overlap on every axis tried so far.
type window struct {
	enter, leave float32
	normal       geom.Vec3 // of the axis that they overlap on last
}

func newWindow() window { return window{enter: -geom.Huge, leave: 1} }

// narrow tries an axis, on which the shapes overlap while their offset is within ±reach. It reports whether any of the
// window is left.
func (w *window) narrow(axis, offset, motion geom.Vec3, reach float32) bool {
	distance, speed := offset.Dot(axis), motion.Dot(axis)
	if speed == 0 {
		return geom.Abs(distance) <= reach
	}
	near := geom.CopySign(reach, -speed)
	if enter := (near - distance) / speed; enter > w.enter {
		w.enter, w.normal = enter, axis.Scale(geom.CopySign(1, -speed))
	}
	w.leave = geom.Min(w.leave, (-near-distance)/speed)
	return w.enter <= w.leave && w.leave >= 0
}

// crossing returns the direction across two others of length 1, unless they are nearly parallel.
func crossing(a, b geom.Vec3) (geom.Vec3, bool) {
	across := a.Cross(b)
	return across.Normalized(), across.LengthSquared() > 1e-6
}

// SweepBoxBox returns where a moving box first meets another. They must not overlap at the start.
func SweepBoxBox(box *geom.Box, motion geom.Vec3, solid *geom.Box) (Impact, bool) {
	offset, w := box.Center.Sub(solid.Center), newWindow()
	try := func(axis geom.Vec3) bool { return w.narrow(axis, offset, motion, box.Radius(axis)+solid.Radius(axis)) }
	for i := range 3 {
		if !try(solid.Axes[i]) || !try(box.Axes[i]) {
			return Impact{}, false
		}
	}
	for i := range 9 {
		if axis, ok := crossing(box.Axes[i/3], solid.Axes[i%3]); ok && !try(axis) {
			return Impact{}, false
		}
	}
	fraction, moved := geom.Max(w.enter, 0), *box
	moved.Center = box.Center.AddScaled(motion, fraction)
	return Impact{BoxBox(&moved, solid).Point, w.normal, fraction}, true
}

// BoxBox returns the shortest way for one box out of another. If they are apart, the gap is no more than their distance.
func BoxBox(box, solid *geom.Box) Nearest {
	p := boxPair{a: box, b: solid, offset: box.Center.Sub(solid.Center)}
	p.testFaces(geom.Huge)
	p.testEdges(geom.Huge)
	face, edge := widest(p.faces[:], 0), widest(p.edges[:], 0)
	normal, gap := p.faceAxis(face), p.faces[face].gap
	var patch Patch
	if p.edges[edge].gap > gap+touching {
		normal, gap = p.edgeAxis(edge), p.edges[edge].gap
		p.cross(edge, &patch)
	} else {
		p.clip(face, geom.Huge, &patch)
	}
	normal = normal.Scale(geom.CopySign(1, normal.Dot(p.offset)))
	arm := box.Corner(normal.Neg())
	if patch.Count > 0 {
		arm = patch.deepest().Arm
	}
	return Nearest{box.Center.Add(arm), normal, gap}
}

// SweepBoxTriangle returns where a moving box first meets a triangle. They must not overlap at the start.
func SweepBoxTriangle(box *geom.Box, motion geom.Vec3, t *geom.Triangle) (Impact, bool) {
	offset, w := box.Center.Sub(t[0]), newWindow()
	second, third := t[1].Sub(t[0]), t[2].Sub(t[0])
	try := func(axis geom.Vec3) bool {
		b, c := second.Dot(axis), third.Dot(axis)
		low, high := min(0, b, c), max(0, b, c)
		return w.narrow(axis, offset.AddScaled(axis, geom.Mul(low+high, -0.5)), motion, box.Radius(axis)+geom.Mul(high-low, 0.5))
	}
	if !try(t.Normal()) || !try(box.Axes[0]) || !try(box.Axes[1]) || !try(box.Axes[2]) {
		return Impact{}, false
	}
	for i := range 9 {
		if axis, ok := crossing(box.Axes[i%3], t[following[i/3]].Sub(t[i/3]).Normalized()); ok && !try(axis) {
			return Impact{}, false
		}
	}
	fraction, moved := geom.Max(w.enter, 0), *box
	moved.Center = box.Center.AddScaled(motion, fraction)
	return Impact{meetingPoint(&moved, t, w.normal), w.normal, fraction}, true
}

// meetingPoint returns where a box and a triangle touch: at the box's leading corner, or else on an edge of the triangle.
func meetingPoint(box *geom.Box, t *geom.Triangle, normal geom.Vec3) geom.Vec3 {
	corner := box.Center.Add(box.Corner(normal.Neg()))
	best := CapsuleTriangle(&geom.Capsule{A: corner, B: corner}, t)
	for i := range t {
		if near := CapsuleBox(&geom.Capsule{A: t[i], B: t[following[i]]}, box); near.Gap < best.Gap {
			best = near
		}
	}
	return best.Point
}

// SweepCapsuleBox returns where a moving capsule first meets a box.
func SweepCapsuleBox(capsule *geom.Capsule, motion geom.Vec3, solid *geom.Box) (Impact, bool) {
	return advance(capsule, motion, func(moved geom.Capsule) Nearest { return CapsuleBox(&moved, solid) })
}

// SweepCapsuleTriangle returns where a moving capsule first meets a triangle.
func SweepCapsuleTriangle(capsule *geom.Capsule, motion geom.Vec3, t *geom.Triangle) (Impact, bool) {
	return advance(capsule, motion, func(moved geom.Capsule) Nearest { return CapsuleTriangle(&moved, t) })
}

// advance is Newton's method on the gap between two convex shapes. That is a convex function of the motion, so the steps
// never overshoot; one is enough against a face, and a grazing pass halves the distance with each.
func advance(capsule *geom.Capsule, motion geom.Vec3, nearest func(geom.Capsule) Nearest) (Impact, bool) {
	const maxSteps, closeEnough = 24, tuning.Skin / 20
	var fraction float32
	for step := 0; ; step++ {
		shift := motion.Scale(fraction)
		near := nearest(geom.Capsule{A: capsule.A.Add(shift), B: capsule.B.Add(shift), Radius: capsule.Radius})
		approach := -motion.Dot(near.Normal)
		if approach <= 0 {
			return Impact{}, false
		}
		if near.Gap < closeEnough || step == maxSteps {
			return Impact{near.Point, near.Normal, fraction}, true
		}
		if fraction += near.Gap / approach; fraction > 1 {
			return Impact{}, false
		}
	}
}
