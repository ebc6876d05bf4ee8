package room

import "github.com/wayfare/wayfare/ecs"

// tryTake commits a pickup, with whatever the item grants. Meanwhile the item lies where it was.
func (r *Room) tryTake(e errand) (over bool) {
	// Someone else may have reached for it first, or the traveler moved on while they waited.
	if !r.state.CanTake(e.traveler, e.thing) || !r.state.Reaches(e.traveler, e.thing) {
		return true
	}
	grant := &r.state.Objects.Get(e.thing).Definition.Grants
	gift, story := r.state.Granted(e.traveler, grant)
	if r.storyMustWait(story) {
		return false
	}
	d := r.newDeed(e.traveler, e.thing)
	d.Gather(e.traveler, e.thing)
	r.bestow(d, bounty{e.traveler, gift, story, grant.Text}, "It could not be picked up")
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
	d := r.newDeed(e.traveler)
	d.PutDown(e.thing, spot)
	r.perform(d, func(err error) { r.failed("It could not be put down", err, e.traveler) })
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
		d, label := r.newDeed(e.traveler, e.receiver), r.state.Objects.Get(e.thing).Definition.Label
		d.Gather(e.receiver, e.thing)
		r.perform(d, func(err error) {
			if !r.failed("It could not be handed over", err, e.traveler) {
				r.notify(r.nameOf(e.traveler)+" gave you the "+label+".", e.receiver)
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
