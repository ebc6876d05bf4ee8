package plug

import (
	"fmt"
	"slices"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
)

// maxSkills is as many as a world file may have.
const maxSkills = 16

// Equip returns a world with the game's skills after its own.
func (g Game) Equip(world *level.Level) (*level.Level, error) {
	if g.Skills == nil {
		return world, nil
	}
	skills, err := g.Skills(world)
	if len(skills) == 0 {
		return world, err
	}
	equipped := *world
	for _, skill := range skills {
		if world.Skill(skill.ID) != nil {
			return nil, fmt.Errorf("the game and the world %q both have a skill %q", world.ID, skill.ID)
		}
		equipped.Skills = append(slices.Clip(equipped.Skills), skill)
	}
	if len(equipped.Skills) > maxSkills {
		return nil, fmt.Errorf("with the game's, the world %q has %d skills; allowed: up to %d", world.ID, len(equipped.Skills), maxSkills)
	}
	return &equipped, nil
}

// equipAll is [Game.Equip] for a region. A world that it names by its release stays as it was published.
func (g Game) equipAll(region *assets.Region) (_ *assets.Region, err error) {
	equipped := *region
	equipped.Worlds = slices.Clone(region.Worlds)
	for i, w := range equipped.Worlds {
		if w.Release != "" || w.Level == nil {
			continue
		}
		if equipped.Worlds[i].Level, err = g.Equip(w.Level); err != nil {
			return nil, err
		}
	}
	return &equipped, nil
}
