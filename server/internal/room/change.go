package room

import (
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// Change is a game's lasting change: steps that [Room.Commit] makes together or not at all.
// They are judged when its turn comes, in order. The zero Change is empty.
type Change struct {
	// Writes go to the region's store.
	Writes []journal.Write

	steps   []func(*sim.Draft) error
	parties []ecs.Entity
	flags   bool
}

// Step adds any step, which may look at no things but the parties.
func (c *Change) Step(step func(*sim.Draft) error, parties ...ecs.Entity) {
	c.steps, c.parties = Extend(c.steps, step), Extend(c.parties, parties...)
}

// Extend is append for the lists of a Change, which is passed by value: it never writes
// into what a copy shares. A list that is too long to be committed anyway grows in place.
func Extend[T any](list []T, more ...T) []T {
	if len(list) <= 2*maxSteps {
		list = slices.Clip(list)
	}
	return append(list, more...)
}

// Create gives a traveler new items.
func (c *Change) Create(traveler ecs.Entity, item *level.Object, count int) {
	c.Step(func(d *sim.Draft) error { return d.Create(traveler, item, count) }, traveler)
}

// Place lays a stack of new items in the room.
func (c *Change) Place(item *level.Object, count int, at physics.Vec3) {
	c.Step(func(d *sim.Draft) error { return d.Place(item, count, at) })
}

// Consume ends items that a traveler carries.
func (c *Change) Consume(traveler ecs.Entity, kind string, count int) {
	c.Step(func(d *sim.Draft) error { return d.Consume(traveler, kind, count) }, traveler)
}

// Transfer moves items from one traveler to another.
func (c *Change) Transfer(from, to ecs.Entity, kind string, count int) {
	c.Step(func(d *sim.Draft) error { return d.Transfer(from, to, kind, count) }, from, to)
}

// Earn adds to a traveler's resource.
func (c *Change) Earn(traveler ecs.Entity, resource string, count int) {
	c.Step(func(d *sim.Draft) error { return d.Earn(traveler, resource, count) }, traveler)
}

// Spend takes from a traveler's resource.
func (c *Change) Spend(traveler ecs.Entity, resource string, count int) {
	c.Step(func(d *sim.Draft) error { return d.Spend(traveler, resource, count) }, traveler)
}

// Award gives a traveler a keepsake, unless they have it.
func (c *Change) Award(traveler ecs.Entity, keepsake string) {
	c.Step(func(d *sim.Draft) error { return d.Endow(traveler, sim.Gift{Keepsakes: []string{keepsake}}) }, traveler)
}

// SetFlag sets or clears one of the room's flags.
func (c *Change) SetFlag(name string, set bool) {
	c.flags = true
	c.Step(func(d *sim.Draft) error { return d.SetFlag(name, set) })
}

// Destroy ends a thing and its children for good, whether or not they have rows.
func (c *Change) Destroy(thing ecs.Entity) {
	c.Step(func(d *sim.Draft) error { return d.Destroy(thing) }, thing)
}
