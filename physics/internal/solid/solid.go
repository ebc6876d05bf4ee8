// Package solid treats a shape of any form as convex pieces: itself, a compound's parts, or the triangles of a mesh or a
// terrain. It finds contacts between two shapes, and answers queries against one.
package solid

import (
	"github.com/wayfare/wayfare/physics/internal/convex"
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/terrain"
	"github.com/wayfare/wayfare/physics/internal/tuning"
)

// Solid is a shape in its place. Coordinates are taken from somewhere near the action, to keep their precision.
type Solid struct {
	Shape  shape.Shape
	Field  *terrain.Field // of a terrain
	Axes   geom.Axes
	Center geom.Vec3
}

// pieces visits at least those that some bounds meet during a motion.
func (s *Solid) pieces(bounds geom.Bounds, motion geom.Vec3, visit func(convex.Convex)) {
	switch s.Shape.Form {
	case shape.TerrainForm:
		s.cells(bounds.Swept(motion), visit)
	case shape.MeshForm:
		s.Shape.Index.Along(s.inward(bounds), s.Axes.In(motion), func(i int32) {
			t := s.Shape.Triangle(i)
			visit(convex.Triangle(s.Center.Add(s.Axes.Out(t[0])), s.Axes.Out(t[1].Sub(t[0])), s.Axes.Out(t[2].Sub(t[0]))))
		})
	case shape.CompoundForm:
		s.Shape.Index.Along(s.inward(bounds), s.Axes.In(motion), func(i int32) {
			p := &s.Shape.Parts[i]
			axes := geom.Axes{s.Axes.Out(p.Axes[0]), s.Axes.Out(p.Axes[1]), s.Axes.Out(p.Axes[2])}
			visit(convex.Of(&p.Shape, &axes, s.Center.Add(s.Axes.Out(p.Center))))
		})
	default:
		visit(convex.Of(&s.Shape, &s.Axes, s.Center))
	}
}

// inward returns bounds in the shape's own coordinates that hold the given ones, with room for rounding.
func (s *Solid) inward(bounds geom.Bounds) geom.Bounds {
	half, middle := bounds.High.Sub(bounds.Low).Scale(0.5), s.Axes.In(bounds.Low.Lerp(bounds.High, 0.5).Sub(s.Center))
	reach := geom.V(geom.Magnitudes(s.Axes[0]).Dot(half), geom.Magnitudes(s.Axes[1]).Dot(half), geom.Magnitudes(s.Axes[2]).Dot(half))
	return geom.Bounds{Low: middle.Sub(reach), High: middle.Add(reach)}.Grown(tuning.Skin)
}

func (s *Solid) bounds() geom.Bounds {
	if s.Field != nil {
		return geom.Bounds{Low: s.Field.Bounds.Low.Add(s.Center), High: s.Field.Bounds.High.Add(s.Center)}
	}
	box := geom.Box{Half: s.Shape.Half, Axes: s.Axes, Center: s.Center}
	return box.Bounds()
}

func (s *Solid) cells(bounds geom.Bounds, visit func(convex.Convex)) {
	bounds = geom.Bounds{Low: bounds.Low.Sub(s.Center), High: bounds.High.Sub(s.Center)}
	span, ok := s.Field.Under(&bounds)
	var triangles [2]geom.Triangle
	for z := span.Z0; ok && z <= span.Z1; z++ {
		for x := span.X0; x <= span.X1; x++ {
			if !s.Field.Triangles(x, z, bounds.Low.Y, &triangles) {
				continue
			}
			for i := range triangles {
				t := &triangles[i]
				visit(convex.Triangle(t[0].Add(s.Center), t[1].Sub(t[0]), t[2].Sub(t[0])))
			}
		}
	}
}

// underfoot returns the normal of a terrain's triangle over or under a point, and the point's height along it.
func (s *Solid) underfoot(p geom.Vec3) (normal geom.Vec3, height float32, ok bool) {
	at := p.Sub(s.Center)
	if !s.Field.Covers(at.X, at.Z) || at.Y < s.Field.Bounds.Low.Y {
		return normal, 0, false
	}
	plane := s.Field.Surface(at.X, at.Z)
	normal = plane.Normal()
	return normal, geom.Mul(at.Y-plane.Height, normal.Y), true
}
