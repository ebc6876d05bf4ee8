package room

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
)

// mayLeave returns why a traveler cannot cross now, or "".
func (r *Room) mayLeave(ecs.Entity) (refusal string) { return "" }

// arrived is told of each island that has crossed into this room, once it is resident.
func (r *Room) arrived([]ecs.Entity, sim.Entry) {}
