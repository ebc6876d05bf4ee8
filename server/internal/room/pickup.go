package room

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/journal"
)

// tryTake commits a pickup, with whatever the item grants. Meanwhile the item lies where it was.
func (r *Room) tryTake(e errand) (over bool) {
	// Someone else may have reached for it first, or the traveler moved on while they waited.
	if !r.state.CanTake(e.traveler, e.thing) || !r.state.Reaches(e.traveler, e.thing) {
		return true
	}
	grant := &r.state.Objects.Get(e.thing).Definition.Grants
	d := deed{traveler: e.traveler, item: e.thing, move: r.moveInto(e.traveler, e.thing, r.asOwner())}
	gift, story := r.state.Granted(e.traveler, grant)
	if !r.include(&d, gift, story) {
		return false
	}
	r.perform(d, func(err error) {
		if !r.failed("It could not be picked up", err, e.traveler) {
			r.state.Give(e.thing, e.traveler)
			r.narrate(d, grant)
		}
	})
	return true
}

// tryDrop commits a drop. The item will lie where the traveler was when they let go.
func (r *Room) tryDrop(e errand) (over bool) {
	if !r.stillHolds(e) {
		return true
	}
	spot, ok := r.state.DropSpot(e.traveler, e.thing)
	if !ok {
		r.notify("There is no dry, still ground within reach to put it on.", e.traveler)
		return true
	}
	move := r.moveOf(e.thing, r.asHolder(e.traveler))
	move.Payload = r.state.AppendDroppedRecord(nil, e.thing, spot)
	r.perform(deed{traveler: e.traveler, item: e.thing, move: move}, func(err error) {
		if !r.failed("It could not be put down", err, e.traveler) {
			r.state.PutDown(e.thing, spot)
		}
	})
	return true
}

func (r *Room) tryHandOver(e errand) (over bool) {
	switch {
	case !r.stillHolds(e):
	case e.receiver == e.traveler || !r.state.Travelers.Has(e.receiver):
		r.notify("There is no such traveler here to give it to.", e.traveler)
	case !r.state.Meets(e.traveler, e.receiver):
		r.notify(r.nameOf(e.receiver)+" is out of reach.", e.traveler)
	case r.state.OnHold(e.receiver):
		return false
	case !r.state.HasSlotFor(e.receiver, e.thing):
		r.notify(r.nameOf(e.receiver)+" has no free slot for it.", e.traveler)
	default:
		move := r.moveInto(e.receiver, e.thing, r.asHolder(e.traveler))
		r.perform(deed{traveler: e.traveler, receiver: e.receiver, item: e.thing, move: move}, func(err error) {
			if !r.failed("It could not be handed over", err, e.traveler) {
				r.state.Give(e.thing, e.receiver)
				r.notify(r.nameOf(e.traveler)+" gave you the "+r.state.Objects.Get(e.thing).Definition.Label+".", e.receiver)
			}
		})
	}
	return true
}

// stillHolds reports whether an errand's traveler has its item, and tells them if not.
func (r *Room) stillHolds(e errand) bool {
	if held := r.state.Holdings.Get(e.thing); held != nil && held.By == e.traveler {
		return true
	}
	r.notify("You are not carrying that.", e.traveler)
	return false
}

// failed reports whether there is an error, and tells the traveler of it.
func (r *Room) failed(what string, err error, traveler ecs.Entity) bool {
	if err != nil {
		r.notify(what+": "+err.Error()+".", traveler)
	}
	return err != nil
}

// moveInto returns the move that puts an item into a traveler's hands.
func (r *Room) moveInto(traveler, item ecs.Entity, from journal.Owner) journal.Move {
	move := r.moveOf(item, from)
	move.To, move.Payload = r.asHolder(traveler), r.state.AppendTakenRecord(nil, item, traveler)
	return move
}

func (r *Room) asHolder(traveler ecs.Entity) journal.Owner {
	return journal.Owner{Holder: journal.Key(r.state.KeyOf(traveler))}
}
