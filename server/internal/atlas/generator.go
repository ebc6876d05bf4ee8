package atlas

import "github.com/wayfare/wayfare/assets/level"

// LevelOf returns the level whose generators rebuild a world's objects in this room: the room's own
// for its own world, and otherwise that world's current one. It is nil if the region has no such world.
func (p *Pinned) LevelOf(world string) *level.Level {
	switch w := p.atlas.worlds[world]; w {
	case nil:
		return nil
	case p.world:
		return p.Blueprint.Level
	default:
		return w.release().level
	}
}

// MayRebuild reports whether any level that LevelOf returns has a generator.
func (p *Pinned) MayRebuild() bool {
	for world := range p.atlas.worlds {
		if l := p.LevelOf(world); l != nil && len(l.Generators) > 0 {
			return true
		}
	}
	return false
}
