package room

import (
	"errors"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/journal"
)

// deed is one commit on a traveler's behalf: of an item, a gift and the room's
// story, or any of them. Nothing shows until it is stored, and then all of it does.
type deed struct {
	traveler ecs.Entity
	// receiver is another traveler who must stay as they are meanwhile, or zero.
	receiver ecs.Entity
	// item, unless zero, makes move.
	item ecs.Entity
	move journal.Move
	gift sim.Gift
	// story is the room's next, or nil.
	story *sim.Story
}

// perform commits a deed whose parties are not on hold. It calls done once, perhaps
// before it returns: with nil if the deed is stored, for the caller to move the item.
func (r *Room) perform(d deed, done func(error)) {
	moves, err := r.movesOf(d)
	if err != nil || len(moves) == 0 {
		done(err)
		return
	}
	d.eachParty(r.state.Hold)
	r.story.busy = r.story.busy || d.story != nil
	r.stage.Commit(r.operation(moves...), func(receipt journal.Receipt) {
		d.eachParty(r.state.Settle)
		r.story.busy = r.story.busy && d.story == nil
		if !receipt.Committed {
			done(errors.New(receipt.Reason))
			return
		}
		r.activate(d)
		done(nil)
	})
}

func (d deed) eachParty(visit func(ecs.Entity)) {
	for _, e := range [...]ecs.Entity{d.traveler, d.receiver, d.item} {
		if !e.IsZero() {
			visit(e)
		}
	}
}

func (r *Room) movesOf(d deed) (moves []journal.Move, err error) {
	if !d.gift.IsEmpty() {
		move := r.moveOf(d.traveler, r.asOwner())
		if move.Payload, err = r.state.AppendEndowedRecord(nil, d.traveler, d.gift); err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	if !d.item.IsZero() {
		moves = append(moves, d.move)
	}
	if d.story != nil {
		moves = append(moves, journal.Move{Thing: r.story.thing(d.story.Append(nil)), From: r.asOwner(), To: r.asOwner(), Home: r.fence.Room})
	}
	return moves, nil
}

func (r *Room) activate(d deed) {
	if !d.gift.IsEmpty() {
		r.advanceVersion(d.traveler)
		r.state.Endow(d.traveler, d.gift)
	}
	if !d.item.IsZero() {
		r.advanceVersion(d.item)
	}
	if d.story != nil {
		r.story.version++
		r.state.SetStory(*d.story)
	}
}
