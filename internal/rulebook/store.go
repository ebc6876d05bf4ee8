package rulebook

import (
	"fmt"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/plain"
	"github.com/wayfare/wayfare/physics"
)

// Room stands for the room, where a thing is expected.
var Room ecs.Entity

// Things is what a [Store] needs of the entities that it lies beside.
type Things interface {
	plain.Things
	// Aim returns a unit vector, so many radians left of and above a traveler's gaze.
	Aim(traveler ecs.Entity, yaw, pitch float32) physics.Vec3
}

// Store holds a game's components for one simulation or replica.
type Store struct {
	book    *Book
	things  Things
	columns []column
	// foreign has the stored form of the components that the book does not know.
	foreign Column[string]
	// wrote hears of each write by the game. A replica has none, and is only read.
	wrote func(*Component, ecs.Entity)

	visiting []ecs.Entity
	words    []int32
	encoded  []byte
}

// NewStore returns an empty store. The book may be nil.
func NewStore(b *Book, things Things) *Store {
	s := &Store{book: b.Use(), things: things}
	for _, c := range s.book.components {
		s.columns = append(s.columns, c.newColumn())
	}
	return s
}

// Book returns the declarations.
func (s *Store) Book() *Book { return s.book }

// Things returns the entities that the components are of.
func (s *Store) Things() Things { return s.things }

// OnWrite lets the game write, and has each write reported once it is made.
func (s *Store) OnWrite(wrote func(*Component, ecs.Entity)) { s.wrote = wrote }

// ColumnOf returns a component's values. Writing to it is not reported.
func ColumnOf[T any](s *Store, c *Component) *Column[T] { return s.columnOf(c).(*Column[T]) }

func (s *Store) columnOf(c *Component) column {
	if c.book != s.book {
		panic(fmt.Sprintf("rules: %s was declared in other rules than those that this room or client was given, as Game.Rules or to browser.Run", c.Name))
	}
	return s.columns[c.Index]
}

// Set is the game's write. It does nothing for a thing that has gone.
func Set[T any](s *Store, c *Component, e ecs.Entity, value T) {
	values := ColumnOf[T](s, c)
	if s.mustBeWritable(c); c.Use&OfRoom != 0 || s.things.KeyOf(e) != "" {
		*values.Ensure(e) = value
		c.Type.Fit(values.at(e), s.things)
		s.wrote(c, e)
	}
}

// Remove is the game's removal.
func (s *Store) Remove(c *Component, e ecs.Entity) {
	if s.mustBeWritable(c); s.columnOf(c).Remove(e) {
		s.wrote(c, e)
	}
}

func (s *Store) mustBeWritable(c *Component) {
	if s.wrote == nil {
		panic(fmt.Sprintf("rules: a client cannot change %s: send a message, or use a predicted system", c.Name))
	}
}

// Each visits the things that have a component now. Meanwhile anything may be changed.
func Each[T any](s *Store, c *Component, visit func(ecs.Entity, T)) {
	values, first := ColumnOf[T](s, c), len(s.visiting)
	s.visiting = append(s.visiting, values.entities...)
	for i, end := first, len(s.visiting); i < end; i++ {
		if value := values.Get(s.visiting[i]); value != nil {
			visit(s.visiting[i], *value)
		}
	}
	s.visiting = s.visiting[:first]
}

// Forget drops all of a thing's components.
func (s *Store) Forget(e ecs.Entity) {
	for _, values := range s.columns {
		values.Remove(e)
	}
	s.foreign.Remove(e)
}

// Clear drops every value of the components whose uses, among those of mask, are just those of want.
func (s *Store) Clear(mask, want Use) {
	for i, c := range s.book.components {
		if c.Use&mask == want {
			s.columns[i].Clear()
		}
	}
}

// Any returns a thing's component as [plain.Type.ToAny] does, or nil.
func (s *Store) Any(c *Component, e ecs.Entity) any {
	if v := s.columnOf(c).at(e); v.IsValid() {
		return c.Type.ToAny(v, s.things)
	}
	return nil
}

// Holders returns the things that have a component. The slice must not be changed.
func (s *Store) Holders(c *Component) []ecs.Entity { return s.columnOf(c).Entities() }

// GetWords spells a thing's component in zeroed words, and reports whether it has one.
func (s *Store) GetWords(words []int32, c *Component, e ecs.Entity, serials plain.Serials) bool {
	v := s.columns[c.Index].at(e)
	if v.IsValid() {
		c.Type.GetWords(words, v, serials)
	}
	return v.IsValid()
}

// SetWords is the inverse of GetWords.
func (s *Store) SetWords(words []int32, present bool, c *Component, e ecs.Entity, serials plain.Serials) {
	if present {
		c.Type.SetWords(words, s.columns[c.Index].ensure(e), serials)
	} else {
		s.columns[c.Index].Remove(e)
	}
}

// Fold mixes every bit of a thing's components into a hash.
func (s *Store) Fold(hash uint64, e ecs.Entity, serials plain.Serials, mix func(hash, word uint64) uint64) uint64 {
	for i, c := range s.book.components {
		v := s.columns[i].at(e)
		if !v.IsValid() {
			continue
		}
		s.words = append(s.words[:0], make([]int32, c.Type.Words)...)
		c.Type.GetWords(s.words, v, serials)
		hash = mix(hash, uint64(i))
		for _, word := range s.words {
			hash = mix(hash, uint64(word))
		}
	}
	return hash
}
