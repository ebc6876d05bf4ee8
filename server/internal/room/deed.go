package room

import (
	"strings"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// deed is one commit, for an errand or a game's change: of items, purses, components, the room's
// story and the store, or any of them. Nothing shows until it is stored, and then all of it does.
type deed struct {
	*sim.Draft
	op journal.Operation
	// parties must stay as they are meanwhile, as must all that the draft changes.
	parties []ecs.Entity
}

func (r *Room) newDeed(parties ...ecs.Entity) deed {
	op := r.operation()
	return deed{Draft: sim.NewDraft(r.state, strings.TrimPrefix(string(op.ID), string(r.fence.Room)+"/")), op: op, parties: parties}
}

// perform commits a deed whose parties are not on hold. It calls done once, perhaps
// before it returns: with nil if the deed has been stored and activated.
func (r *Room) perform(d deed, done func(error)) {
	rows, err := d.Rows()
	if err != nil || len(rows.Things) == 0 && rows.Story == nil && len(d.op.Writes) == 0 {
		done(err)
		return
	}
	for _, row := range rows.Things {
		d.op.Moves, d.parties = append(d.op.Moves, r.moveOfRow(row)), append(d.parties, row.Entity)
	}
	if d.op.Supply = rows.Supply; rows.Story != nil {
		d.op.Moves, r.story.busy = append(d.op.Moves, r.moveOfStory(*rows.Story)), true
	}
	r.eachPresent(d.parties, r.state.Hold)
	r.stage.Commit(d.op, func(receipt journal.Receipt) {
		r.eachPresent(d.parties, r.state.Settle)
		if rows.Story != nil {
			r.story.settle(receipt)
		}
		if receipt.Committed {
			d.Activate()
		}
		done(receipt.Err())
	})
}

func (r *Room) eachPresent(things []ecs.Entity, visit func(ecs.Entity)) {
	for _, e := range things {
		if r.state.World.Alive(e) {
			visit(e)
		}
	}
}

func (r *Room) moveOfRow(row sim.Row) journal.Move {
	return journal.Move{
		Thing: thingOf(&row.Identity, row.Record), From: r.ownerFor(row.From), To: r.ownerFor(row.To), Destroyed: row.Record == nil,
		Recount: journal.Recount{Goods: row.Goods, Before: row.Before, After: row.After}, Home: journal.RoomID(row.Home), Spawned: row.IsSpawned(),
	}
}

// ownerFor returns the room for the zero Entity.
func (r *Room) ownerFor(holder ecs.Entity) journal.Owner {
	if holder.IsZero() {
		return r.asOwner()
	}
	return journal.Owner{Holder: journal.Key(r.state.KeyOf(holder))}
}
