package netcode

import (
	"strconv"

	"github.com/wayfare/wayfare/internal/protocol"
)

// Destination is a world or a room: its ID and Title, whether the traveler is Here,
// and as its Lock what they lack to enter, if anything.
type Destination = protocol.Destination

// Listing is a page of the region's worlds, or of its rooms.
type Listing struct {
	Rooms       bool
	Page, Pages uint32 // Pages are numbered from 1.
	// Refusal is why the traveler cannot travel by menu from where they are, or empty.
	Refusal      string
	Destinations []Destination
}

func (Listing) event() {}

// ListWorlds asks for a [Listing] of worlds. Page 0 is the one with the traveler's
// own. Of requests within 0.1 s of an answer, only the last is answered.
func (c *Client) ListWorlds(page int) { c.command(protocol.ListWorlds, strconv.Itoa(page), "") }

// ListRooms is [Client.ListWorlds] for the rooms that [Client.Visit] takes.
func (c *Client) ListRooms(page int) { c.command(protocol.ListRooms, strconv.Itoa(page), "") }

// OpenMap says that the player is on the world map. If they lead a party, the others are held.
func (c *Client) OpenMap() { c.command(protocol.OpenMap, "", "") }

// CloseMap leaves the map without traveling, and releases the party.
func (c *Client) CloseMap() { c.command(protocol.CloseMap, "", "") }

// ChooseWorld asks to travel to a world on foot. If the traveler leads a party, it
// follows. The map is open from now until they have arrived or close it.
func (c *Client) ChooseWorld(world string) { c.command(protocol.ChooseWorld, world, "") }
