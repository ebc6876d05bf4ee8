package room

import (
	"errors"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
)

var errGone = errors.New("the traveler is no longer here")

// pendingGift waits for an earlier commit of its traveler's.
type pendingGift struct {
	traveler ecs.Entity
	gift     sim.Gift
	done     func(error)
}

// endow commits keepsakes and resources for a traveler, once they are not on hold,
// and only then adds them. It calls done once, perhaps before it returns: with nil
// if they have been added.
func (r *Room) endow(traveler ecs.Entity, gift sim.Gift, done func(error)) {
	switch {
	case !r.state.World.Alive(traveler):
		done(errGone)
	case r.state.OnHold(traveler):
		r.gifts = append(r.gifts, pendingGift{traveler, gift, done})
	default:
		r.perform(deed{traveler: traveler, gift: gift}, done)
	}
}

// endowWaiting tries again. Those that must still wait go to the end of the list, in order.
func (r *Room) endowWaiting() {
	tried := len(r.gifts)
	for _, g := range r.gifts {
		r.endow(g.traveler, g.gift, g.done)
	}
	r.gifts = append(r.gifts[:0], r.gifts[tried:]...)
}

// tellPurses keeps each player's client up to date with their keepsakes and resources.
func (r *Room) tellPurses() {
	for _, p := range r.players {
		if p.viewer != nil {
			p.viewer.SetPurse(r.state.Keepsakes(p.traveler), r.state.Resources(p.traveler))
		}
	}
}
