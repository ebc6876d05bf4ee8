package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// Body is how a thing takes part in the physics.
type Body string

// The bodies.
const (
	NoBody        Body = "none" // An item or a projectile.
	StaticBody    Body = "static"
	KinematicBody Body = "kinematic"
	DynamicBody   Body = "dynamic"
	SensorBody    Body = "sensor" // Also a child that is solid to nothing.
	TravelerBody  Body = "traveler"
)

// Census is a room at one moment. It shares nothing that changes, so any goroutine may read it.
type Census struct {
	Room      string
	Level     *level.Level
	Ground    *ground.Ground
	Specimens []Specimen
	// Absent are the keys of its own things that are elsewhere, or have been destroyed in play.
	Absent map[string]bool
}

// Specimen is a traveler or an object, scenery included.
type Specimen struct {
	Identity
	// Name is a traveler's name or an object's label, and Parent the key of what it is attached to or held by.
	Name, Parent string
	Body         Body
	// Object is nil for a traveler.
	Object *level.Object
	// Pose is that of the Shape's centre. A thing with no Body has no Shape.
	Pose   physics.Pose
	Shape  physics.Shape
	Flying bool
}

// Census lists all that is in the room but the terrain, in no order.
func (s *State) Census() *Census {
	c := &Census{Room: s.room, Level: s.blueprint.Level, Ground: s.ground, Specimens: make([]Specimen, 0, s.things.Len()), Absent: map[string]bool{}}
	for key, fate := range s.fates {
		c.Absent[key] = fate == departed
	}
	s.things.Each(func(e ecs.Entity, id *Identity) {
		if id.Kind == KindGrave {
			c.Absent[id.Key[len(graveMark):]] = true
		} else if id.Key != TerrainKey {
			c.Specimens = append(c.Specimens, s.specimenOf(e, id))
		}
	})
	return c
}

func (s *State) specimenOf(e ecs.Entity, id *Identity) Specimen {
	x := Specimen{Identity: *id, Parent: s.KeyOf(s.ParentOf(e)), Body: s.bodyKindOf(e)}
	x.Pose, _ = s.PoseOf(e)
	if held := s.Holdings.Get(e); held != nil {
		x.Parent = s.KeyOf(held.By)
	}
	if o := s.Objects.Get(e); o != nil {
		x.Name, x.Object, x.Shape = o.Definition.Label, o.Definition, o.shape
		return x
	}
	x.Name, x.Shape, x.Flying = s.Travelers.Get(e).Name, physics.Capsule(TravelerRadius, TravelerHeight), s.IsFlying(e)
	x.Pose.Position.Y += TravelerHeight / 2
	return x
}

func (s *State) bodyKindOf(e ecs.Entity) Body {
	switch b := s.bodies.Get(e); {
	case s.Travelers.Has(e):
		return TravelerBody
	case b == nil:
		return NoBody
	case b.role >= roleGhost:
		return SensorBody
	case s.physics.Mass(b.id) > 0:
		return DynamicBody
	case b.role == roleDriven || s.paths.Has(e):
		return KinematicBody
	default:
		return StaticBody
	}
}

// Census returns that of a room which has just started, with the whole fleet, and whose platforms have yet to move.
func (b *Blueprint) Census(room string) (*Census, error) {
	var fleet []Saved
	for _, record := range b.Fleet(room) {
		fleet = append(fleet, Saved{Record: record, Version: foundedVersion})
	}
	s := NewState(b, room, 0)
	if err := s.Populate(fleet, nil); err != nil {
		return nil, err
	}
	return s.Census(), nil
}
