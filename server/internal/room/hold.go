package room

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
)

const (
	// maxHoldText is the most bytes in a hold's text, and maxHolds the most owners who hold one traveler.
	maxHoldText = 1000
	maxHolds    = 16
	// partyOwner owns the hold of a party's members. No game can take its name.
	partyOwner = ""
)

// hold keeps a player waiting. It is not saved, so it ends when the room that imposed it restarts.
type hold struct{ owner, text string }

// Hold shows a traveler a text, makes their input neutral and keeps them in the room, until
// every owner has called [Room.Release]. Holding them again changes the owner's text.
func (r *Room) Hold(traveler, owner, text string) error {
	p := r.playerOf(r.state.ByKey(traveler))
	switch {
	case p == nil:
		return fmt.Errorf("%s is not a traveler in this room", traveler)
	case owner == partyOwner:
		return errors.New("a hold needs an owner")
	case text == "" || len(text) > maxHoldText || !utf8.ValidString(text):
		return fmt.Errorf("a hold's text must be 1 to %d bytes of UTF-8", maxHoldText)
	case len(p.holds) >= maxHolds && !p.heldBy(owner):
		return fmt.Errorf("%s has %d holds already", traveler, maxHolds)
	}
	p.setHold(owner, text)
	return nil
}

// Release ends an owner's hold on a traveler, if there is one.
func (r *Room) Release(traveler, owner string) {
	if p := r.playerOf(r.state.ByKey(traveler)); p != nil && owner != partyOwner {
		p.setHold(owner, "")
	}
}

func (p *player) heldBy(owner string) bool {
	return slices.ContainsFunc(p.holds, func(h hold) bool { return h.owner == owner })
}

// setHold with no text releases. The player sees the text of the newest hold.
func (p *player) setHold(owner, text string) {
	if p.holds = slices.DeleteFunc(p.holds, func(h hold) bool { return h.owner == owner }); text != "" {
		p.holds = append(p.holds, hold{owner, text})
	}
	status := *p.status
	if status.Hold = ""; len(p.holds) > 0 {
		status.Hold = p.holds[len(p.holds)-1].text
	}
	p.status = &status
}

// restrained returns what counts of a player's input.
func (p *player) restrained(in sim.Input) sim.Input {
	if len(p.holds) > 0 {
		return in.Neutral()
	}
	return in
}

// mayCommand lets a held player only back out of things and answer the game, and their client report on itself.
func (p *player) mayCommand(command host.Command) bool {
	switch command.Verb {
	case host.LeaveParty, host.CloseMap, host.ReportFailed, host.ReportStaged, host.Choose, host.Say, host.Chat:
		return true
	default:
		return len(p.holds) == 0
	}
}

// mayLeave returns why a traveler cannot cross now, or "". It stops a vehicle that they ride as well.
func (r *Room) mayLeave(traveler ecs.Entity) (refusal string) {
	p := r.playerOf(traveler)
	if p == nil || len(p.holds) == 0 || len(p.holds) == 1 && p.heldBy(partyOwner) && p.journey != nil {
		return ""
	}
	return r.nameOf(traveler) + " has to wait here"
}
