package journal

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Scope is what an invitation opens: a room like "court:1", a world like "court", or Everywhere.
type Scope string

// Everywhere is the whole region, with any world that it gains later.
const Everywhere Scope = "*"

var scopes = regexp.MustCompile(`^(\*|[a-z][a-z0-9-]{0,31}(:[1-9][0-9]{0,8})?)$`)

// Check returns ErrInvalid for what is not a scope.
func (s Scope) Check() error {
	if !scopes.MatchString(string(s)) {
		return fmt.Errorf("%w place %.40q: name a world by its id, like court, or one of its rooms, like court:1", ErrInvalid, s)
	}
	return nil
}

// String returns the scope as a message names it.
func (s Scope) String() string {
	if s == Everywhere {
		return "the whole region"
	}
	return string(s)
}

// Scope returns the room's id without its region.
func (r RoomID) Scope() Scope {
	rest, routed := strings.CutPrefix(string(r), "route:")
	if routed {
		_, rest, _ = strings.Cut(rest, ":")
	}
	return Scope(rest)
}

func (s Scope) world() Scope {
	world, _, _ := strings.Cut(string(s), ":")
	return Scope(world)
}

// Includes reports whether all of other lies within s.
func (s Scope) Includes(other Scope) bool { return s == Everywhere || s == other || s == other.world() }

// Unserved returns the scopes whose world no server has had, or none if the journal has yet to be served.
func (s *Store) Unserved(ctx context.Context, scopes []Scope) ([]Scope, error) {
	worlds := map[Scope]bool{}
	if err := s.run(ctx, database.Scan, database.Query(`SELECT id FROM worlds`).Each(collect(worlds))); err != nil {
		return nil, fmt.Errorf("read the worlds: %w", err)
	}
	return slices.DeleteFunc(slices.Clone(scopes), func(scope Scope) bool {
		return len(worlds) == 0 || scope == Everywhere || worlds[scope.world()]
	}), nil
}
