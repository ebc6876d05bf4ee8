package atlas

import (
	"context"
	"errors"
	"slices"

	"github.com/wayfare/wayfare/journal"
)

// adopt changes nothing unless it has all that it needs. The order of its stores
// keeps a room that stays behind from seeming to move for an instant.
func (a *Atlas) adopt(ctx context.Context, lineup journal.Lineup) (err error) {
	currents, behind := map[*world]*current{}, map[*Site]*Release{}
	for _, stored := range lineup.Worlds {
		if w := a.worlds[stored.ID]; w != nil && err == nil {
			currents[w] = &current{follows: stored.Follows}
			currents[w].release, err = a.describe(ctx, stored.Release)
		}
	}
	for _, pin := range lineup.Behind {
		if site := a.Site(pin.Room); site != nil && err == nil {
			behind[site], err = a.describe(ctx, pin.Release)
		}
	}
	if err != nil {
		return err
	}
	for site, release := range behind {
		site.behind.Store(release)
	}
	for w, c := range currents {
		w.current.Store(c)
	}
	for site := range a.behind {
		if behind[site] == nil {
			site.behind.Store(nil)
		}
	}
	a.behind, a.version = behind, lineup.Version
	a.review()
	return nil
}

// describe is load, but a release that cannot be read is left for its own rooms to fail on.
func (a *Atlas) describe(ctx context.Context, hash string) (*Release, error) {
	release, err := a.load(ctx, hash)
	if errors.Is(err, journal.ErrDamaged) || errors.Is(err, journal.ErrUnknown) {
		return &Release{Hash: hash}, nil
	}
	return release, err
}

// review looks at the rooms that are behind, and tells of each world that has no other, once for each release.
func (a *Atlas) review() {
	stuck, seen := map[*world]string{}, map[*world]bool{}
	takes := func(id journal.RoomID) bool { return a.Site(id).TakesCurrent() }
	for site := range a.behind {
		w, now := site.world, site.world.current.Load()
		if now.follows {
			a.outdated.Store(true)
		}
		if !seen[w] && !slices.ContainsFunc(w.rooms, takes) {
			if stuck[w] = now.release.Hash; a.stuck[w] != stuck[w] {
				a.log.Warn("no room of the world can take its current release", "world", w.id, "release", stuck[w], "remedy", site.Remedy())
			}
		}
		seen[w] = true
	}
	a.stuck = stuck
}
