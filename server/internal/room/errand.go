package room

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
)

// maxErrands is how many of a traveler's errands wait at once.
const maxErrands = 8

type errandKind uint8

const (
	errandTake errandKind = iota
	errandDrop
	errandHandOver
	errandUse
	errandOpen
	errandClose
	errandEndow
)

// errand is something lasting to be done by or for a traveler. It waits while a commit is
// in flight for anything that it would change, and is judged afresh on every try.
type errand struct {
	kind            errandKind
	traveler, thing ecs.Entity
	receiver        ecs.Entity // Of a hand-over.
	endowment       *endowment
}

// Drop has a traveler put down the item with a key.
func (r *Room) Drop(traveler ecs.Entity, item string) {
	r.undertake(errand{kind: errandDrop, traveler: traveler, thing: r.state.ByKey(item)})
}

// HandOver has a traveler give the item with a key to the traveler with another.
func (r *Room) HandOver(traveler ecs.Entity, item, receiver string) {
	r.undertake(errand{kind: errandHandOver, traveler: traveler, thing: r.state.ByKey(item), receiver: r.state.ByKey(receiver)})
}

func (r *Room) undertake(e errand) {
	if slices.Contains(r.errands, e) || r.try(e) {
		return
	}
	waiting := 0
	for _, other := range r.errands {
		if other.traveler == e.traveler && other.kind != errandEndow {
			waiting++
		}
	}
	if waiting == maxErrands {
		r.notify("Too much is waiting to be saved. Try again in a moment.", e.traveler)
		return
	}
	r.errands = append(r.errands, e)
}

// retryErrands goes oldest first, and then on to the game's changes.
func (r *Room) retryErrands() {
	defer r.startPostings()
	waiting, tried := r.errands[:0], len(r.errands)
	for _, e := range r.errands {
		if !r.try(e) {
			waiting = append(waiting, e)
		}
	}
	r.errands = append(waiting, r.errands[tried:]...) // One that ends may start another.
}

// try reports false if an errand must wait, and true once it is under way or refused.
func (r *Room) try(e errand) (over bool) {
	switch {
	case !r.state.World.Alive(e.traveler):
		if e.kind == errandEndow {
			e.endowment.done(errGone)
		}
		return true
	case r.state.OnHold(e.traveler), r.Leaving() && e.kind != errandEndow:
		return false
	case e.kind == errandEndow:
		r.performEndowment(e)
		return true
	case e.kind == errandTake:
		return r.tryTake(e)
	case e.kind == errandDrop:
		return r.tryDrop(e)
	case e.kind == errandHandOver:
		return r.tryHandOver(e)
	default:
		return r.tryUse(e)
	}
}
