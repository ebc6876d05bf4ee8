package sim

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

func (s *State) hasFallen(m *Motion) bool { return m.Position.Y < s.blueprint.bottom }

// rescueLost brings back what fell out of the world or had no room left. Loose
// bodies that a game has spawned are not missed, and would pile up by the spawn.
func (s *State) rescueLost() {
	var rescued []ecs.Entity
	for _, e := range s.lost {
		root := s.leaderOf(e)
		if slices.Contains(rescued, root) || !s.World.Alive(root) || s.isFixture(root) {
			continue
		}
		island := s.entourage(root)
		if s.kind(root) == KindCargo && !s.predicting && !slices.ContainsFunc(island, func(e ecs.Entity) bool { return !s.isDisposable(e) }) {
			s.Remove(island)
			continue
		}
		s.bringBack(island)
		rescued = append(rescued, island...)
	}
}

// bringBack takes an object to where this room authored it, and anything else to the spawn.
func (s *State) bringBack(island []ecs.Entity) {
	if s.isAuthoredHere(island[0]) {
		s.relocate(island, s.spotAsAuthored)
	} else {
		s.relocate(island, s.spotAtSpawn)
	}
}

// spotAsAuthored returns the root's authored pose if that is free, and otherwise, or for a vehicle, a level one near it.
func (s *State) spotAsAuthored(island []ecs.Entity) physics.Pose {
	authored := s.definition(island[0]).Pose
	if !s.vehicles.Has(island[0]) && s.fits(island, authored) && s.hasFloor(authored.Position) {
		return authored
	}
	return s.spotNear(island, authored.Position.AddScaled(down, s.clearance(island)), authored.Rotation.Yaw())
}

// setUpright puts an overturned vehicle, with its train and seated riders, back
// on the nearest free spot on this side of any wall, or else by the spawn.
func (s *State) setUpright(vehicle ecs.Entity) {
	root := s.leaderOf(vehicle)
	island, pose := s.train(root), s.poseOf(root)
	for _, rider := range s.vehicles.Get(root).riders {
		if !rider.IsZero() {
			island = append(island, rider)
		}
	}
	s.relocate(s.withChildren(island), func(island []ecs.Entity) physics.Pose {
		// Walls are judged from where the vehicle is, not from above a roof over it.
		q := search{origin: pose.Position.AddScaled(down, chestHeight), centre: pose.Position, yaw: pose.Rotation.Yaw(), pitch: spotPitch}
		if spot, ok := s.findSpot(island, q); ok {
			return spot
		}
		return s.spotAtSpawn(island)
	})
}

// relocate moves an island that is in the room to the spot that is found for it, at rest on the floor there.
func (s *State) relocate(island []ecs.Entity, find func([]ecs.Entity) physics.Pose) {
	moveTo := func(pose physics.Pose) {
		flow := s.flowUnder(pose.Position, s.clearance(island))
		s.carry(island, pose)
		for _, e := range island {
			if m := s.Motions.Get(e); m != nil {
				m.Velocity = flow
				s.sync(e)
			}
		}
	}
	s.straighten(island)
	s.halt(island)
	s.loosen(island[0])
	// Out of its own way first.
	moveTo(physics.Pose{Position: physics.Vec3{Y: s.blueprint.bottom}, Rotation: s.poseOf(island[0]).Rotation})
	moveTo(find(island))
}

// flowUnder returns the velocity of the floor that is about some height below a point, if there is one.
func (s *State) flowUnder(point physics.Vec3, height float32) physics.Vec3 {
	const slack = 0.5
	if floor, ok := s.physics.CastRay(point.AddScaled(up, touch), down.Scale(height+slack), physics.Filter{}); ok {
		return s.physics.PointVelocity(floor.Body, floor.Point)
	}
	return physics.Vec3{}
}
