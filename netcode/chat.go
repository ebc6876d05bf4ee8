package netcode

import "github.com/wayfare/wayfare/internal/protocol"

// Chat is a line that a player in the room has written, this one included.
type Chat struct {
	From Person
	Text string
}

func (Chat) event() {}

// Chat says a line to everyone in the room. If it is too long or too soon, a [Notice] says so.
func (c *Client) Chat(text string) { c.command(protocol.Chat, text, "") }
