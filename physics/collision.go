package physics

import (
	"cmp"

	"github.com/wayfare/wayfare/physics/internal/rigid"
	"github.com/wayfare/wayfare/physics/internal/shape"
)

// Collision says what a body collides with. The zero value collides with everything.
//
// There are 32 layers, one for each bit. Two bodies pass through each other if either ignores any layer of the other.
type Collision struct {
	Layers  uint32 // those that it is in; none means the first, 1
	Ignores uint32 // those that it passes through
	// Sensor makes a body that pushes nothing and that nothing pushes. Wheels and movers pass through it, and queries see
	// it only if asked to. [World.Sense] lists what is in it.
	Sensor bool
}

func (s *BodySettings) collider() rigid.Collider {
	switch form := s.Shape.form; {
	case s.Shape == Shape{}:
		misuse("BodySettings.Shape must be set")
	case form == shape.TerrainForm && s.Kind != Static:
		misuse("a terrain body must be Static")
	case form == shape.MeshForm && s.Kind != Static:
		misuse("a mesh body must be Static")
	}
	return rigid.Collider{
		Field: s.Shape.field, Model: s.Shape.model, Form: s.Shape.form,
		Layers: cmp.Or(s.Collision.Layers, 1), Ignores: s.Collision.Ignores, Sensor: s.Collision.Sensor,
	}
}
