package sim

import (
	"fmt"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// fallDepth is how far below all its objects and terrain a world ends, in metres.
const fallDepth = 150

// Blueprint is a level prepared for simulation. It never changes, so all the
// rooms of a release share one.
type Blueprint struct {
	Level *level.Level

	terrain *physics.Terrain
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
	if t := l.Terrain; t != nil {
		var err error
		b.terrain, err = physics.NewTerrain(physics.TerrainSettings{SamplesX: t.SamplesX, SamplesZ: t.SamplesZ, Cell: t.Cell, Heights: t.Heights})
		if err != nil {
			return nil, fmt.Errorf("the terrain of %s: %w", l.ID, err)
		}
		for _, height := range t.Heights {
			lowest = min(lowest, height)
		}
	}
	if l.Sea != nil {
		lowest = min(lowest, l.Sea.Level)
	}
	b.bottom = lowest - fallDepth
	return b, nil
}

func kindOf(o *level.Object) Kind {
	switch {
	case o.Item != nil:
		return KindItem
	case o.Vehicle != nil:
		return KindVehicle
	case o.Mass > 0:
		return KindCargo
	default:
		return KindScenery
	}
}
