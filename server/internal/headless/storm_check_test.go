package headless

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/stage"
)

// calmTicks is how long anything may take once the storm is over.
const calmTicks = stage.PatienceTicks + 5*physics.TickRate

var (
	errDoubled   = errors.New("a thing has two owners")
	errLost      = errors.New("a thing has no owner")
	errDisagreed = errors.New("the rooms and the journal disagree")
	errStuck     = errors.New("play does not resume")
)

// title is who has a thing, and at which version.
type title struct {
	room    journal.RoomID
	holder  string
	version int64
	coins   uint32
}

// watch checks what must hold on every tick: no owner fails, and no thing is at rest in both rooms.
func (s *storm) watch() {
	first, second := s.rooms[0].State(), s.rooms[1].State()
	first.EachResident(func(e ecs.Entity, id *sim.Identity) {
		if twin := second.ByKey(id.Key); !twin.IsZero() && !first.OnHold(e) && !second.OnHold(twin) {
			s.fail(fmt.Errorf("%w: %s, on tick %d", errDoubled, id.Key, s.tick))
		}
	})
	s.fail(errors.Join(s.rooms[0].Err(), s.rooms[1].Err()))
	if sources := slices.Collect(maps.Values(s.frozen)); slices.Contains(sources, s.rooms[0]) && slices.Contains(sources, s.rooms[1]) {
		s.tally["ticks with opposite crossings"]++
	}
}

// inspect checks the rooms that came through the storm, and then those that the journal restores.
func (s *storm) inspect() {
	s.census()
	s.resume()
	before := s.census()
	s.replace(0, killed)
	s.replace(1, killed)
	after := s.census()
	for _, key := range s.keys {
		if before[key] != after[key] {
			s.fail(fmt.Errorf("%w: %s was at %+v, and is restored at %+v", errDisagreed, key, before[key], after[key]))
		}
	}
	report, err := s.config.Journal.Audit(s.ctx)
	if s.fail(err); len(report.Problems) > 0 {
		s.fail(fmt.Errorf("%w: the audit found %v", errDisagreed, report.Problems))
	}
}

// census waits until nothing is under way, and returns each thing's one title.
func (s *storm) census() map[string]title {
	for _, h := range s.hands {
		s.network.Session(h.session).Close("The storm is over.", true)
	}
	s.waitFor("the last commit", s.isQuiet)
	titles := map[string]title{}
	for _, h := range s.rooms {
		state := h.State()
		state.EachResident(func(e ecs.Entity, id *sim.Identity) {
			t := title{room: h.site.ID, version: id.Version}
			if held := state.Holdings.Get(e); held != nil {
				t.holder = state.KeyOf(held.By)
			}
			if id.Kind == sim.KindTraveler {
				t.coins = s.checkPurse(state, e)
			}
			if _, twice := titles[id.Key]; twice || !slices.Contains(s.keys, id.Key) {
				s.fail(fmt.Errorf("%w: %s", errDoubled, id.Key))
			}
			titles[id.Key] = t
		})
	}
	for _, key := range s.keys {
		if _, found := titles[key]; !found {
			s.fail(fmt.Errorf("%w: %s", errLost, key))
		}
	}
	return titles
}

// checkPurse checks that a traveler has the lantern's grant once if it was ever stored, and else not at all.
func (s *storm) checkPurse(state *sim.State, traveler ecs.Entity) uint32 {
	const grant = 5
	key, coins := state.KeyOf(traveler), maps.Collect(state.Resources(traveler).All())["coin"]
	if granted := s.granted[key]; granted && coins != grant || !granted && coins != 0 {
		s.fail(fmt.Errorf("%w: %s has %d coins, and was granted them: %v", errDisagreed, key, coins, granted))
	}
	return coins
}

func (s *storm) isQuiet() bool {
	for _, h := range s.rooms {
		state := h.State()
		if len(h.writes) > 0 || slices.ContainsFunc(s.keys, func(key string) bool { return state.OnHold(state.ByKey(key)) }) {
			return false
		}
	}
	return len(s.later)+len(s.zombies)+len(s.frozen) == 0
}

func (s *storm) waitFor(what string, done func() bool) {
	for deadline := s.tick + calmTicks; s.err == nil && !done(); s.step() {
		if s.tick == deadline {
			s.fail(fmt.Errorf("%w: still waiting for %s", errStuck, what))
		}
	}
}

// resume has everyone connect again, walk, and cross on that one connection.
func (s *storm) resume() {
	var waiting []*hand
	for _, who := range cast {
		waiting = append(waiting, s.reconnect(who.name))
	}
	bound := map[*hand]journal.RoomID{} // Where those who have walked are going.
	s.waitFor("everyone to walk and cross", func() bool {
		waiting = slices.DeleteFunc(waiting, func(h *hand) bool {
			if !slices.Contains(s.hands, h) {
				s.fail(fmt.Errorf("%w: %s was disconnected", errStuck, h.name))
			}
			if bound[h] == "" && s.walks(h) {
				bound[h] = s.otherThan(h.room)
				h.Steer(0, 0)
				h.Visit(string(bound[h]))
			} else if bound[h] != "" && h.room != bound[h] && s.tick%physics.TickRate == 0 {
				h.Visit(string(bound[h])) // The places that dead owners reserved take a moment to lapse.
			}
			return bound[h] != "" && h.room == bound[h] && s.isResident(h)
		})
		return len(waiting) == 0
	})
	for _, h := range waiting {
		if errors.Is(s.err, errStuck) {
			s.err = fmt.Errorf("%w; %s is in %q, is bound for %q, and was last told %q", s.err, h.name, h.room, bound[h], h.notice)
		}
	}
}

// walks reports whether a traveler goes the way that they are steered, and else steers them.
func (s *storm) walks(h *hand) bool {
	if h.room == "" || !s.isResident(h) {
		return false
	}
	state := s.room(h.room).State()
	e := state.ByKey(keyOf(h.name))
	if state.Seats.Has(e) {
		h.Press(sim.Jump | sim.IfSeated)
		return false
	}
	// Sideways, where there is no doorway, and by turns to either side, in case something is in the way.
	side := float32(1 - 2*int(s.tick/(physics.TickRate/2)%2))
	h.Steer(0, side)
	right := physics.QuatFromYaw(state.Gazes.Get(e).Yaw).Rotate(physics.Vec3{X: side})
	return state.Motions.Get(e).Velocity.Dot(right) > 0.5
}

func (s *storm) isResident(h *hand) bool {
	state := s.room(h.room).State()
	e := state.ByKey(keyOf(h.name))
	return !e.IsZero() && !state.OnHold(e)
}
