package solid

import (
	"github.com/wayfare/wayfare/physics/internal/collide"
	"github.com/wayfare/wayfare/physics/internal/convex"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Nearest returns where a convex shape is deepest in the solid. It may decline if they are apart.
func (s *Solid) Nearest(probe *convex.Convex) (collide.Nearest, bool) {
	deepest := collide.Nearest{Gap: geom.Huge}
	if s.Field != nil {
		deepest = s.deepestUnderground(probe)
	}
	s.pieces(probe.Bounds(), geom.Vec3{}, func(piece convex.Convex) {
		if apart := convex.Separate(probe, &piece); apart.Gap < deepest.Gap && s.canPush(apart.Normal) {
			deepest = apart.Nearest(probe, &piece)
		}
	})
	return deepest, deepest.Gap < geom.Huge
}

// canPush is false for the way down out of a terrain's triangle, which leads into the ground.
func (s *Solid) canPush(normal geom.Vec3) bool {
	return s.Field == nil || normal.Y > -tuning.NormalTolerance
}

// deepestUnderground looks at the vertices of a shape's core that are under a terrain's surface.
func (s *Solid) deepestUnderground(c *convex.Convex) collide.Nearest {
	deepest := collide.Nearest{Gap: geom.Huge}
	for i := range c.Hull.Vertices {
		vertex := c.Vertex(uint8(i))
		if normal, height, ok := s.underfoot(vertex); ok && height < 0 && height-c.Radius < deepest.Gap {
			deepest = collide.Nearest{Point: vertex.Sub(geom.Vec3{Y: height / normal.Y}), Normal: normal, Gap: height - c.Radius}
		}
	}
	return deepest
}

// Overlaps reports whether two solids overlap by more than the skin. Two surfaces never do.
func (s *Solid) Overlaps(other *Solid) (overlaps bool) {
	if s.Shape.IsSurface() {
		return !other.Shape.IsSurface() && other.Overlaps(s)
	}
	s.pieces(other.bounds(), geom.Vec3{}, func(piece convex.Convex) {
		if !overlaps {
			near, ok := other.Nearest(&piece)
			overlaps = ok && near.Gap < -tuning.Skin
		}
	})
	return overlaps
}

// Sweep returns where a moving convex shape first meets the solid. They must not overlap at the start.
func (s *Solid) Sweep(probe *convex.Convex, motion geom.Vec3) (collide.Impact, bool) {
	first := collide.Impact{Fraction: geom.Huge}
	s.pieces(probe.Bounds(), motion, func(piece convex.Convex) {
		share := geom.Min(first.Fraction, 1)
		if impact, ok := convex.Sweep(probe, motion.Scale(share), piece); ok {
			first = collide.Impact{Point: impact.Point, Normal: impact.Normal, Fraction: geom.Mul(impact.Fraction, share)}
		}
	})
	return first, first.Fraction <= 1
}

// CastRay returns the fraction of a motion at which a point enters the solid from the origin, and the normal there. A
// point that starts inside does not enter. The solid must not be a terrain.
func (s *Solid) CastRay(motion geom.Vec3) (fraction float32, normal geom.Vec3, ok bool) {
	if s.Shape.Form == shape.MeshForm {
		return s.castAtMesh(motion)
	}
	inside := false
	s.pieces(geom.Bounds{}, motion, func(piece convex.Convex) {
		if inside = inside || piece.Holds(geom.Vec3{}); inside {
			return
		}
		if time, out, hit := piece.CastRay(geom.Vec3{}, motion); hit && (!ok || time < fraction) {
			fraction, normal, ok = time, out, true
		}
	})
	return fraction, normal, ok && !inside
}

// castAtMesh asks which side of each edge the ray passes. Two triangles get exactly opposite answers for the edge that
// they share, so no ray slips between them.
func (s *Solid) castAtMesh(motion geom.Vec3) (fraction float32, normal geom.Vec3, ok bool) {
	origin, local := geom.Widen(s.Axes.In(s.Center.Neg())), s.Axes.In(motion)
	step, first := geom.Widen(local), 1.0
	s.Shape.Index.Along(s.inward(geom.Bounds{}), local, func(i int32) {
		t := s.Shape.Triangle(i)
		a, b, c := geom.Widen(t[0]).Sub(origin), geom.Widen(t[1]).Sub(origin), geom.Widen(t[2]).Sub(origin)
		u, v, w := step.Dot(a.Cross(b)), step.Dot(b.Cross(c)), step.Dot(c.Cross(a))
		if min(u, v, w) < 0 && max(u, v, w) > 0 {
			return
		}
		front := b.Sub(a).Cross(c.Sub(a))
		if time := a.Dot(front) / step.Dot(front); time >= 0 && time <= first {
			first, normal, ok = time, front.Direction(), true
		}
	})
	return geom.Abs(float32(first)), s.Axes.Out(normal.Scale(geom.CopySign(1, -normal.Dot(local)))), ok
}

// Drop lets a ball at the origin down by at most a distance. It does not rest on a piece that it starts in.
func (s *Solid) Drop(radius, distance float32) (highest collide.Rest, ok bool) {
	s.pieces(geom.Bounds{}.Grown(radius), geom.Vec3{Y: -distance}, func(piece convex.Convex) {
		if rest, hit := piece.Drop(radius, distance); hit && (!ok || better(&rest, &highest)) {
			highest, ok = rest, true
		}
	})
	return highest, ok
}

// better prefers the higher rest, and where pieces join, the one that is easier to stand on.
func better(a, b *collide.Rest) bool {
	switch {
	case geom.Abs(a.Height-b.Height) > tuning.Arrived:
		return a.Height > b.Height
	case a.OnEdge != b.OnEdge:
		return b.OnEdge
	default:
		return a.Level > b.Level
	}
}
