package room

import (
	"errors"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
)

var errGone = errors.New("the traveler is no longer here")

// endowment is what an errand gives, and whom it tells.
type endowment struct {
	gift sim.Gift
	done func(error)
}

// endow commits keepsakes and resources for a traveler, once they are not on hold,
// and only then adds them. It calls done once, perhaps before it returns: with nil
// if they have been added.
func (r *Room) endow(traveler ecs.Entity, gift sim.Gift, done func(error)) {
	// The room's own errands are not counted against the traveler's, so none is turned away.
	if e := (errand{kind: errandEndow, traveler: traveler, endowment: &endowment{gift, done}}); !r.try(e) {
		r.errands = append(r.errands, e)
	}
}

func (r *Room) performEndowment(e errand) {
	d := r.newDeed(e.traveler)
	if err := d.Endow(e.traveler, e.endowment.gift); err != nil {
		e.endowment.done(err)
		return
	}
	r.perform(d, e.endowment.done)
}

// tellPurses keeps each player's client up to date with their keepsakes and resources.
func (r *Room) tellPurses() {
	for _, p := range r.players {
		if p.viewer != nil {
			p.viewer.SetPurse(r.state.Keepsakes(p.traveler), r.state.Resources(p.traveler))
		}
	}
}
