package host

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
)

type present struct{}

func (present) TicksBehind(ecs.Entity) float32 { return 0 }

// SightOf returns how a viewer saw the room.
func (b *Broadcaster) SightOf(*Viewer) sim.Sight { return present{} }
