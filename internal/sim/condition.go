package sim

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
)

// Lacks returns "" if a traveler meets a condition, and otherwise words that follow
// their name, like "needs the keeper's lantern". It allocates only for those words.
// The traveler may be one whose record has been read, but who has not landed yet.
func (s *State) Lacks(traveler ecs.Entity, c *level.Condition) string {
	switch {
	case s.Satisfies(traveler, c):
		return ""
	case c.Refusal != "":
		return c.Refusal
	case c.Item != "" && !s.carries(traveler, c.Item):
		return "needs the " + s.blueprint.labelOf(c.Item)
	case c.Keepsake != "" && !s.Keepsakes(traveler).Has(c.Keepsake):
		return "needs the keepsake “" + c.Keepsake + "”"
	default:
		return "has something left to do here"
	}
}

// Satisfies reports whether a traveler meets a condition.
func (s *State) Satisfies(traveler ecs.Entity, c *level.Condition) bool {
	return (c.Flag == "" || s.Flags().Has(c.Flag)) &&
		(c.Keepsake == "" || s.Keepsakes(traveler).Has(c.Keepsake)) &&
		(c.Item == "" || s.carries(traveler, c.Item))
}

// carries takes an id or a kind. It goes by the saved component, as the relation is only made on landing.
func (s *State) carries(traveler ecs.Entity, id string) (found bool) {
	s.heldItems.Each(func(_ ecs.Entity, held *Held, o *Object) {
		found = found || held.By == traveler && (o.Definition.ID == id || o.Definition.Item.Kind == id)
	})
	return found
}

// labelOf returns the id itself for an object of another world.
func (b *Blueprint) labelOf(id string) string {
	for i := range b.Level.Objects {
		if o := &b.Level.Objects[i]; o.ID == id {
			return o.Label
		}
	}
	return id
}
