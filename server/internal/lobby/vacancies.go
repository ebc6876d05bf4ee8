package lobby

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/node"
	"github.com/wayfare/wayfare/server/internal/room"
)

const (
	// ownWordLasts is how long a room's own answer outranks the directory, which may be a second behind.
	ownWordLasts = 1500 * time.Millisecond
	// shunLasts is how long a room that has failed is passed over, and busyLasts how long no other is started once the region is busy.
	shunLasts, busyLasts = 3 * time.Second, time.Second
)

// vacancies is this node's guess of where there is space. Only a room knows, so
// a wrong guess costs a question. As each arrival counts from the moment that it is
// sent to a room, a crowd spreads over as many rooms as it needs at once.
type vacancies struct {
	node   Node
	worlds []*world
	slots  map[journal.RoomID]*slot

	mu        sync.Mutex // Guards these, and what changes in worlds and slots.
	busyUntil time.Time
	silent    map[string]time.Time // Until when each node is doubted, one of whose rooms did not answer.
}

// slot is what is known of a room.
type slot struct {
	site    *atlas.Site
	world   *world
	node    string
	running bool
	taken   int
	asking  int       // Claims that are not settled.
	heard   time.Time // When it last answered.
	// failure, if set, keeps arrivals away until shunned.
	failure error
	shunned time.Time
}

// claim is one arrival's turn at a room.
type claim struct {
	site    *atlas.Site
	running bool
}

var errOtherRelease = errors.New("the room runs another release")

func newVacancies(layout *atlas.Atlas, n Node) *vacancies {
	v := &vacancies{node: n, slots: make(map[journal.RoomID]*slot, len(layout.Sites)), silent: map[string]time.Time{}}
	var w *world
	for _, site := range layout.Sites {
		if w == nil || w.first.World() != site.World() {
			w = &world{first: site}
			v.worlds = append(v.worlds, w)
		}
		s := &slot{site: site, world: w}
		w.slots, v.slots[site.ID] = append(w.slots, s), s
	}
	return v
}

// openTo returns the worlds in which a guest may start, in the region's order: all, or the one with the id.
func (v *vacancies) openTo(guest *visitor, id string) (open []*world, err error) {
	if id != "" {
		i := slices.IndexFunc(v.worlds, func(w *world) bool { return w.first.World() == id })
		if i < 0 {
			return nil, Refuse(NoSuchRoom, fmt.Sprintf("This region has no world %.40q.", id))
		}
		return v.worlds[i : i+1], guest.mayStartIn(v.worlds[i].first, v.worlds[i].first.Current())
	}
	for _, w := range v.worlds {
		if guest.mayBeIn(w.first) && !isLocked(w.first.Current()) {
			open = append(open, w)
		}
	}
	if len(open) == 0 {
		return nil, guest.mayStartIn(v.worlds[0].first, v.worlds[0].first.Current())
	}
	return open, nil
}

// claim returns the world's best room that seems to have space, or nil. It must be settled or abandoned.
func (v *vacancies) claim(w *world) *claim {
	v.mu.Lock()
	defer v.mu.Unlock()
	s := v.best(w, time.Now())
	if s == nil {
		return nil
	}
	s.taken++
	s.asking++
	return &claim{site: s.site, running: s.running}
}

// abandon ends a claim that says nothing about its room.
func (v *vacancies) abandon(c *claim) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.slots[c.site.ID].withdraw()
}

func (s *slot) withdraw() {
	s.asking--
	s.taken--
	s.world.next = 0
}

func (v *vacancies) settle(c *claim, answer room.Answer, err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	s, now := v.slots[c.site.ID], time.Now()
	if err == nil && answer.Outcome != room.OtherRelease {
		s.asking--
		s.hear(answer, now)
		return
	}
	switch s.withdraw(); {
	case err == nil:
		s.failure, s.shunned = errOtherRelease, now.Add(shunLasts)
	case errors.Is(err, node.ErrBusy):
		s.running, v.busyUntil = false, now.Add(busyLasts)
	default:
		s.failure, s.shunned = err, now.Add(shunLasts)
		if errors.Is(err, node.ErrNoAnswer) && s.node != "" {
			v.silent[s.node], s.world.ranked = s.shunned, time.Time{}
		}
	}
}

// hear notes an answer for which there was no claim.
func (v *vacancies) hear(site *atlas.Site, answer room.Answer) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.slots[site.ID].hear(answer, time.Now())
}

func (s *slot) hear(answer room.Answer, now time.Time) {
	// While other claims are out, the room may or may not have counted them.
	if s.asking == 0 || answer.Taken > s.taken {
		s.taken = answer.Taken
	}
	if answer.Outcome == room.Full {
		s.taken = max(s.taken, s.site.PlayerCap)
	}
	if !s.running {
		s.world.ranked = time.Time{}
	}
	s.running, s.heard = true, now
}

// offer returns another room that seems to have space, of the same world if it can, or nil.
func (v *vacancies) offer(to *visitor, full *atlas.Site) *Place {
	v.mu.Lock()
	defer v.mu.Unlock()
	will := func(s *slot) bool { return s != nil && s.site != full && to.mayStartIn(s.site, s.site.Runs()) == nil }
	if to.member != nil {
		for _, id := range to.member.Rooms {
			if s := v.slots[id]; will(s) && v.node.Room(id).Seats < s.site.PlayerCap {
				return new(placeOf(s.site))
			}
		}
		return nil
	}
	for _, w := range append([]*world{v.slots[full.ID].world}, v.worlds...) {
		if s := v.best(w, time.Now()); will(s) {
			return new(placeOf(s.site))
		}
	}
	return nil
}
