package room

import (
	"errors"
	"slices"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

const (
	// callPauseTicks is the least time between two calls by one traveler, or for one vehicle.
	callPauseTicks = 5 * physics.TickRate
	// A summons is repeated every summonsTicks, and given up after callTicks.
	summonsTicks, callTicks = physics.TickRate / 2, 15 * physics.TickRate
)

// call is a traveler's wish to have one of this room's vehicles back. It holds nothing and
// commits nothing: the room that has the vehicle is asked to send it, by an ordinary crossing.
type call struct {
	summons
	label, caller string
	keeper        journal.RoomID // Empty until the journal has said.
	age           int
	over          bool
}

func (r *Room) callHome(p *player, key string) {
	o, caller := sim.Callable(r.site.Blueprint.Level, string(r.site.ID), key), r.state.KeyOf(p.traveler)
	if o == nil {
		r.notify("That cannot be called home: it is not one of this room's vehicles.", p.traveler)
		return
	}
	c := &call{summons: summons{id: r.newOperation(), home: r.site.ID, key: journal.Key(key)}, label: o.Label, caller: caller}
	switch {
	case !r.state.ByKey(key).IsZero():
		r.refuseCall(c, "it is here already")
	case slices.ContainsFunc(r.calls, func(other *call) bool { return other.key == c.key || other.caller == caller }):
		r.refuseCall(c, "a call has only just been made")
	default:
		r.calls = append(r.calls, c)
		r.journal.Find(c.key)
	}
}

// Found takes the journal's answer to a Find.
func (r *Room) Found(key journal.Key, row journal.Row, err error) {
	i := slices.IndexFunc(r.calls, func(c *call) bool { return c.key == key && c.keeper == "" && !c.over })
	if i < 0 {
		return
	}
	switch c := r.calls[i]; {
	case errors.Is(err, journal.ErrDestroyed):
		r.refuseCall(c, "it has been destroyed")
	case errors.Is(err, journal.ErrUnknown), row.Owner == r.asOwner():
		r.refuseCall(c, "it is crossing")
	case err != nil:
		r.log.Warn("a vehicle could not be found", "key", key, "error", err)
		r.refuseCall(c, "the journal does not answer")
	case r.site.Neighbour(row.Owner.Room) == nil:
		r.refuseCall(c, "it is in a room that is no longer served")
	default:
		c.keeper, c.version = row.Owner.Room, row.Version
		r.network.Send(c.keeper, c.encode(kindSummons))
	}
}

func (r *Room) advanceCalls() {
	for _, c := range r.calls {
		c.age++
		switch vehicle := r.state.ByKey(string(c.key)); {
		case c.over:
		case !vehicle.IsZero():
			if !r.state.OnHold(vehicle) {
				r.endCall(c, c.label+" is back in this room.")
			}
		case c.age >= callTicks:
			r.refuseCall(c, "the room that has it does not answer")
		case c.keeper != "" && c.age%summonsTicks == 0:
			r.network.Send(c.keeper, c.encode(kindSummons))
		}
	}
	r.calls = slices.DeleteFunc(r.calls, func(c *call) bool { return c.over && c.age >= callPauseTicks })
}

func (r *Room) hearDeclined(s summons) {
	for _, c := range r.calls {
		// If the vehicle is here, this only answers a repeat of the summons that fetched it.
		if c.id == s.id && !c.over && r.state.ByKey(string(c.key)).IsZero() {
			r.refuseCall(c, s.reason)
		}
	}
}

func (r *Room) refuseCall(c *call, reason string) {
	r.endCall(c, c.label+" cannot be called home: "+reason+".")
}

func (r *Room) endCall(c *call, notice string) {
	c.over = true
	r.notify(notice, r.state.ByKey(c.caller))
}
