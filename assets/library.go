package assets

import (
	"errors"
	"fmt"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// Library finds the published worlds that region files name by their hashes.
// A nil Library has none within reach.
type Library func(release string) (*level.Level, error)

// ErrNoLibrary is what a [Library] wraps if it cannot look at all. The rest of
// the region is then checked, and that world is left without a level.
var ErrNoLibrary = errors.New("there is no journal to look in")

type releaseHash string

func (releaseHash) Rule() schema.Rule {
	return textRule(`[0-9a-f]{64}`, "the 64 hexadecimal digits that `wayfare publish` prints")
}

// published returns the world that a field names, or nil. All its problems are put at that field.
func (l *loader) published(field schema.Node, release releaseHash) *world {
	key, at := "release:"+string(release), field.Place()
	w := l.worlds[key]
	if w != nil {
		return w
	}
	compiled, err := (*level.Level)(nil), ErrNoLibrary
	if l.library != nil {
		compiled, err = l.library(string(release))
	}
	switch {
	case errors.Is(err, ErrNoLibrary):
		l.doubts = append(l.doubts, Problem{Place: at, Message: fmt.Sprintf("this release and its doorways are not checked: %v", err)})
		return nil
	case err != nil:
		field.Reportf("%v; allowed: a hash that `wayfare publish` has printed for this journal", err)
		return nil
	}
	w = &world{level: compiled, id: at}
	for range compiled.Doorways {
		w.routes = append(w.routes, routePlaces{sound: true, world: at, instance: at, doorway: at, walkThrough: at})
	}
	return l.keep(key, w)
}
