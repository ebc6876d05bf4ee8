package netcode

import "github.com/wayfare/wayfare/internal/protocol"

// Visit asks to travel to a room's spawn. A driver takes the vehicle and all aboard.
// Like every request from a menu, it is answered by a [Notice] if it is refused.
func (c *Client) Visit(room string) { c.command(protocol.Visit, room, "") }

func (c *Client) command(verb protocol.Verb, subject, object string) {
	if c.link != nil && c.entered {
		c.send(protocol.Command{Verb: verb, Subject: subject, Object: object})
	}
}
