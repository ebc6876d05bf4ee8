package room

import (
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/party"
)

// WaitingForHost is the text of the hold on a party's members.
const WaitingForHost = "Waiting for host..."

// partyRoom answers the questions of the room's party.Machine.
type partyRoom struct{ *Room }

func (r partyRoom) Facts(key string) party.Facts {
	e := r.state.ByKey(key)
	if r.state.Travelers.Has(e) {
		facts := party.Facts{Presence: party.Resident, Name: r.state.Travelers.Get(e).Name, Version: r.state.Identities.Get(e).Version}
		if facts.Session = uint64(r.playerOf(e).session); r.state.IsGuest(e) {
			facts.Presence = party.Guest
		}
		return facts
	}
	for _, d := range slices.Backward(r.departures) {
		if d.frozen == nil {
			continue
		}
		if i := slices.IndexFunc(d.frozen.things, func(t journal.Thing) bool { return string(t.Key) == key }); i >= 0 {
			return party.Facts{Presence: party.Frozen, Version: d.frozen.things[i].Version}
		}
	}
	return party.Facts{}
}

func (r partyRoom) Keepsakes(key string) []string {
	return slices.Collect(r.state.Keepsakes(r.state.ByKey(key)).All())
}

// enterParty takes up the record that a traveler has brought.
func (r *Room) enterParty(traveler ecs.Entity) {
	if err := r.parties.Enter(r.state.KeyOf(traveler), r.state.Membership(traveler)); err != nil {
		r.log.Error("a traveler has lost their party", "error", err)
	}
	r.runPartyEffects()
}

// arrived is told of each island that has crossed into this room, once it is resident.
func (r *Room) arrived(island []ecs.Entity, entry sim.Entry) {
	for _, e := range island {
		if r.state.Travelers.Has(e) {
			r.parties.Arrived(r.state.KeyOf(e), entry.Doorway)
		}
	}
	r.runPartyEffects()
}

func (r *Room) obeyParty(p *player, command host.Command) {
	switch key := r.state.KeyOf(p.traveler); command.Verb {
	case host.Invite:
		if err := r.parties.Invite(key, command.Subject); err != nil {
			r.notify("You cannot invite them: "+err.Error()+".", p.traveler)
		} else {
			r.notify("You have invited "+partyRoom{r}.Facts(command.Subject).Name+".", p.traveler)
		}
	case host.Accept:
		if err := r.parties.Accept(key, command.Subject); err != nil {
			r.notify("You cannot join: "+err.Error()+".", p.traveler)
		}
	case host.Decline:
		r.parties.Decline(key)
	default:
		r.parties.Leave(key)
	}
	r.runPartyEffects()
}

// advanceParties also tells each player what has changed for their menus.
func (r *Room) advanceParties() {
	r.parties.Tick()
	r.runPartyEffects()
	for _, p := range r.players {
		if p.viewer != nil {
			p.viewer.SetStatus(p.status)
			r.sendListing(p)
		}
	}
}

// runPartyEffects does what the party protocol asks for.
func (r *Room) runPartyEffects() {
	for effect := range r.parties.Effects() {
		switch e := effect.(type) {
		case party.Send:
			r.network.Send(e.To, e.Message)
		case party.Announce:
			r.network.Announce(e.Message)
		case party.Tell:
			r.notify(e.Text, r.state.ByKey(e.Key))
		case party.Changed:
			r.showParty(e)
		case party.Grant:
			r.endow(r.state.ByKey(e.Key), sim.Gift{Keepsakes: e.Keepsakes}, func(err error) { r.parties.Granted(e.Key, err) })
		case party.Follow:
			r.follow(e)
		}
	}
}

func (r *Room) showParty(change party.Changed) {
	p := r.playerOf(r.state.ByKey(change.Key))
	if p == nil {
		return
	}
	r.state.SetMembership(p.traveler, change.Record)
	p.status = &host.Status{Hold: p.status.Hold, Inviter: host.Person{Key: change.Inviter.Key, Name: change.Inviter.Name}}
	for _, member := range change.Roster {
		p.status.Party = append(p.status.Party, host.Person{Key: member.Key, Name: member.Name})
	}
	if change.Held == p.heldBy(partyOwner) {
		return
	}
	// A member's own choice from the map ends with the hold's start, and their following with its end.
	if r.endJourney(p); change.Held {
		p.setHold(partyOwner, WaitingForHost)
	} else {
		p.setHold(partyOwner, "")
	}
}

func (r *Room) follow(order party.Follow) {
	entry := sim.Entry{Way: sim.Visiting}
	if order.Door != "" {
		entry = sim.Entry{Way: sim.ByDoorway, Doorway: order.Door}
	}
	r.startJourney(r.playerOf(r.state.ByKey(order.Key)), &departure{to: []journal.RoomID{order.Room}, entry: entry}, func(reason string) {
		r.parties.Refused(order.Key, "You cannot follow: "+reason+".")
	})
}
