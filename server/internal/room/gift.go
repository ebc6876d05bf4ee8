package room

import (
	"errors"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/journal"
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
	if !r.state.World.Alive(traveler) {
		done(errGone)
		return
	}
	if r.state.OnHold(traveler) {
		r.gifts = append(r.gifts, pendingGift{traveler, gift, done})
		return
	}
	move := r.moveOf(traveler, r.asOwner())
	var err error
	if move.Payload, err = r.state.AppendEndowedRecord(nil, traveler, gift); err != nil {
		done(err)
		return
	}
	r.state.Hold(traveler)
	r.stage.Commit(r.operation(move), func(receipt journal.Receipt) {
		r.state.Settle(traveler)
		if !receipt.Committed {
			done(errors.New(receipt.Reason))
			return
		}
		r.advanceVersion(traveler)
		r.state.Endow(traveler, gift)
		done(nil)
	})
}

// endowWaiting tries again. Those that must still wait go to the end of the list, in order.
func (r *Room) endowWaiting() {
	tried := len(r.gifts)
	for _, g := range r.gifts {
		r.endow(g.traveler, g.gift, g.done)
	}
	r.gifts = append(r.gifts[:0], r.gifts[tried:]...)
}
