package netcode

import (
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
)

// Person is a traveler's key and name.
type Person = protocol.Person

// Party says that the traveler's party or invitation has changed.
type Party struct {
	Members []Person // The leader first, or none.
	Inviter Person   // Zero unless an invitation stands.
}

func (Party) event() {}

// Invite asks a traveler in the room, by their key, to join the party that this one leads or will.
func (c *Client) Invite(traveler string) { c.command(protocol.Invite, traveler, "") }

// Accept takes up the invitation of the traveler with the key.
func (c *Client) Accept(inviter string) { c.command(protocol.Accept, inviter, "") }

// Decline turns an invitation down.
func (c *Client) Decline() { c.command(protocol.Decline, "", "") }

// LeaveParty leaves the party, and ends it if the traveler leads it. It works during a hold.
func (c *Client) LeaveParty() { c.command(protocol.LeaveParty, "", "") }

func (c *Client) hearStatus(m protocol.Status) {
	c.setHold(m.Hold)
	if m.Inviter != c.party.Inviter || !slices.Equal(m.Party, c.party.Members) {
		c.party = Party{Members: m.Party, Inviter: m.Inviter}
		c.emit(Party{Members: slices.Clone(m.Party), Inviter: m.Inviter})
	}
}
