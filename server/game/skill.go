package game

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/physics"
)

// A skill's limits are those of a world file's.
const (
	defaultRange, maxRange = 30, 1000
	maxCooldown            = time.Hour
)

// Skill is a skill of the game's own, which players find beside those of each world that has a terrain.
type Skill struct {
	// Label is what players see. It is the ID if left out.
	ID, Label string
	// Worlds are those that have it, by the ids in their files. With none, all do.
	Worlds []string
	// Range is how far from the caster's feet it reaches, in metres: 30 if left out.
	Range float32
	// Cooldown is for each traveler in each room.
	Cooldown time.Duration
	// Use is given the place on the ground. An error is shown to the player, and starts no cooldown.
	Use func(r *Room, caster ecs.Entity, at physics.Vec3) error
}

// skillsOf returns those that a world gains. They are aimed at the ground, so one without a terrain gains none.
func (g *Game) skillsOf(world *level.Level) (skills []level.Skill, err error) {
	for _, s := range g.Skills {
		switch named := slices.Contains(s.Worlds, world.ID); {
		case named && world.Terrain == nil:
			return nil, fmt.Errorf("the skill %q is for the world %q, which has no terrain to aim it at", s.ID, world.ID)
		case named || len(s.Worlds) == 0 && world.Terrain != nil:
			skills = append(skills, level.Skill{
				ID: s.ID, Label: cmp.Or(s.Label, s.ID), Range: cmp.Or(s.Range, defaultRange), Cooldown: float32(s.Cooldown.Seconds()),
			})
		}
	}
	return skills, nil
}
