package netcode

import "github.com/wayfare/wayfare/internal/protocol"

// Purse is a traveler's keepsakes and resources. As an event it follows each [Entered], and then each change.
type Purse protocol.Purse

func (Purse) event() {}

// Purse returns the player's own, as last committed. It does not allocate.
func (c *Client) Purse() Purse { return c.purse }

// Drop asks to put down a carried item, by its key.
func (c *Client) Drop(item string) { c.command(protocol.Drop, item, "") }

// HandOver asks to give a carried item to a traveler within reach, each by its key.
func (c *Client) HandOver(item, traveler string) { c.command(protocol.HandOver, item, traveler) }
