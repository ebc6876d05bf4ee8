package game

import (
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
)

// Handler takes one kind of message from players.
type Handler struct {
	name, label string
	handle      func(*Room, ecs.Entity, rules.Envelope)
}

// Handle returns a handler for [Game.Messages]. The value is within its type's limits,
// but is whatever the player's client chose to send. One that cannot be read is dropped.
func Handle[T any](message rules.Message[T], handle func(r *Room, from ecs.Entity, value T)) Handler {
	h := Handler{name: message.Name(), label: "the handler of " + message.Name()}
	if handle != nil {
		h.handle = func(r *Room, from ecs.Entity, e rules.Envelope) {
			if value, ok := message.Unpack(r, e); ok {
				handle(r, from, value)
			}
		}
	}
	return h
}

// Send gives a message to a traveler's client, in order with the others. It is lost
// if they are not connected, or have stopped reading. The error is for a value that does not fit.
func Send[T any](r *Room, message rules.Message[T], to ecs.Entity, value T) error {
	e, err := message.Pack(r, value)
	if err == nil {
		r.room.Post(to, e)
	}
	return err
}

// Broadcast is [Send] to all the room's players.
func Broadcast[T any](r *Room, message rules.Message[T], value T) error {
	e, err := message.Pack(r, value)
	if err != nil {
		return err
	}
	for to := range r.Players() {
		r.room.Post(to, e)
	}
	return nil
}

func (g *Game) checkMessages() (err error) {
	if g.Rules == nil && len(g.Messages) > 0 {
		return errors.New("it has Messages, but not the Rules that declare them")
	}
	taken := map[string]bool{}
	for _, h := range g.Messages {
		if h.handle == nil {
			err = errors.Join(err, fmt.Errorf("the handler of the message %q has no function", h.name))
		} else if taken[h.name] {
			err = errors.Join(err, fmt.Errorf("the message %q has more than one handler", h.name))
		}
		taken[h.name] = true
	}
	return err
}
