// Package ecs stores entities and their components in archetype tables: all
// entities with the same set of component types share one table, and each type
// is a contiguous column of it.
//
// Order is deterministic. Queries visit tables in the order they were first
// needed and rows in insertion order, except that a removed row is filled by
// the table's last. The same calls therefore give the same order everywhere.
//
// A World is not safe for concurrent use. Misuse panics. A query that is left
// by a panic never ends, so its World can only be read from then on.
package ecs

import "reflect"

// Entity is a handle to a set of components. The zero Entity is never alive,
// and a removed one is never confused with a later one in its slot.
type Entity struct {
	slot       uint32
	generation uint32
}

// IsZero reports whether e is the null handle.
func (e Entity) IsZero() bool { return e.generation == 0 }

// Bits packs e into an integer, to tag things outside the World with it.
func (e Entity) Bits() uint64 { return uint64(e.generation)<<32 | uint64(e.slot) }

// FromBits is the inverse of [Entity.Bits]. Bits that no entity can have give the zero Entity.
func FromBits(bits uint64) Entity {
	if generation := uint32(bits >> 32); generation%2 == 1 {
		return Entity{slot: uint32(bits), generation: generation}
	}
	return Entity{}
}

// location says where a slot's entity is stored. Generations are odd while the
// slot is in use, so no handle that was given out matches a free slot.
type location struct {
	generation uint32
	table      uint32
	row        uint32
}

// World holds entities and their components.
type World struct {
	locations []location
	freeSlots []uint32
	tables    []*Table
	byMask    map[mask]*Table
	stores    []storage
	relations []*links
	// byType holds the Maps, Relations and resources, each under its own type.
	byType    map[reflect.Type]any
	iterating int
}

// NewWorld returns an empty World.
func NewWorld() *World {
	w := &World{
		// Slot 0 is never used, and its generation is not the zero Entity's.
		locations: []location{{generation: 2}},
		byMask:    map[mask]*Table{},
		byType:    map[reflect.Type]any{},
	}
	w.table(mask{})
	return w
}

// Len returns the number of living entities.
func (w *World) Len() int { return len(w.locations) - 1 - len(w.freeSlots) }

// Alive reports whether e has been created and not removed.
func (w *World) Alive(e Entity) bool {
	return int(e.slot) < len(w.locations) && w.locations[e.slot].generation == e.generation
}

// Create returns a new entity with a zero value of each of the components.
func (w *World) Create(components ...Component) Entity {
	return w.CreateBatch(1, components...).Entities()[0]
}

// Add gives e a zero value of each of the components that it lacks. It moves e
// between tables once, where a [Map.Set] of each would move it every time.
func (w *World) Add(e Entity, components ...Component) {
	at := w.mustLocate(e)
	from := w.tables[at.table]
	to := w.extended(from, components)
	if to == from {
		return
	}
	w.mustBeIdle()
	shared := from.stores
	for _, s := range to.stores {
		if len(shared) > 0 && s == shared[0] {
			s.move(from.index, at.row, to.index)
			shared = shared[1:]
		} else {
			s.grow(to.index, 1)
		}
	}
	from.pop(at.row, w.locations)
	to.push(e, at)
}

// Remove deletes e, its components and its relations.
func (w *World) Remove(e Entity) {
	w.mustBeIdle()
	at := w.mustLocate(e)
	from := w.tables[at.table]
	for _, s := range from.stores {
		s.drop(at.table, at.row)
	}
	from.pop(at.row, w.locations)
	w.release(e)
}

// claim gives a new entity the next row of a table.
func (w *World) claim(t *Table) {
	var slot uint32
	if n := len(w.freeSlots); n > 0 {
		slot, w.freeSlots = w.freeSlots[n-1], w.freeSlots[:n-1]
	} else {
		slot = uint32(len(w.locations))
		w.locations = append(w.locations, location{})
	}
	at := &w.locations[slot]
	at.generation++
	t.push(Entity{slot: slot, generation: at.generation}, at)
}

// release frees the slot of an entity that has left its table.
func (w *World) release(e Entity) {
	for _, r := range w.relations {
		r.sever(e)
	}
	at := &w.locations[e.slot]
	at.generation++
	if at.generation == 0 {
		at.generation = 2 // Zero is the null handle's.
	}
	w.freeSlots = append(w.freeSlots, e.slot)
}

func (w *World) mustLocate(e Entity) *location {
	if !w.Alive(e) {
		panic("ecs: the entity is not alive")
	}
	return &w.locations[e.slot]
}

func (w *World) mustBeIdle() {
	if w.iterating > 0 {
		panic("ecs: entities and components cannot be added or removed during a query")
	}
}

// registered returns the world's one *T, and whether it was made just now.
func registered[T any](w *World) (value *T, fresh bool) {
	key := reflect.TypeFor[T]()
	if value, ok := w.byType[key].(*T); ok {
		return value, false
	}
	value = new(T)
	w.byType[key] = value
	return value, true
}
