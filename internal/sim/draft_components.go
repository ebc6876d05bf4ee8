package sim

import (
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/internal/rulebook"
)

// revision is a [rules.World] that holds only what a draft has set.
type revision struct{ store *rulebook.Store }

func (r revision) Components() *rules.Components { return (*rules.Components)(r.store) }

// Revise has update change the value that a thing's saved component has at this point of a draft.
func Revise[T any](d *Draft, component rules.Component[T], thing ecs.Entity, update func(*T) error) error {
	t, err := d.lasting(thing)
	if err != nil {
		return err
	}
	if t.revised == nil {
		present := (*rulebook.Store)(d.state.Components())
		t.revised = rulebook.NewStore(present.Book(), present.Things())
	}
	next, value := revision{t.revised}, component.Get(d.state, thing)
	if component.Has(next, thing) {
		value = component.Get(next, thing)
	}
	if err := update(&value); err != nil {
		return err
	}
	t.revised.OnWrite(func(c *rulebook.Component, _ ecs.Entity) {
		if c.Use&rulebook.Saved == 0 {
			err = fmt.Errorf("the component %s is not declared Saved, so it cannot be committed", c.Name)
		}
	})
	component.Set(next, thing, value)
	return err
}
