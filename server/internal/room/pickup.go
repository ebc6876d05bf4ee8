package room

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/journal"
)

// take commits a pickup, and only then shows it. Meanwhile the item lies where
// it was, and neither it nor the traveler can be part of another change.
func (r *Room) take(traveler, item ecs.Entity) {
	// Someone else may have reached for it first, on this tick or while they waited.
	if !r.state.CanTake(traveler, item) {
		return
	}
	if r.state.OnHold(traveler) {
		r.playerOf(traveler).wanted = item
		return
	}
	r.state.Hold(traveler)
	r.state.Hold(item)
	move := r.moveOf(item, r.asOwner())
	move.To = journal.Owner{Holder: journal.Key(r.state.KeyOf(traveler))}
	move.Payload = r.state.AppendTakenRecord(nil, item, traveler)

	r.stage.Commit(r.operation(move), func(receipt journal.Receipt) {
		r.state.Settle(traveler)
		r.state.Settle(item)
		if !receipt.Committed {
			r.notify("It could not be picked up: "+receipt.Reason+".", traveler)
			return
		}
		r.advanceVersion(item)
		r.state.Give(item, traveler)
	})
}

// takeWanted starts the pickups that had to wait for an earlier commit, unless the
// traveler has moved on since.
func (r *Room) takeWanted() {
	for _, p := range r.players {
		if item := p.wanted; !item.IsZero() && !r.state.OnHold(p.traveler) {
			p.wanted = ecs.Entity{}
			if r.state.Reaches(p.traveler, item) {
				r.take(p.traveler, item)
			}
		}
	}
}
