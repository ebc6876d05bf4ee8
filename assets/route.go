package assets

import (
	"fmt"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// hosted is a world as a region or a scenario runs it.
type hosted struct {
	*world        // nil if its file could not be read
	instances int // 0 if unknown
}

// atlas holds the worlds that routes may lead to, by id. A world whose id is
// not known, for a problem of its own, is under "".
type atlas map[string]hosted

// linkAlone checks the routes that stay within a world.
func (l *loader) linkAlone(w *world) *level.Level {
	if w == nil {
		return nil
	}
	l.linked = append(l.linked, w)
	for i, doorway := range w.level.Doorways {
		if doorway.To.World == w.level.ID {
			l.checkRoute(doorway, w.routes[i], hosted{world: w})
		}
	}
	return w.level
}

// linkAbroad checks a lone world's routes to the other worlds that are known, and returns those that it cannot follow.
func (l *loader) linkAbroad(w *world, known atlas) (doubts Problems) {
	for i, doorway := range w.level.Doorways {
		switch destination, ok := known[doorway.To.World]; {
		case doorway.To.World == w.level.ID:
		case ok:
			l.checkRoute(doorway, w.routes[i], destination)
		default:
			doubts = append(doubts, Problem{Place: w.routes[i].world, Message: fmt.Sprintf(
				"the doorway %q leads nowhere unless the world %q is served with this one; check them together", doorway.ID, doorway.To.World)})
		}
	}
	return doubts
}

// link checks that every route of a world leads somewhere in the atlas.
func (l *loader) link(from hosted, worlds atlas) {
	if from.world == nil {
		return
	}
	if !slices.Contains(l.linked, from.world) {
		l.linked = append(l.linked, from.world)
	}
	_, incomplete := worlds[""]
	for i, doorway := range from.level.Doorways {
		to, at := doorway.To, from.routes[i]
		if to.World == from.level.ID {
			l.checkRoute(doorway, at, from)
		} else if destination, ok := worlds[to.World]; ok {
			l.checkRoute(doorway, at, destination)
		} else if !incomplete {
			l.report.Addf(at.world, "the doorway %q leads nowhere: there is no world %q%s",
				doorway.ID, to.World, schema.Alternatives(to.World, slices.Sorted(maps.Keys(worlds))))
		}
	}
}

func (l *loader) checkRoute(from level.Doorway, at routePlaces, destination hosted) {
	to := from.To
	if !at.sound {
		return
	}
	if destination.instances > 0 && to.Instance > destination.instances {
		l.report.Addf(at.instance, `the doorway %q leads nowhere: world %q has no instance %d; allowed: 1 to %d, or "next"`,
			from.ID, to.World, to.Instance, destination.instances)
	}
	if destination.world == nil || to.Doorway == "" || destination.level.Doorway(to.Doorway) != nil {
		return
	}
	var known []string
	for _, doorway := range destination.level.Doorways {
		known = append(known, doorway.ID)
	}
	l.report.Addf(at.doorway, "the doorway %q leads nowhere: world %q has no doorway %q%s",
		from.ID, to.World, to.Doorway, schema.Alternatives(to.Doorway, known))
}

// add enters a world under the id in its own file, which must not be taken.
func (a atlas) add(l *loader, w hosted, namedAt Place) {
	id := ""
	if w.world != nil {
		id = w.level.ID
	}
	if first, taken := a[id]; taken && id != "" {
		l.report.Addf(namedAt, "the world id %q is already used at %s:%d; allowed: each once", id, first.id.File, first.id.Line)
		return
	}
	a[id] = w
}
