package sim

import (
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/ecs/rules"
)

// fallDepth is how far below all its objects and terrain a world ends, in metres.
const fallDepth = 150

// Blueprint is a level prepared for simulation. It never changes, so all the
// rooms of a release share one.
type Blueprint struct {
	Level *level.Level

	rules   *rules.Rules
	ground  *ground.Ground
	objects []Object // Parallel to Level.Objects.
	bottom  float32
	flags   Names // Those that its objects grant.
}

// NewBlueprint prepares a level.
func NewBlueprint(l *level.Level) (*Blueprint, error) {
	b := &Blueprint{Level: l}
	lowest := min(0, l.Spawn.Position.Y)
	for i := range l.Objects {
		o := &l.Objects[i]
		object := Object{Encoded: string(o.Encode()), Definition: o}
		if err := object.buildShape(); err != nil {
			return nil, fmt.Errorf("the object %s of %s: %w", o.ID, l.ID, err)
		}
		b.objects = append(b.objects, object)
		b.flags = b.flags.with(o.Grants.Flag)
		lowest = min(lowest, o.Pose.Position.Y-o.Box.Length())
		if o.Path != nil {
			lowest = min(lowest, o.Path.To.Y)
		}
	}
	var err error
	if b.ground, err = ground.New(l); err != nil {
		return nil, fmt.Errorf("the terrain of %s: %w", l.ID, err)
	}
	if b.ground != nil {
		lowest = min(lowest, b.ground.Lowest())
	}
	if l.Sea != nil {
		lowest = min(lowest, l.Sea.Level)
	}
	b.bottom = lowest - fallDepth
	return b, nil
}

// With returns the blueprint for a game with rules of its own, which must have no [rules.Rules.Err].
func (b *Blueprint) With(r *rules.Rules) *Blueprint {
	with := *b
	with.rules = r
	return &with
}

// Ground returns the level's ground as authored, or nil if it has no terrain.
func (b *Blueprint) Ground() *ground.Ground { return b.ground }

func kindOf(o *level.Object) Kind {
	switch {
	case o.Item != nil:
		return KindItem
	case o.Vehicle != nil:
		return KindVehicle
	case o.Mass > 0:
		return KindCargo
	case isProp(o):
		return KindProp
	default:
		return KindScenery
	}
}
