package rulebook

import (
	"reflect"

	"github.com/wayfare/wayfare/ecs"
)

// Column holds a T for some entities, the zero one among them. It lies beside the ECS's tables, so
// that a game can add and remove components at any time, and never reorders the engine's queries.
type Column[T any] struct {
	rows     []int32 // By the entity's slot.
	entities []ecs.Entity
	values   []T
}

// column is a Column of any type.
type column interface {
	Entities() []ecs.Entity
	Remove(e ecs.Entity) bool
	Clear()
	at(e ecs.Entity) reflect.Value // Invalid if e has none.
	ensure(e ecs.Entity) reflect.Value
}

func slotOf(e ecs.Entity) int { return int(uint32(e.Bits())) }

// Get returns e's value, or nil. The pointer is valid until one is next added or removed.
func (c *Column[T]) Get(e ecs.Entity) *T {
	if slot := slotOf(e); slot < len(c.rows) {
		if row := int(c.rows[slot]); row < len(c.entities) && c.entities[row] == e {
			return &c.values[row]
		}
	}
	return nil
}

// Ensure is Get, but adds a zero value if e has none.
func (c *Column[T]) Ensure(e ecs.Entity) *T {
	if value := c.Get(e); value != nil {
		return value
	}
	if missing := slotOf(e) + 1 - len(c.rows); missing > 0 {
		c.rows = append(c.rows, make([]int32, missing)...)
	}
	var zero T
	c.rows[slotOf(e)], c.entities, c.values = int32(len(c.entities)), append(c.entities, e), append(c.values, zero)
	return &c.values[len(c.values)-1]
}

// Remove reports whether e had a value.
func (c *Column[T]) Remove(e ecs.Entity) bool {
	if c.Get(e) == nil {
		return false
	}
	row, last := c.rows[slotOf(e)], len(c.entities)-1
	c.rows[slotOf(c.entities[last])], c.entities[row], c.values[row] = row, c.entities[last], c.values[last]
	clear(c.values[last:])
	c.entities, c.values = c.entities[:last], c.values[:last]
	return true
}

// Clear removes every value.
func (c *Column[T]) Clear() {
	clear(c.values)
	c.entities, c.values = c.entities[:0], c.values[:0]
}

// Entities returns those that have a value. The slice must not be changed.
func (c *Column[T]) Entities() []ecs.Entity { return c.entities }

func (c *Column[T]) at(e ecs.Entity) reflect.Value     { return reflect.ValueOf(c.Get(e)).Elem() }
func (c *Column[T]) ensure(e ecs.Entity) reflect.Value { return reflect.ValueOf(c.Ensure(e)).Elem() }
