package netcode

import (
	"slices"

	"github.com/wayfare/wayfare/internal/protocol"
)

// hearRevised follows a room that has been edited. Until the client has the new level, it goes on with the old.
func (c *Client) hearRevised(m protocol.Revised) {
	p := c.replica
	if m.World.Version <= p.World.Version {
		return
	}
	if len(m.Patch) > 0 && p.level != nil && p.hash == m.From {
		// If it does not fit, the whole is fetched.
		if patched, err := p.level.Patched(m.Patch); err == nil {
			_ = c.library.add(m.World.Release, patched, &c.config, p.release)
		}
	}
	p.World, p.outdated, p.staged = m.World, true, nil
	c.stock()
}

func (c *Client) hearRedefined(m protocol.Redefined) error {
	p := c.replica
	t := p.track(m.Serial)
	if t == nil {
		return nil
	}
	if err := p.entities.Redescribe(t.entity, m.Record); err != nil {
		return err
	}
	t.record, t.Object, t.radius = slices.Clone(m.Record), p.entities.Objects.Get(t.entity).Definition, p.entities.Radius(t.entity)
	if t.Name = t.Object.Label; p.predictor != nil {
		p.predictor.stale, p.predictor.revised = true, true
	}
	return nil
}

// repredict puts the prediction on a level that has just come, before it takes another step on the last.
func (c *Client) repredict() {
	if p := c.replica.predictor; p != nil && p.revised && p.active() {
		_, err := p.reconcile()
		c.closeOn(err)
	}
}
