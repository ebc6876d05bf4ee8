package room

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// absenceTicks is how long a traveler without a connection stays in the room,
// and keeps their seat.
const absenceTicks = 60 * physics.TickRate

// player is the room's record of one traveler and their connection.
type player struct {
	traveler ecs.Entity
	session  SessionID
	viewer   *host.Viewer // Nil while absent.
	absent   int          // Ticks without a viewer.
	unstaged []string     // Releases that their client could not stage.
	origin   origin
	lookAt   uint64 // The tick on which their openings are next worked out.
	chatDue  uint64 // The tick by which they have waited out all that they have said.
	// inTransit is set while a commit brings them in from no room, or puts them away.
	inTransit bool

	holds    []hold
	status   *host.Status // Replaced, and never changed, once the viewer has seen it.
	journey  *departure   // Their crossing by the map, or after their leader.
	browsing browsing

	// What the games know of them: see presence.
	joined           bool
	greeted          *host.Viewer
	cameFrom, cameBy string      // The world and the doorway, if they crossed in.
	postponed        sim.Buttons // A press that waits for the next tick.
}

func (r *Room) addPlayer(traveler ecs.Entity) {
	joined := r.games.presence.byKey[r.state.KeyOf(traveler)] != nil
	r.players = append(r.players, &player{traveler: traveler, status: &host.Status{}, joined: joined})
	r.games.presence.changed = true
	r.enterParty(traveler)
}

func (r *Room) playerOf(traveler ecs.Entity) *player {
	if i := slices.IndexFunc(r.players, func(p *player) bool { return p.traveler == traveler }); i >= 0 {
		return r.players[i]
	}
	return nil
}

// attach gives a player a connection, if it is still open and still theirs to take.
func (r *Room) attach(p *player, id SessionID, handover host.Handover) {
	session := r.network.Session(id)
	if session == nil {
		return
	}
	if viewer := r.broadcaster.Admit(session, p.traveler, handover); viewer != nil {
		if p.viewer != nil {
			p.viewer.Close(Replaced, false)
		}
		p.session, p.viewer, p.absent = id, viewer, 0
		p.unstaged, p.lookAt, r.games.presence.changed = nil, 0, true
		r.reviewCompany() // The room may fail before its tick ends.
	}
}

// Replaced is what a connection is told when its traveler connects again.
const Replaced = "This traveler is now being played in another window."

// remove takes things out of the room, along with their players.
func (r *Room) remove(things []ecs.Entity) {
	for _, e := range things {
		r.admission.forget(journal.Key(r.state.KeyOf(e)))
	}
	r.players = slices.DeleteFunc(r.players, func(p *player) bool { return slices.Contains(things, p.traveler) })
	r.state.Remove(things)
	r.games.presence.changed = true
}

// Dismiss closes every player's connection, and tells them to come back.
func (r *Room) Dismiss(reason string) {
	for _, p := range r.players {
		if p.viewer != nil {
			p.viewer.Close(reason, true)
		}
	}
	for _, s := range r.strays {
		s.viewer.Close(reason, true)
	}
}

func (r *Room) notify(text string, things ...ecs.Entity) {
	for _, e := range things {
		if r.told != nil && r.state.Travelers.Has(e) {
			r.told(r.nameOf(e), text)
		}
		if p := r.playerOf(e); p != nil && p.viewer != nil {
			p.viewer.Notify(text)
		}
	}
}

func (r *Room) readInputs() {
	for _, p := range r.players {
		switch {
		case p.viewer == nil:
			p.absent++
		case p.viewer.Open():
			r.state.SetInput(p.traveler, p.restrained(p.viewer.NextInput()))
			if command, ok := p.viewer.NextCommand(); ok {
				r.orders = append(r.orders, order{command, p})
			}
		default:
			p.session, p.viewer = 0, nil
		}
	}
}

// stowAbsent makes the long absent dormant: they leave the room for their rows,
// so that neither its tick nor its checkpoint grows with past visitors.
func (r *Room) stowAbsent() {
	for _, p := range r.players {
		if p.absent >= absenceTicks && !r.keepAbsent && !r.state.OnHold(p.traveler) && !r.admission.awaits(journal.Key(r.state.KeyOf(p.traveler))) {
			r.stow(p)
		}
	}
}

func (r *Room) stow(p *player) {
	p.inTransit = true
	r.state.Hold(p.traveler)
	move := r.moveOf(p.traveler, r.asOwner())
	move.Dormant = true
	r.stage.Commit(r.operation(move), func(receipt journal.Receipt) {
		p.inTransit, p.absent = false, 0
		r.state.Settle(p.traveler)
		if receipt.Committed {
			r.remove([]ecs.Entity{p.traveler})
		}
	})
}
