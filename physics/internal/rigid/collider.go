package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/shape"
	"github.com/wayfare/wayfare/physics/internal/solid"
	"github.com/wayfare/wayfare/physics/internal/terrain"
)

// Collider is a body's form, and what it collides with. Its size is that of the body's box.
type Collider struct {
	Field           *terrain.Field // nil unless it is a terrain
	Model           *shape.Model   // nil unless it is a hull, a compound or a mesh
	Layers, Ignores uint32
	Form            shape.Form
	Sensor          bool
}

// meets reports whether neither side ignores a layer of the other.
func (c *Collider) meets(layers, ignores uint32) bool { return c.Layers&ignores|c.Ignores&layers == 0 }

// Solid reports whether a body stops something that is in some layers and ignores others.
func (s *Scene) Solid(body int32, layers, ignores uint32) bool {
	t := &s.Traits[body]
	return !t.Sensor && t.meets(layers, ignores)
}

// mayPair reports whether two bodies can touch, as far as their colliders go.
func (s *Scene) mayPair(a, b int32) bool {
	t := &s.Traits[a]
	return !t.Sensor && s.Solid(b, t.Layers, t.Ignores)
}

func (s *Scene) shapeOf(body int32) shape.Shape {
	return shape.Shape{Model: s.Traits[body].Model, Half: s.Bodies[body].Box.Half, Form: s.Traits[body].Form}
}

// solidFrom returns a body as seen from an origin.
func (s *Scene) solidFrom(origin geom.Vec3, body int32) solid.Solid {
	box := &s.Bodies[body].Box
	return solid.Solid{Shape: s.shapeOf(body), Field: s.Traits[body].Field, Axes: box.Axes, Center: box.Center.Sub(origin)}
}

// Volume returns the space that a body fills, which is 0 for a mesh or a terrain.
func (s *Scene) Volume(body int32) float32 {
	form := s.shapeOf(body)
	return form.Volume()
}

// inverseInertia returns a body's, about its own axes, for a mass spread evenly through it.
func (s *Scene) inverseInertia(body int32, mass float32) layout.Tensor {
	form := s.shapeOf(body)
	if form.Form != shape.BoxForm {
		return form.InverseInertia(mass)
	}
	squares, third := geom.Times(form.Half, form.Half), 3/mass
	return layout.Diagonal(geom.V(third/(squares.Y+squares.Z), third/(squares.X+squares.Z), third/(squares.X+squares.Y)))
}
