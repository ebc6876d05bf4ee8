package physics

import (
	"slices"

	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/terrain"
)

// Shape is the form of a body or a query. It is a small immutable value that any number of bodies, worlds and goroutines
// may share, made by [Box], [Sphere], [Capsule], [NewHull], [NewCompound], [NewMesh] or [Terrain.Shape].
//
// A pose always places a shape's centre of mass, and keeps the axes that the shape was made with.
type Shape struct {
	form  shape.Form
	half  Vec3 // of the box round it
	model *shape.Model
	field *terrain.Field
}

func shapeOf(s shape.Shape) Shape { return Shape{form: s.Form, half: s.Half, model: s.Model} }

func (s Shape) inner() shape.Shape { return shape.Shape{Model: s.model, Half: s.half, Form: s.form} }

// Box returns a box of the given full sizes.
func Box(size Vec3) Shape {
	requireComponents("a box's size", size, minSize, maxSize)
	return Shape{form: shape.BoxForm, half: size.Scale(0.5)}
}

// Sphere returns a ball.
func Sphere(radius float32) Shape {
	requireRange("a sphere's radius", radius, minSize, maxSize)
	return Shape{form: shape.RoundForm, half: geom.V(radius, radius, radius)}
}

// Capsule returns a capsule along its own Y axis. The height includes both caps, so twice the radius gives a sphere.
func Capsule(radius, height float32) Shape {
	requireRange("a capsule's radius", radius, minSize, maxSize)
	requireRange("a capsule's height", height, radius+radius, maxSize)
	return Shape{form: shape.RoundForm, half: geom.V(radius, geom.Mul(height, 0.5), radius)}
}

// Centre returns where the centre of mass of a hull or a compound lies among the coordinates that it was made from, and
// zero for any other shape. To put those coordinates at a pose, give the body the position pose.Apply(s.Centre()).
func (s Shape) Centre() Vec3 {
	if s.model == nil {
		return Vec3{}
	}
	return s.model.Centre
}

// Size returns the full sizes of the least box about the centre that holds the shape. It is zero for a terrain.
func (s Shape) Size() Vec3 { return s.half.Scale(2) }

// Volume returns the space that the shape fills, in m³. Where parts overlap it counts each. It is 0 for a mesh or a
// terrain.
func (s Shape) Volume() float32 {
	inner := s.inner()
	return inner.Volume()
}

// Triangles returns a copy of the surface of a hull or a mesh, about its centre, and nothing for any other shape. A
// hull's triangles run anticlockwise as seen from outside.
func (s Shape) Triangles() (vertices []Vec3, triangles [][3]int32) {
	switch s.form {
	case shape.HullForm:
		return slices.Clone(s.model.Hull.Vertices), slices.Clone(s.model.Triangles)
	case shape.MeshForm:
		return slices.Clone(s.model.Vertices), slices.Clone(s.model.Triangles)
	default:
		return nil, nil
	}
}
