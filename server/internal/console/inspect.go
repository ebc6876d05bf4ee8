package console

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/inspect"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Ask puts one of package inspect's questions, or "god", to a running room, like court:1, on whichever node.
func (c *Console) Ask(ctx context.Context, name, question string, body []byte) (json.RawMessage, error) {
	id, number, err := c.find(name)
	if err != nil {
		return nil, err
	}
	return c.send(ctx, number, order{Verb: inspectRoom, Room: id, Question: question, Body: body})
}

func (c *Console) inspect(ctx context.Context, o order) (any, error) {
	if o.Question == "god" {
		return c.setGodMode(ctx, o)
	}
	taken := make(chan *sim.Census, 1)
	if err := c.node.Visit(ctx, o.Room, func(r *room.Room) error { taken <- r.State().Census(); return nil }); err != nil {
		return nil, err
	}
	site := c.node.Atlas.Site(o.Room)
	return c.Inspector.Answer(ctx, inspect.Subject{Census: <-taken, File: func() (*level.Level, error) {
		if file := c.Files[site.World()]; file != nil {
			return file()
		}
		if l := site.Current().Level(); l != nil {
			return l, nil
		}
		return nil, errors.New("its release cannot be read")
	}}, o.Question, o.Body)
}

func (c *Console) setGodMode(ctx context.Context, o order) (any, error) {
	var q struct {
		Traveler string         `json:"traveler"`
		On       bool           `json:"on"`
		To       *inspect.Point `json:"to,omitempty"`
	}
	if err := inspect.Decode(o.Body, &q); err != nil {
		return nil, err
	}
	var to *physics.Vec3
	if q.To != nil {
		to = new(q.To.Vec())
	}
	return q, c.node.Visit(ctx, o.Room, func(r *room.Room) error { return r.SetFlying(q.Traveler, q.On, to) })
}
