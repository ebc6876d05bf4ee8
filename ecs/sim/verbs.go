package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/physics"
)

// verbComponents are those that only a game's verbs give to things.
type verbComponents struct{}

func (n *Entities) declareVerbComponents() {}

// verbState is what a State keeps for a game's verbs.
type verbState struct {
	// predicting is set in a client's simulation, where nothing is made, destroyed or sensed.
	predicting bool
}

func (s *State) prepareVerbs() {}

func (b *Blueprint) physicsSettings() physics.Settings { return physics.Settings{} }

func (s *State) beginStep() {}

func (s *State) beforePhysics() {}

func (s *State) afterPhysics() {}

func (s *State) endStep() {}

// isProp reports whether an object without mass is a thing, which a game can change, and not scenery.
func isProp(*level.Object) bool { return false }
