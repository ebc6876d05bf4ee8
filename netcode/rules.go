package netcode

import (
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/internal/sim"
)

// overlay is what lies over a replica's components, so that a game reads the best that the client knows.
type overlay struct {
	current bool     // Nothing has been heard or predicted since it was laid.
	covered []uint32 // The serials of the things that it was laid over.
	// unresolved says that things have come which components may name.
	unresolved bool
}

func (c *Client) book() *rulebook.Book { return (*rulebook.Book)(c.config.Rules).Use() }

func storeOf(n *sim.Entities) *rulebook.Store { return (*rulebook.Store)(n.Components()) }

// known returns the entities of the room in view, which are none before the first.
func (c *Client) known() *sim.Entities {
	if c.shown != nil {
		return c.shown.entities
	}
	if c.nowhere == nil {
		c.nowhere = sim.NewReplica(c.config.Rules)
	}
	return c.nowhere
}

// Components makes a Client a [rules.World] that can only be read. It has the room in view: as
// predicted, for the predicted components of what is near, and otherwise as last heard.
// Its handles are good until the next [Entered].
func (c *Client) Components() *rules.Components {
	if c.shown != nil && !c.shown.overlay.current {
		c.shown.layOverlay()
	}
	return c.known().Components()
}

// Self returns the player's traveler, or the zero Entity until they have [Appeared].
func (c *Client) Self() ecs.Entity {
	if c.shown == nil {
		return ecs.Entity{}
	}
	return c.shown.entities.BySerial(c.shown.Self)
}

// ByKey returns the thing with a key in the room in view, or the zero Entity.
func (c *Client) ByKey(key string) ecs.Entity { return c.known().ByKey(key) }

// KeyOf is the inverse of [Client.ByKey].
func (c *Client) KeyOf(thing ecs.Entity) string { return c.known().KeyOf(thing) }

// ReadAny returns a thing's component, or one of the room's whatever the key, or nil if there is
// none. It is a bool, float64, string, []any or map[string]any, in which a thing is its key.
func (c *Client) ReadAny(component, key string) (any, error) {
	declared, err := c.sentComponent(component)
	if err != nil {
		return nil, err
	}
	store := (*rulebook.Store)(c.Components())
	if declared.Use&rulebook.OfRoom != 0 {
		return store.Any(declared, rulebook.Room), nil
	}
	return store.Any(declared, c.ByKey(key)), nil
}

// ReadAllAny is [Client.ReadAny] for all the things that have a component, by their keys.
func (c *Client) ReadAllAny(component string) (map[string]any, error) {
	declared, err := c.sentComponent(component)
	if err != nil {
		return nil, err
	}
	store, values := (*rulebook.Store)(c.Components()), map[string]any{}
	for _, e := range store.Holders(declared) {
		values[c.KeyOf(e)] = store.Any(declared, e)
	}
	return values, nil
}

func (c *Client) sentComponent(name string) (*rulebook.Component, error) {
	if declared := c.book().Component(name); declared != nil && declared.Use&rulebook.Sent != 0 {
		return declared, nil
	}
	return nil, fmt.Errorf("the rules send no component %.32q, only %q", name, c.book().SentNames())
}

func (p *replica) layOverlay() {
	o, n := &p.overlay, p.entities
	storeOf(n).Clear(rulebook.Sent, rulebook.Predicted)
	for _, serial := range o.covered {
		p.uncover(p.track(serial))
	}
	if o.unresolved {
		for _, t := range p.tracks {
			p.uncover(t)
		}
		_ = p.readCommons(n) // They were read without fault when they came.
	}
	o.current, o.unresolved, o.covered = true, false, append(o.covered[:0], p.snapshots.exact.Serials...)
	for i, serial := range o.covered {
		if t := p.track(serial); t != nil {
			n.Layout(sim.Predictor).ApplyAuthored(n, p.snapshots.exact.At(i), t.entity)
		}
	}
	if p.predictor != nil && p.predictor.active() {
		p.overlayPrediction(p.predictor.source().Entities)
	}
}

func (p *replica) uncover(t *track) {
	if t != nil && !t.entity.IsZero() {
		p.entities.Layout(sim.Everyone).ApplyAuthored(p.entities, t.words, t.entity)
	}
}

// overlayPrediction goes by keys, as the prediction may be of the room beyond a doorway.
func (p *replica) overlayPrediction(predicted *sim.Entities) {
	for _, serial := range p.overlay.covered {
		if t := p.track(serial); t != nil && !predicted.ByKey(t.Key).IsZero() {
			storeOf(p.entities).Copy(t.entity, storeOf(predicted), predicted.ByKey(t.Key), rulebook.Predicted)
		}
	}
}

// takeCommons takes the room's own components.
func (p *replica) takeCommons(data []byte) error {
	if p.commons = append(p.commons[:0], data...); p.predictor != nil {
		p.predictor.stale = true
	}
	return p.readCommons(p.entities)
}

func (p *replica) readCommons(into *sim.Entities) error {
	return storeOf(into).ReadAll(p.commons, rulebook.Room, rulebook.Public)
}
