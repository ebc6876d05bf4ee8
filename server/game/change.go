package game

import (
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

// Reasons why a change is not made, which come wrapped: test with errors.Is.
var (
	// ErrLacking means that a traveler has too few of an item or a resource.
	ErrLacking = sim.ErrLacking
	// ErrNoRoom means that a slot is taken, or a stack or a resource would pass its limit.
	ErrNoRoom = sim.ErrNoRoom
	// ErrGone means that a thing left the room, or was destroyed, before the change's turn came.
	ErrGone = sim.ErrGone
	// ErrBusy means that the room has too much to commit, or is moving to another node.
	ErrBusy = room.ErrBusy
)

// Change is a list of steps that [Room.Commit] makes together or not at all, and that no crash
// undoes. Adding a step does nothing yet. The zero Change is empty. docs/go-api.md is the guide.
type Change struct {
	// Store is what the change writes to the shared store.
	Store Writes

	steps room.Change
}

// Commit makes a change in one commit, and only then shows it. Its steps are judged in order
// when its turn comes: once nothing else, and no earlier change, is changing what it names.
//
// Done is called once, later, on the room's goroutine: with nil, or with why nothing has
// changed. If it is nil, such a reason is logged. If the room crashes first it is not called.
func (r *Room) Commit(c Change, done func(error)) {
	c.steps.Writes = c.Store.list
	if done == nil {
		r.room.Commit(c.steps, nil)
		return
	}
	r.room.Commit(c.steps, func(err error) { r.within("the callback of Commit", func() { done(err) }) })
}

// Create gives a traveler new items, which join their stack of that kind if they have one.
// They are copies of the world's template, or its item, with an id.
func (c *Change) Create(traveler ecs.Entity, id string, count int) {
	c.withItem(id, func(d *sim.Draft, item *level.Object) error { return d.Create(traveler, item, count) }, traveler)
}

// Place is Create for a stack that is laid in the room.
func (c *Change) Place(id string, count int, at physics.Vec3) {
	c.withItem(id, func(d *sim.Draft, item *level.Object) error { return d.Place(item, count, at) })
}

func (c *Change) withItem(id string, step func(*sim.Draft, *level.Object) error, parties ...ecs.Entity) {
	c.steps.Step(func(d *sim.Draft) error {
		item, err := d.Item(id)
		if err != nil {
			return err
		}
		return step(d, item)
	}, parties...)
}

// Consume ends items of a kind that a traveler carries.
func (c *Change) Consume(traveler ecs.Entity, kind string, count int) {
	c.steps.Consume(traveler, kind, count)
}

// Transfer moves items of a kind from one traveler to another, wherever in the room they are.
func (c *Change) Transfer(from, to ecs.Entity, kind string, count int) {
	c.steps.Transfer(from, to, kind, count)
}

// Earn adds to a traveler's resource.
func (c *Change) Earn(traveler ecs.Entity, resource string, count int) {
	c.steps.Earn(traveler, resource, count)
}

// Spend takes from a traveler's resource. With an Earn for another, that is a payment.
func (c *Change) Spend(traveler ecs.Entity, resource string, count int) {
	c.steps.Spend(traveler, resource, count)
}

// Award gives a traveler a keepsake, unless they have it.
func (c *Change) Award(traveler ecs.Entity, keepsake string) { c.steps.Award(traveler, keepsake) }

// SetFlag sets or clears one of the room's flags.
func (c *Change) SetFlag(name string, set bool) { c.steps.SetFlag(name, set) }

// Destroy ends a thing and its children for good, even one that is carried or has crossed.
func (c *Change) Destroy(thing ecs.Entity) { c.steps.Destroy(thing) }

// Update adds a step that changes a thing's Saved component. When the change's turn comes, update is
// given a copy of the value, or of the zero T. It must change nothing else, and its error refuses the change.
func Update[T any](c *Change, component rules.Component[T], thing ecs.Entity, update func(*T) error) {
	c.steps.Step(func(d *sim.Draft) error { return sim.Revise(d, component, thing, update) }, thing)
}

// Carries returns how many items of a kind a traveler has.
func (r *Room) Carries(traveler ecs.Entity, kind string) int { return r.state.Carries(traveler, kind) }

// Resource returns how much of a resource a traveler has.
func (r *Room) Resource(traveler ecs.Entity, name string) int {
	return int(r.state.Resources(traveler).Of(name))
}

// HasKeepsake reports whether a traveler has a keepsake.
func (r *Room) HasKeepsake(traveler ecs.Entity, name string) bool {
	return r.state.Keepsakes(traveler).Has(name)
}

// Flag reports whether one of the room's flags is set.
func (r *Room) Flag(name string) bool { return r.state.Flags().Has(name) }
