package room

import (
	"errors"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// Why a room turns a player away.
var (
	ErrFull = errors.New("the room is full")
	// ErrMoving means that the traveler is between rooms: locate them again.
	ErrMoving = errors.New("the traveler is on the move")
)

// Newcomer is a traveler who has no row yet.
type Newcomer struct {
	Key  journal.Key
	Name string
	// Credential is the hash of the secret with which they will return, or zero if they need none.
	Credential [32]byte
	// At, if set, is exactly where they start, in place of a free spot by the spawn.
	At *level.Spawn
}

// Enrol creates a traveler, and calls done once that is committed or refused.
func (r *Room) Enrol(n Newcomer, session SessionID, done func(error)) {
	at, entry := r.site.Blueprint.Level.Spawn, sim.Entry{Way: sim.AtSpawn}
	if n.At != nil {
		at, entry.Way = *n.At, sim.Exactly
	}
	op := r.operation()
	if n.Credential != [32]byte{} {
		op.Credential = &journal.Credential{Hash: n.Credential, Traveler: n.Key}
	}
	traveler := journal.Thing{Key: n.Key, Kind: journal.Traveler, Payload: sim.NewTraveler(string(n.Key), n.Name, at.Position, at.Yaw)}
	r.admission.vacate(n.Key)
	r.bringIn([]journal.Thing{traveler}, entry, op, session, done)
}

// Resume gives a traveler whose row names this room a new connection, and calls
// done once they have it or are refused.
func (r *Room) Resume(w journal.Whereabouts, session SessionID, done func(error)) {
	switch p := r.playerOf(r.state.ByKey(string(w.Traveler.Key))); {
	case p != nil && !p.inTransit:
		r.connect(p, session)
		done(nil)
	case p == nil && w.Traveler.Dormant:
		r.wake(w.Traveler.Key, w.Things(), session, done)
	default:
		done(ErrMoving)
	}
}

func (r *Room) wake(traveler journal.Key, things []journal.Thing, session SessionID, done func(error)) {
	r.admission.vacate(traveler)
	r.bringIn(things, sim.Entry{Way: sim.OnSafeGround}, r.operation(), session, done)
}

func (r *Room) bringIn(things []journal.Thing, entry sim.Entry, op journal.Operation, session SessionID, done func(error)) {
	if r.spaceFor(1) != nil {
		done(ErrFull)
		return
	}
	if err := r.mayEnter(things, "", ""); err != nil {
		done(err)
		return
	}
	island, _, err := r.land(things, entry)
	if err != nil {
		done(err)
		return
	}
	p := r.playerOf(island[0])
	p.inTransit = true
	r.lodge(island, r.asOwner(), op, func(receipt journal.Receipt) {
		if !receipt.Committed {
			done(errors.New(receipt.Reason))
			return
		}
		p.inTransit = false
		r.connect(p, session)
		done(nil)
	})
}

// connect starts a new connection looking the way that its traveler does.
func (r *Room) connect(p *player, session SessionID) {
	r.attach(p, session, host.Handover{}.Turned(r.state.Gazes.Get(p.traveler).Yaw))
}
