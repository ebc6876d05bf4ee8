package netcode

import "github.com/wayfare/wayfare/internal/protocol"

// Visit asks to travel to a room's spawn. A driver takes the vehicle and all aboard.
// Like every request from a menu, it is answered by a [Notice] if it is refused.
func (c *Client) Visit(room string) { c.command(protocol.Visit, room, "") }

func (c *Client) command(verb protocol.Verb, subject, object string) {
	c.ask(protocol.Command{Verb: verb, Subject: subject, Object: object})
}

// ask refuses what no frame can hold, for which the server would hang up.
func (c *Client) ask(m protocol.Command) {
	switch {
	case c.link == nil || !c.entered:
	case len(m.Subject)+len(m.Object) > protocol.MaxCommandText:
		c.emit(Notice{Text: "That was not sent: it is too long."})
	default:
		c.send(m)
	}
}
