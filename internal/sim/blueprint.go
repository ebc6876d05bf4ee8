package sim

import (
	"fmt"

	"github.com/cespare/xxhash/v2"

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
	byID    map[string]int
	bottom  float32
	flags   Names // Those that its objects grant.
}

// NewBlueprint prepares a level.
func NewBlueprint(l *level.Level) (*Blueprint, error) {
	return (&Blueprint{Level: &level.Level{}}).Revised(l)
}

// Revised prepares another version of the level, with the same rules. It shares all that has not changed.
func (b *Blueprint) Revised(l *level.Level) (_ *Blueprint, err error) {
	next := &Blueprint{Level: l, rules: b.rules, ground: b.ground, objects: make([]Object, len(l.Objects)), byID: make(map[string]int, len(l.Objects))}
	for i, origin := range level.Origins(b.Level, l) {
		o := &l.Objects[i]
		if next.byID[o.ID] = i; origin != level.New {
			next.objects[i] = b.objects[origin]
			continue
		}
		if len(b.objects) > 0 {
			o = new(*o) // Or one edited object would keep all of its level's in memory.
		}
		next.objects[i] = Object{Encoded: string(o.Encode()), Definition: o}
		if err := next.objects[i].buildShape(); err != nil {
			return nil, fmt.Errorf("the object %s of %s: %w", o.ID, l.ID, err)
		}
	}
	if !level.SameTerrain(b.Level, l) || !isSameSea(b.Level.Sea, l.Sea) {
		if next.ground, err = ground.New(l); err != nil {
			return nil, fmt.Errorf("the terrain of %s: %w", l.ID, err)
		}
	}
	next.numberFixtures()
	next.survey()
	return next, nil
}

func isSameSea(a, b *level.Sea) bool { return a == b || a != nil && b != nil && *a == *b }

// numberFixtures goes by ids, so that an edit leaves the numbers of all other scenery as they were.
func (b *Blueprint) numberFixtures() {
	taken := make(map[uint32]bool, len(b.objects))
	taken[terrainFixture] = true
	for i := range b.objects {
		if o := &b.objects[i]; kindOf(o.Definition) == KindScenery {
			for o.fixture = firstFixture | uint32(xxhash.Sum64String(o.Definition.ID)); taken[o.fixture]; {
				o.fixture = firstFixture | (o.fixture + 1)
			}
			taken[o.fixture] = true
		}
	}
}

func (b *Blueprint) survey() {
	l := b.Level
	lowest := min(0, l.Spawn.Position.Y)
	for i := range l.Objects {
		o := &l.Objects[i]
		b.flags = b.flags.with(o.Grants.Flag)
		lowest = min(lowest, o.Pose.Position.Y-o.Box.Length())
		if o.Path != nil {
			lowest = min(lowest, o.Path.To.Y)
		}
	}
	if b.ground != nil {
		lowest = min(lowest, b.ground.Lowest())
	}
	if l.Sea != nil {
		lowest = min(lowest, l.Sea.Level)
	}
	b.bottom = lowest - fallDepth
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
