package room

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/crossing"
)

// land puts things into the simulation, each with its version, and gives each
// traveler a player. It returns their entities in order, and how far they turned.
func (r *Room) land(things []journal.Thing, entry sim.Entry) (island []ecs.Entity, turn float32, err error) {
	if island, turn, err = r.state.Land(r.rebuilt(things), entry); err != nil {
		return nil, 0, err
	}
	r.revising.untuned = true
	for i, e := range island {
		r.state.SetVersion(e, things[i].Version)
		if r.state.Travelers.Has(e) {
			r.addPlayer(e)
		}
	}
	return island, turn, nil
}

// lodge makes a landed island a guest, and commits op with the moves that bring
// it here from its owner. The receipt makes it a resident or removes it, and is
// then passed to settled.
func (r *Room) lodge(island []ecs.Entity, from journal.Owner, op journal.Operation, settled func(journal.Receipt)) {
	op.Moves = slices.Grow(op.Moves, len(island))
	for _, e := range island {
		r.state.HoldAsGuest(e)
		// The row of a held item names its holder, so it follows by itself.
		if !r.state.Holdings.Has(e) {
			op.Moves = append(op.Moves, r.moveOf(e, from))
		}
	}
	r.stage.Commit(op, func(receipt journal.Receipt) {
		if receipt.Committed {
			r.naturalise(island)
		} else {
			r.evict(island)
		}
		settled(receipt)
	})
}

func (r *Room) naturalise(island []ecs.Entity) {
	r.games.presence.changed = true
	for _, e := range island {
		r.state.Settle(e)
		if !r.state.Holdings.Has(e) {
			r.advanceVersion(e)
		}
	}
}

// stray is the connection of a guest whose crossing was aborted.
type stray struct {
	viewer *host.Viewer
	until  uint64
}

// strayTicks is how long its source has to take it back.
const strayTicks = 2 * physics.TickRate

func (r *Room) evict(island []ecs.Entity) {
	for _, e := range island {
		if p := r.playerOf(e); p != nil && p.viewer != nil {
			r.strays = append(r.strays, stray{p.viewer, r.state.Tick + strayTicks})
		}
	}
	r.remove(island)
}

// releaseStrays has those that no room has taken reconnect: their source must have crashed.
func (r *Room) releaseStrays() {
	for len(r.strays) > 0 && r.state.Tick >= r.strays[0].until {
		r.strays[0].viewer.Close("The room that you came from has stopped.", true)
		r.strays = slices.Delete(r.strays, 0, 1)
	}
}

// spaceFor returns crossing.ErrFull unless a party of travelers fits.
func (r *Room) spaceFor(party int) error {
	if party > 0 && r.Taken()+party > r.site.PlayerCap {
		return crossing.ErrFull
	}
	return nil
}

// Taken counts the places that are in use, or reserved by a crossing or a lobby.
// Those who are frozen keep theirs, since they may yet be put back.
func (r *Room) Taken() int {
	taken := len(r.players) + r.crossings.Reserved() + r.admission.places()
	for _, d := range r.departures {
		if d.frozen != nil {
			taken += len(d.frozen.riders)
		}
	}
	return taken
}
