package room

import (
	"errors"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
)

// RayAsSeenBy casts a ray with everything where a player's view had it when they
// gave the input of the last step. One with no connection sees the present.
func (r *Room) RayAsSeenBy(traveler ecs.Entity, ray sim.Ray) (sim.Hit, error) {
	p := r.playerOf(traveler)
	if p == nil {
		return sim.Hit{}, errors.New("only a traveler who is in the room sees it")
	}
	return r.state.RayAsSeen(ray, r.broadcaster.SightOf(p.viewer))
}
