package room

import (
	"cmp"
	"strings"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
)

// maxReason is how many bytes of a game's refusal are shown.
const maxReason = 500

// RefusedError is a game's refusal, in words for the player.
type RefusedError struct{ Reason string }

func (e *RefusedError) Error() string { return e.Reason }

// verdict asks each game in turn, and returns the first one's refusal, or "".
func (r *Room) verdict(ask func(Game) error) (reason string) {
	for _, game := range r.games.list {
		if err := ask(game); err != nil {
			text := err.Error()
			return cmp.Or(strings.ToValidUTF8(text[:min(len(text), maxReason)], ""), "the game does not allow it")
		}
	}
	return ""
}

// clause makes a reason fit for the end of a sentence of ours.
func clause(reason string) string { return cmp.Or(strings.TrimSuffix(reason, "."), reason) }

// mayEnter asks about each traveler among things that are not here yet.
func (r *Room) mayEnter(things []journal.Thing, from journal.RoomID, doorway string) error {
	if len(r.games.list) == 0 || from == r.fence.Room {
		return nil
	}
	var reason string
	err := r.state.Preview(recordsOf(things), func(e ecs.Entity, id *sim.Identity) {
		if id.Kind == sim.KindTraveler && reason == "" {
			reason = r.verdict(func(g Game) error { return g.MayEnter(r.visitOf(e, r.worldOf(from), doorway)) })
		}
	})
	if reason != "" {
		return &RefusedError{clause(reason)}
	}
	return err
}

// mayCross returns the games' reason not to let a rider go, or "".
func (r *Room) mayCross(rider ecs.Entity, d *departure) string {
	return clause(r.verdict(func(g Game) error {
		world, doorway := r.wayOut(d)
		return g.MayLeave(r.visitOf(rider, world, doorway))
	}))
}

func (r *Room) wayOut(d *departure) (world, doorway string) {
	if len(d.to) > 0 {
		world = r.worldOf(d.to[0])
	}
	if by := r.doorway(d.doorway); by != nil {
		doorway = by.ID
	}
	return world, doorway
}
