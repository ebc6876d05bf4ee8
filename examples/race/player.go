package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

	"github.com/wayfare/wayfare/server/agent"
)

// player is an agent, with what it last saw.
type player struct {
	*agent.Agent
	seen agent.Observation
}

func join(ctx context.Context, server, name string) (*player, error) {
	a, err := agent.Join(ctx, server, agent.Options{Name: name})
	if err != nil {
		return nil, err
	}
	p := &player{Agent: a}
	if p.seen, err = p.Observe(ctx); err == nil && p.seen.Room != track {
		err = p.visit(ctx, track)
	}
	return p, err
}

// play is an agent's whole loop: observe, think, intend. think may return no intent.
func (p *player) play(ctx context.Context, think func(agent.Observation) (intent agent.Intent, done bool)) (err error) {
	for done := false; !done && err == nil; {
		if p.seen, err = p.Observe(ctx); err != nil {
			return err
		}
		var intent agent.Intent
		if intent, done = think(p.seen); intent.Do != "" {
			_, err = p.Intend(ctx, intent)
		}
	}
	return err
}

func (p *player) visit(ctx context.Context, room string) error {
	if _, err := p.Intend(ctx, agent.Intent{Do: agent.Visit, Room: room}); err != nil {
		return err
	}
	var refusal error
	err := p.play(ctx, func(o agent.Observation) (agent.Intent, bool) {
		if i := slices.IndexFunc(o.Events, func(e agent.Event) bool { return e.Kind == agent.Notice }); i >= 0 && o.Room != room {
			refusal = fmt.Errorf("visiting %s: %s", room, o.Events[i].Text)
		}
		return agent.Intent{}, o.Room == room || refusal != nil
	})
	return errors.Join(err, refusal)
}

// board walks to a vehicle, and takes its first free seat.
func (p *player) board(ctx context.Context, name string) error {
	err := p.play(ctx, func(o agent.Observation) (agent.Intent, bool) {
		i := slices.IndexFunc(o.Near, func(t agent.Thing) bool { return t.Kind == "vehicle" && t.Name == name })
		switch {
		case o.Vehicle != nil || i < 0:
			return agent.Intent{Do: agent.Stop}, true
		case o.Target == name && o.Braking == "":
			return agent.Intent{Do: agent.Stop}, false
		case o.Target == name:
			return agent.Intent{Do: agent.Interact}, false
		default:
			return agent.Intent{Do: agent.GoTo, At: &agent.Point{X: o.Near[i].Position.X, Z: o.Near[i].Position.Z}}, false
		}
	})
	if err == nil && (p.seen.Vehicle == nil || p.seen.Vehicle.Name != name) {
		return fmt.Errorf("%s could not board the %s: is it parked by the spawn of %s?", p.seen.Self.Name, name, track)
	}
	return err
}

// park brings a vehicle back to a place near the spawn. A visit ends at a room's spawn, so it goes there and back.
func (p *player) park(ctx context.Context, at agent.Point) error {
	for _, room := range []string{garage, track} {
		if err := p.visit(ctx, room); err != nil {
			return err
		}
	}
	return p.play(ctx, func(o agent.Observation) (agent.Intent, bool) {
		return agent.Intent{Do: agent.GoTo, At: &at}, o.Braking == agent.Arrived && speedOf(o.Self) < 0.1
	})
}

// leave gets out first, as an absent player's seat is kept for a minute.
func (p *player) leave(ctx context.Context) {
	err := p.play(ctx, func(o agent.Observation) (agent.Intent, bool) {
		if o.Vehicle == nil {
			return agent.Intent{}, true
		}
		return agent.Intent{Do: agent.Jump}, false
	})
	if err = errors.Join(err, p.Leave(ctx)); err != nil {
		log.Print("race: leaving: ", err)
	}
}
