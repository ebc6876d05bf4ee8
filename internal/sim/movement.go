package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

var usualMovement = level.Movement{WalkSpeed: 4, JumpSpeed: 5, Gravity: physics.StandardGravity}

func (b *Blueprint) movement() *level.Movement {
	if b.Level.Movement != nil {
		return b.Level.Movement
	}
	return &usualMovement
}

func (b *Blueprint) physicsSettings() physics.Settings {
	return physics.Settings{Gravity: b.movement().Gravity}
}
