package lobby

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/node"
)

// rankingLasts spreads the cost of looking at all of a world's rooms over the arrivals of so long.
const rankingLasts = 250 * time.Millisecond

// rank orders a world's rooms for a newcomer. Among equals the lowest instance
// is first on every node, so that those who arrive together meet.
type rank int

const (
	peopled rank = iota
	empty
	// strained is under pressure, as is every node that another could start on.
	strained
	parked
	unopened
	pressed
	doubted
	ranks
)

// world is the rooms of one world.
type world struct {
	first *atlas.Site
	slots []*slot

	ranked time.Time
	queue  []*slot // Those that take the current release, the best first.
	next   int     // None before it has space.
	// outdated is one of those that do not, or nil.
	outdated *atlas.Site
}

// best returns the first room in the world's queue that seems able to take one more.
func (v *vacancies) best(w *world, now time.Time) *slot {
	if now.Sub(w.ranked) >= rankingLasts {
		v.rank(w, now)
	}
	for ; w.next < len(w.queue); w.next++ {
		s := w.queue[w.next]
		if s.taken < s.site.PlayerCap && !now.Before(s.shunned) && (s.running || s.asking > 0 || !now.Before(v.busyUntil)) {
			return s
		}
	}
	return nil
}

func (v *vacancies) rank(w *world, now time.Time) {
	maps.DeleteFunc(v.silent, func(_ string, until time.Time) bool { return !now.Before(until) })
	anyCalm := slices.ContainsFunc(v.node.Nodes(), func(n node.Status) bool {
		return !n.Pressed && !n.Draining && (len(w.first.Nodes) == 0 || slices.Contains(w.first.Nodes, n.Name))
	})
	var byRank [ranks][]*slot
	w.outdated = nil
	for _, s := range w.slots {
		if !s.site.TakesCurrent() {
			w.outdated = s.site
			continue
		}
		status := v.node.Room(s.site.ID)
		if s.node = status.Node; s.asking == 0 && now.Sub(s.heard) >= ownWordLasts {
			s.running, s.taken = status.State == node.Running, status.Seats
		}
		r := s.rank(status, anyCalm)
		if _, silent := v.silent[s.node]; silent && len(v.node.Nodes()) > 1 {
			r = doubted
		}
		byRank[r] = append(byRank[r], s)
	}
	w.queue, w.next, w.ranked = slices.Concat(byRank[:]...), 0, now
}

func (s *slot) rank(status node.RoomStatus, anyCalm bool) rank {
	switch {
	case status.Pressed && anyCalm:
		return pressed
	case status.Pressed:
		return strained
	case s.taken > 0:
		return peopled
	case s.running:
		return empty
	case status.State == node.Parked:
		return parked
	default:
		return unopened
	}
}

// trouble returns what, beyond being full, keeps a world from taking a newcomer: a
// room that runs another release, and a failure. Either may be nil.
func (v *vacancies) trouble(w *world) (outdated *atlas.Site, failure error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	now, outdated := time.Now(), w.outdated
	for _, s := range w.queue {
		switch shunned := now.Before(s.shunned); {
		case shunned && errors.Is(s.failure, errOtherRelease):
			outdated = s.site
		case shunned:
			failure = s.failure
		case !s.running && s.asking == 0 && now.Before(v.busyUntil):
			return outdated, node.ErrBusy
		}
	}
	return outdated, failure
}
