package rigid

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/terrain"
)

// Collider is a body's form, and what it collides with.
type Collider struct {
	Field *terrain.Field // nil for a box
}

// mayPair reports whether two bodies can touch, as far as their colliders go.
func (s *Scene) mayPair(_, _ int32) bool { return true }

// inverseInertia returns a body's, about its own axes, for a mass spread evenly through it.
func (s *Scene) inverseInertia(body int32, mass float32) geom.Vec3 {
	half := s.Bodies[body].Box.Half
	squares, third := geom.Times(half, half), 3/mass
	return geom.V(third/(squares.Y+squares.Z), third/(squares.X+squares.Z), third/(squares.X+squares.Y))
}
