package rulebook

// A game's component is stored as its name (bytes), which starts with storedPrefix, and
// then its value in the exact form of package plain.

import (
	"bytes"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/plain"
	"github.com/wayfare/wayfare/internal/wire"
)

const storedPrefix = "game:"

// IsStoredName reports whether a name in a record is that of a game's component.
func IsStoredName(name []byte) bool { return bytes.HasPrefix(name, []byte(storedPrefix)) }

// Append appends those of a thing's components that have a use. The saved ones include all that the book does not know.
func (s *Store) Append(b []byte, e ecs.Entity, use Use) []byte {
	for i, c := range s.book.components {
		if c.Use&use == 0 {
			continue
		}
		if v := s.columns[i].at(e); v.IsValid() {
			b = c.Type.Append(wire.AppendBytes(b, c.stored[0]), v, s.things)
		}
	}
	if kept := s.foreign.Get(e); kept != nil && use == Saved {
		b = append(b, *kept...)
	}
	return b
}

// Read reads one of the components that Append wrote, after its name. It keeps one that is unknown as it is.
func (s *Store) Read(r *wire.Reader, name string, e ecs.Entity, use Use) {
	i := slices.IndexFunc(s.book.components, func(c *Component) bool {
		return slices.Contains(c.stored, name) && (c.Use&OfRoom != 0) == (e == Room)
	})
	if i >= 0 && s.book.components[i].Use&use != 0 {
		s.book.components[i].Type.Read(r, s.columns[i].ensure(e), s.things)
		return
	}
	start := *r
	if plain.Skip(r); i < 0 && r.Err() == nil {
		*s.foreign.Ensure(e) += string(append(wire.AppendBytes(nil, name), start.Take(start.Len()-r.Len())...))
	}
}

// ReadAll reads all that Append wrote.
func (s *Store) ReadAll(data []byte, e ecs.Entity, use Use) error {
	r := wire.NewReader(data)
	for r.Len() > 0 && r.Err() == nil {
		s.Read(&r, r.Text(), e, use)
	}
	return r.Err()
}

// Empty reports whether nothing has any component.
func (s *Store) Empty() bool {
	return len(s.foreign.entities) == 0 && !slices.ContainsFunc(s.columns, func(c column) bool { return len(c.Entities()) > 0 })
}

// Value returns the exact form of a thing's component, or nothing. It is valid until the next call.
func (s *Store) Value(c *Component, e ecs.Entity) []byte {
	if s.encoded = s.encoded[:0]; s.columnOf(c).at(e).IsValid() {
		s.encoded = c.Type.Append(s.encoded, s.columnOf(c).at(e), s.things)
	}
	return s.encoded
}

// Copy makes those of a thing's components that have a use like those of one in another store of the same book.
func (s *Store) Copy(e ecs.Entity, from *Store, other ecs.Entity, use Use) {
	for _, c := range s.book.components {
		if c.Use&use != 0 {
			_ = s.SetValue(c, e, from.Value(c, other)) // It reads what it has just written.
		}
	}
}

// SetValue is the inverse of Value. It is not reported as a write.
func (s *Store) SetValue(c *Component, e ecs.Entity, value []byte) error {
	if len(value) == 0 {
		s.columnOf(c).Remove(e)
		return nil
	}
	r := wire.NewReader(value)
	c.Type.Read(&r, s.columnOf(c).ensure(e), s.things)
	return r.Finish()
}
