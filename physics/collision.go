package physics

import "github.com/wayfare/wayfare/physics/internal/rigid"

// Collision says what a body collides with. The zero value collides with everything.
type Collision struct{}

func (s *BodySettings) collider() rigid.Collider {
	switch form := s.Shape.form; {
	case form != boxForm && form != terrainForm:
		misuse("BodySettings.Shape must be a Box or a Terrain's")
	case form == terrainForm && s.Kind != Static:
		misuse("a terrain body must be Static")
	}
	return rigid.Collider{Field: s.Shape.field}
}
