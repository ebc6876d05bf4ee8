package room

import "slices"

// leaving is how far a room has got with moving to another node. It keeps ticking throughout.
type leaving uint8

const (
	staying   leaving = iota
	preparing         // The ground stays as it is, since the successor is building it.
	settling          // Nothing lasting is begun. It waits, and goes along.
	parted            // Its parting has been given out.
)

// HoldGround starts a move. It reports whether the ground has stopped changing, and is called until it has.
func (r *Room) HoldGround() (still bool) {
	r.leaving = preparing
	return !r.earth.busy
}

// Settle reports whether all that was under way is over, so that the room can give its
// [Room.Parting]. It is called until it is. Meanwhile new crossings and errands wait.
func (r *Room) Settle() (settled bool) {
	r.leaving = settling
	return r.stage.Idle() && r.revising.staged == nil && r.ledger.idle() && r.crossings.Settled() &&
		!slices.ContainsFunc(r.errands, func(e errand) bool { return e.kind == errandEndow }) &&
		!slices.ContainsFunc(r.strays, func(s stray) bool { return s.viewer.Open() })
}

// Leaving reports whether the room is settling for a move, and so should be given no new player.
func (r *Room) Leaving() bool { return r.leaving >= settling }

// Stay calls a move off. A successor may be running on its parting all the same, so crossings
// ask again under new ids: under one id, this room's island would get the receipt of the other's.
func (r *Room) Stay() {
	shared := r.leaving == parted
	if r.leaving = staying; !shared {
		return
	}
	for _, d := range slices.Clone(r.departures) {
		if r.crossings.Knows(d.id) && r.state.World.Alive(d.root) {
			r.reserve(d)
		}
	}
	r.runEffects()
}
