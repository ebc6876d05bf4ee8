package room

import (
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/crossing"
)

// runEffects does what the crossing protocol asks for.
func (r *Room) runEffects() {
	for effect := range r.crossings.Effects() {
		switch e := effect.(type) {
		case crossing.Send:
			r.network.Send(e.To, e.Message)
		case crossing.Ready:
			r.ready(e.ID)
		case crossing.Denied:
			if d := r.departureByID(e.ID); d != nil {
				r.deny(d, e.Reason)
			}
		case crossing.Abort:
			r.stage.Abort(e.ID, e.Reason, r.crossings.Receipt)
		case crossing.Finish:
			r.finish(e.Receipt)
		case crossing.Inspect:
			r.crossings.Inspected(e.ID, r.inspect(e))
		case crossing.Lodge:
			if err := r.receive(e); err != nil {
				r.crossings.Decline(e.ID, err)
			}
		}
	}
}

func (r *Room) inspect(e crossing.Inspect) error {
	p, err := r.open(e.Source, e.Party, e.Island)
	// An island that is bound for its own room would be in its own way.
	if err != nil || e.Source == r.fence.Room {
		return err
	}
	r.broadcaster.Expect(e.Party)
	if err := r.state.CanLand(r.rebuilt(p.things), p.entry); err != nil {
		return err
	}
	return r.mayEnter(p.things, e.Source, p.entry.Doorway)
}

func (r *Room) receive(e crossing.Lodge) error {
	p, err := r.open(e.Source.Room, e.Party, e.Island)
	if err != nil {
		return err
	}
	if err := r.mayEnter(p.things, e.Source.Room, p.entry.Doorway); err != nil {
		return err
	}
	island, err := r.unpack(p, e.Source.Room)
	if err != nil {
		return err
	}
	op := journal.Operation{ID: e.ID, Fences: []journal.Fence{e.Source}, NoGuests: r.site.NoGuests}
	if e.Source != r.fence {
		op.Fences = append(op.Fences, r.fence)
	}
	r.lodge(island, journal.Owner{Room: e.Source.Room}, op, func(receipt journal.Receipt) {
		if r.crossings.Receipt(receipt); receipt.Committed {
			r.arrived(island, p.entry)
		}
	})
	return nil
}

func (r *Room) open(source journal.RoomID, party int, island []byte) (*parcel, error) {
	if err := r.spaceFor(party); err != nil && source != r.fence.Room {
		return nil, err
	}
	return decodeParcel(island)
}
