package sim

import (
	"cmp"
	"errors"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// Callable returns the vehicle with a key if a room of the level can call it home, or else nil.
// A trailer comes only with what tows it.
func Callable(l *level.Level, room, key string) *level.Object {
	for i := range l.Objects {
		if o := &l.Objects[i]; o.Vehicle != nil && o.Joint == nil && KeyIn(room, o) == key {
			return o
		}
	}
	return nil
}

// Attended reports whether any traveler is within reach of a vehicle or of what it tows.
func (s *State) Attended(vehicle ecs.Entity) bool {
	return slices.ContainsFunc(s.train(vehicle), func(e ecs.Entity) bool {
		pose, size := s.Motions.Get(e).Pose(), s.definition(e).Box
		return !s.nobody(nil, func(feet physics.Vec3) bool { return distanceToBox(feet, pose, size) <= reach })
	})
}

// comeHome puts an island, in line and at rest, on the free spot nearest to where its root is authored.
func (s *State) comeHome(island []ecs.Entity) (turn float32, err error) {
	o := Callable(s.blueprint.Level, s.room, s.KeyOf(island[0]))
	if o == nil {
		return 0, errors.New("it has no place in this world")
	}
	s.halt(island)
	s.lineUp(island)
	ground := s.unburied(o.Pose.Position.AddScaled(down, s.clearance(island)))
	// It may be authored in the air, to drop from there.
	drop := down.Scale(max(touch, ground.Y-s.blueprint.bottom))
	if floor, ok := s.physics.CastRay(ground.AddScaled(up, s.clearance(island)), drop, physics.Filter{Kinds: physics.StaticBodies}); ok {
		ground = floor.Point
	}
	if sea := s.blueprint.Level.Sea; sea != nil {
		ground.Y = max(ground.Y, sea.Level)
	}
	return s.settleOn(island, search{origin: ground, centre: ground, yaw: o.Pose.Rotation.Yaw(), pitch: spotPitch})
}

// lineUp is straighten for an island that has no bodies yet. Cargo moves with the vehicle nearest to it.
func (s *State) lineUp(island []ecs.Entity) {
	loads := map[ecs.Entity][]ecs.Entity{}
	var train []ecs.Entity
	for i, e := range island {
		if s.Objects.Has(e) && (i == 0 || s.definition(e).Joint != nil) {
			train, loads[e] = append(train, e), []ecs.Entity{e}
		}
	}
	for _, e := range island {
		if m := s.Motions.Get(e); m != nil && loads[e] == nil {
			distance := func(to ecs.Entity) float32 { return distanceToBox(m.Position, s.poseOf(to), s.definition(to).Box) }
			nearest := slices.MinFunc(train, func(a, b ecs.Entity) int { return cmp.Compare(distance(a), distance(b)) })
			loads[nearest] = append(loads[nearest], e)
		}
	}
	for placed := train[:1:1]; len(placed) > 0; placed = placed[1:] {
		for _, e := range train[1:] {
			if to, _ := s.anchorOf(e); to == placed[0] {
				j := s.definition(e).Joint
				s.carry(loads[e], s.poseOf(to).Mul(j.Other).Mul(j.Own.Inverse()))
				placed = append(placed, e)
			}
		}
	}
}
