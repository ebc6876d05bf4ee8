package rules

import (
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/rulebook"
)

// Use says where a component goes. Combine them with |. With none, it stays in the running room.
type Use uint8

// The uses.
const (
	// Saved is kept in checkpoints, and goes along in crossings and live moves.
	Saved = Use(rulebook.Saved)
	// Public is sent to every client, whenever it changes.
	Public = Use(rulebook.Public)
	// Private is sent only to the client whose traveler has it.
	Private = Use(rulebook.Private)
	// Predicted is sent to the clients that simulate the thing, for their systems: its
	// own player's, and those of players nearby.
	Predicted = Use(rulebook.Predicted)
)

// Component is a T that any thing can have.
type Component[T any] struct{ declared *rulebook.Component }

// Declare declares a component. was lists the names under which it has been saved before.
//
// T is made of numbers, bools, things (ecs.Entity) and strings, and of arrays and
// structs of those, with all fields exported. There are two tags:
//
//	Title string `max:"32"`    // A string needs its most bytes.
//	Fuel  int    `was:"Boost"` // The names under which a field has been saved before.
func Declare[T any](r *Rules, name string, use Use, was ...string) Component[T] {
	return Component[T]{rulebook.AddComponent[T](r.book(), name, rulebook.Use(use)&^rulebook.OfRoom, was)}
}

// Get returns a copy of a thing's component, or the zero T if it has none.
func (c Component[T]) Get(w World, thing ecs.Entity) (value T) {
	if p := rulebook.ColumnOf[T](storeOf(w), c.declared).Get(thing); p != nil {
		value = *p
	}
	return value
}

// Has reports whether a thing has the component.
func (c Component[T]) Has(w World, thing ecs.Entity) bool {
	return rulebook.ColumnOf[T](storeOf(w), c.declared).Get(thing) != nil
}

// Set gives a thing the component, unless the thing has gone. Text is cut
// to its max, and a number that is not finite becomes zero.
func (c Component[T]) Set(w World, thing ecs.Entity, value T) {
	rulebook.Set(storeOf(w), c.declared, thing, value)
}

// Remove takes the component from a thing, if it has it.
func (c Component[T]) Remove(w World, thing ecs.Entity) { storeOf(w).Remove(c.declared, thing) }

// Each visits the things that have the component. visit may set and remove any component.
func (c Component[T]) Each(w World, visit func(thing ecs.Entity, value T)) {
	rulebook.Each(storeOf(w), c.declared, visit)
}

// RoomComponent is a T that each room has one of.
type RoomComponent[T any] struct{ of Component[T] }

// DeclareRoom is [Declare] for the room's own state, which can be [Saved] and [Public].
// Predicted systems can read one that is Public.
func DeclareRoom[T any](r *Rules, name string, use Use, was ...string) RoomComponent[T] {
	return RoomComponent[T]{Component[T]{rulebook.AddComponent[T](r.book(), name, rulebook.Use(use)|rulebook.OfRoom, was)}}
}

// Get returns a copy of the room's value, which starts as the zero T.
func (c RoomComponent[T]) Get(w World) T { return c.of.Get(w, rulebook.Room) }

// Set replaces the room's value, as [Component.Set] does a thing's.
func (c RoomComponent[T]) Set(w World, value T) { c.of.Set(w, rulebook.Room, value) }
