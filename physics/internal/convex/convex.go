// Package convex finds where any two convex shapes touch, now or during a motion.
//
// Every shape is a polyhedron, its core, with a radius round it: a sphere's core is a point and a capsule's a segment.
// Coordinates should be taken from somewhere near the shapes, so that they keep their precision.
package convex

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
)

// Convex is a shape in its place.
type Convex struct {
	Hull   *shape.Hull
	Axes   geom.Axes // those of a triangle are two of its edges and its normal
	Center geom.Vec3
	Scale  geom.Vec3
	Radius float32
}

// The cores that are placed and scaled to make every shape but a hull.
var (
	point    = &shape.Hull{Vertices: []geom.Vec3{{}}}
	segment  = &shape.Hull{Vertices: []geom.Vec3{{Y: -1}, {Y: 1}}, Edges: []shape.Edge{{Ends: [2]uint8{0, 1}}}}
	triangle = &shape.Hull{
		Vertices: []geom.Vec3{{}, {X: 1}, {Y: 1}},
		Faces:    []shape.Face{{Normal: geom.Vec3{Z: 1}, Ring: []uint8{0, 1, 2}}, {Normal: geom.Vec3{Z: -1}, Ring: []uint8{0, 2, 1}}},
		Edges: []shape.Edge{
			{Ends: [2]uint8{0, 1}, Wings: [2]uint8{2, 2}, Faces: [2]uint16{0, 1}},
			{Ends: [2]uint8{1, 2}, Wings: [2]uint8{0, 0}, Faces: [2]uint16{0, 1}},
			{Ends: [2]uint8{2, 0}, Wings: [2]uint8{1, 1}, Faces: [2]uint16{0, 1}},
		},
	}
	cube     = newCube()
	unscaled = geom.V(1, 1, 1)
)

func newCube() *shape.Hull {
	corners := make([]geom.Vec3, 8)
	for i := range corners {
		corners[i] = geom.V(float32(i&1*2-1), float32(i&2-1), float32(i&4/2-1))
	}
	s, err := shape.NewHull(corners)
	if err != nil {
		panic(err)
	}
	return s.Hull
}

// Of places a box, a sphere, a capsule or a hull.
func Of(s *shape.Shape, axes *geom.Axes, center geom.Vec3) Convex {
	switch {
	case s.Form == shape.BoxForm:
		return Convex{cube, *axes, center, s.Half, 0}
	case s.Form == shape.HullForm:
		return Convex{s.Hull, *axes, center, unscaled, 0}
	case s.IsSphere():
		return Ball(center, s.Half.X)
	default:
		return Convex{segment, *axes, center, geom.Vec3{Y: s.Half.Y - s.Half.X}, s.Half.X}
	}
}

// Ball returns a sphere.
func Ball(center geom.Vec3, radius float32) Convex {
	return Convex{Hull: point, Center: center, Radius: radius}
}

// Capsule returns one that reaches from its centre by an arm each way, and by a radius all round.
func Capsule(center, arm geom.Vec3, radius float32) Convex {
	if arm == (geom.Vec3{}) {
		return Ball(center, radius)
	}
	return Convex{segment, geom.Axes{1: arm}, center, unscaled, radius}
}

// Triangle returns one with a corner, and two edges from it.
func Triangle(corner, first, second geom.Vec3) Convex {
	return Convex{triangle, geom.Axes{first, second, geom.Widen(first).Cross(geom.Widen(second)).Direction()}, corner, unscaled, 0}
}

// IsSphere reports whether the core is a point.
func (c *Convex) IsSphere() bool { return c.Hull == point }

func (c *Convex) isRound() bool { return len(c.Hull.Faces) == 0 }

// Vertex returns one of the core's.
func (c *Convex) Vertex(i uint8) geom.Vec3 { return c.place(c.Hull.Vertices[i]) }

func (c *Convex) place(local geom.Vec3) geom.Vec3 {
	return c.Center.Add(c.Axes.Out(geom.Times(local, c.Scale)))
}

// onAxis returns the point of a round shape's core that is nearest to another.
func (c *Convex) onAxis(p geom.Vec3) geom.Vec3 {
	if c.IsSphere() {
		return c.Center
	}
	arm := c.Axes[1].Scale(c.Scale.Y)
	return c.Center.AddScaled(arm, geom.Clamp(p.Sub(c.Center).Dot(arm)/arm.LengthSquared(), -1, 1))
}

// pull turns a direction into one whose product with the hull's own vertices is their reach along it from the centre.
func (c *Convex) pull(direction geom.Vec3) geom.Vec3 {
	return geom.Times(c.Axes.In(direction), c.Scale)
}

func (c *Convex) support(direction geom.Vec3) uint8 { return c.Hull.Support(c.pull(direction)) }

// Reach returns how far from the origin the shape reaches along a direction of length 1.
func (c *Convex) Reach(direction geom.Vec3) float32 {
	local := c.pull(direction)
	return c.Center.Dot(direction) + c.Hull.Vertices[c.Hull.Support(local)].Dot(local) + c.Radius
}

// plane returns a face's normal, and its offset from the origin.
func (c *Convex) plane(face *shape.Face) (normal geom.Vec3, offset float32) {
	normal, offset = c.Axes.Out(face.Normal), face.Offset
	if c.Hull == cube {
		offset = geom.Magnitudes(face.Normal).Dot(c.Scale)
	}
	return normal, normal.Dot(c.Center) + offset
}

// Bounds returns the least bounds that hold the shape.
func (c *Convex) Bounds() geom.Bounds {
	bounds := geom.Between(c.Vertex(0), c.Vertex(0))
	for _, local := range c.Hull.Vertices[1:] {
		vertex := c.place(local)
		bounds.Low, bounds.High = geom.Lowest(bounds.Low, vertex), geom.Highest(bounds.High, vertex)
	}
	return bounds.Grown(c.Radius)
}
