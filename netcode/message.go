package netcode

import (
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

// Message is one of the game's own messages, from the room. [rules.Message.Unpack] reads it.
type Message struct{ rules.Envelope }

func (Message) event() {}

// Post sends the room a message, or says why not: there is no room, or it is too large, or too soon after others.
func (c *Client) Post(e rules.Envelope) error {
	if _, err := c.book().Message(e.Name); err != nil {
		return err
	}
	switch {
	case len(e.Data) > protocol.MaxSaidBytes:
		return fmt.Errorf("the message %q takes %d bytes, and a client's can take %d", e.Name, len(e.Data), protocol.MaxSaidBytes)
	case c.link == nil || !c.entered:
		return errors.New("the client is in no room")
	case !c.talk.Spend(len(e.Data), c.updated.Seconds()*physics.TickRate, protocol.SaidBurst):
		return fmt.Errorf("the message %q was not sent: a client can send %d a second", e.Name, protocol.SaidPerSecond)
	}
	c.command(protocol.Say, e.Name, e.Data)
	return nil
}

// SendAny is [rules.Message.Send] for a value like those of [Client.ReadAny]. Fields that it lacks are zero.
func (c *Client) SendAny(name string, value any) error {
	m, err := c.book().Message(name)
	if err != nil {
		return err
	}
	data, err := m.EncodeAny(value, c)
	if err != nil {
		return err
	}
	return c.Post(rules.Envelope{Name: name, Data: data})
}

// UnpackAny is [rules.Message.Unpack] into a value like those of [Client.ReadAny].
func (c *Client) UnpackAny(e rules.Envelope) (any, error) {
	m, err := c.book().Message(e.Name)
	if err != nil {
		return nil, err
	}
	return m.DecodeAny(e.Data, c)
}
