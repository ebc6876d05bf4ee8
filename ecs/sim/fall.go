package sim

import "github.com/wayfare/wayfare/ecs"

// recoverFallen brings back whatever has fallen out of the world: an object to
// where this room authored it, and anything else to the spawn.
func (s *State) recoverFallen() {
	s.chosen = s.chosen[:0]
	s.moving.Each(func(e ecs.Entity, m *Motion) {
		if m.Position.Y < s.blueprint.bottom && !s.Seats.Has(e) {
			s.chosen = append(s.chosen, e)
		}
	})
	for _, e := range s.chosen {
		if s.Motions.Get(e).Position.Y >= s.blueprint.bottom {
			continue // It came back with another's island.
		}
		island := s.Island(e)
		pose := s.spotAtSpawn(island)
		if id := s.Identities.Get(e); id.Home == s.room {
			authored := s.definition(e).Pose
			pose = s.spotNear(island, authored.Position.AddScaled(down, s.clearance(island)), authored.Rotation.Yaw())
		}
		s.carry(island, pose)
		s.halt(island)
		for _, member := range island {
			s.sync(member)
		}
	}
}
