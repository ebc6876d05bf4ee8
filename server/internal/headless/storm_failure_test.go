package headless

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

// demise is how a room's owner comes to be replaced.
type demise string

const (
	killed   demise = "killed"  // It is gone at once.
	stopped  demise = "stopped" // It saves first, whatever is under way.
	deposed  demise = "deposed" // It knows nothing, and runs on as a zombie.
	maxHaunt        = physics.TickRate
)

var demises = []demise{killed, stopped, deposed}

// failure is the end of an owner, right after a step that it or the other room has taken.
type failure struct {
	step  string
	other bool
	demise
}

func (f failure) String() string {
	return fmt.Sprintf("%s: %s room %s", f.step, map[bool]string{false: "this", true: "the other"}[f.other], f.demise)
}

// isRare reports whether it takes an earlier failure to reach f's step.
func (f failure) isRare() bool {
	return strings.HasPrefix(f.step, "abort") || strings.HasPrefix(f.step, "refused")
}

// needsCall reports whether f's step is one of calling a vehicle home.
func (f failure) needsCall() bool {
	return strings.HasPrefix(f.step, "summons") || strings.HasPrefix(f.step, "declined")
}

// failures lists every demise of either side after every step. A commit is a crossing's,
// and a change is one within a room, such as a pickup.
var failures = func() (all []failure) {
	var steps []string
	for _, kind := range slices.Sorted(maps.Keys(messageNames)) {
		steps = append(steps, messageNames[kind]+" sent", messageNames[kind]+" heard")
	}
	for _, write := range []string{"commit", "abort", "change"} {
		steps = append(steps, write+" begun", write+" stored", write+" answered")
	}
	for _, step := range steps {
		for _, how := range demises {
			all = append(all, failure{step, false, how}, failure{step, true, how})
		}
	}
	return all
}()

// zombie is a retired owner that still ticks, talks, writes and has its players.
type zombie struct {
	*hosted
	until uint64
}

// reach is told of each step that an owner takes, and may end it or the other room's there.
func (s *storm) reach(step string, h *hosted) {
	room := slices.Index(s.rooms, h)
	f := s.target
	switch {
	case room < 0 || s.err != nil || s.aimed == 0:
		return
	case step == f.step && s.chance(s.aimed):
		s.aimed /= 2 // Or the commonest steps would leave no time to play.
	case step == "arrive sent" && f.isRare() && s.chance(0.2):
		f = failure{step, true, killed} // Its successor refuses the island, and the source aborts.
	case s.chance(s.stray):
		f = failure{step, s.chance(0.5), demises[s.random.IntN(len(demises))]}
	default:
		return
	}
	if f.other {
		room = 1 - room
	}
	s.tally[f.String()]++
	s.replace(room, f.demise)
}

func (s *storm) replace(room int, how demise) {
	old := s.rooms[room]
	if how == stopped {
		s.fail(s.config.Journal.Save(s.ctx, old.fence, *old.Checkpoint()))
	}
	next := &hosted{site: old.site}
	if err := s.start(s.ctx, next); err != nil {
		s.fail(err)
		return
	}
	s.rooms[room] = next
	if how == deposed {
		s.zombies = append(s.zombies, zombie{old, s.tick + s.random.Uint64N(maxHaunt)})
	} else {
		old.Dismiss("The room has stopped.")
	}
	s.post(next)
}

func (s *storm) buryZombies() {
	s.zombies = slices.DeleteFunc(s.zombies, func(z zombie) bool {
		if err := z.Err(); err != nil && !errors.Is(err, journal.ErrFenced) {
			s.fail(fmt.Errorf("a retired owner of %s: %w", z.site.ID, err))
		} else if err == nil && s.tick < z.until {
			return false
		}
		z.Dismiss("The room has stopped.")
		return true
	})
	maps.DeleteFunc(s.frozen, func(_ journal.OperationID, h *hosted) bool { return !s.isRunning(h) })
}

// owners returns the present ones, and then the zombies.
func (s *storm) owners() []*hosted {
	owners := slices.Clone(s.rooms)
	for _, z := range s.zombies {
		owners = append(owners, z.hosted)
	}
	return owners
}

func (s *storm) isRunning(h *hosted) bool {
	return slices.Contains(s.rooms, h) || slices.ContainsFunc(s.zombies, func(z zombie) bool { return z.hosted == h })
}
