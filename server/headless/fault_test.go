package headless

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/physics"
)

// storm runs a region whose messages are lost, repeated and late, whose writes
// are late or go unanswered, and whose rooms crash.
type storm struct {
	*game
	random *rand.Rand
	held   []letter
}

func (s *storm) chance(p float64) bool { return s.random.Float64() < p }

func (s *storm) tick() {
	for _, h := range s.rooms {
		h.Tick()
	}
	s.held, s.network.letters = append(s.held, s.network.letters...), nil
	s.held = slices.DeleteFunc(s.held, func(l letter) bool {
		if s.chance(0.7) {
			return s.chance(0.02)
		}
		s.room(l.to).Deliver(l.message)
		return s.chance(0.7)
	})
	for i, h := range s.rooms {
		if len(h.writes) > 0 && s.chance(0.2) {
			s.write(i)
		}
		if s.chance(0.002) {
			s.crash(i)
		}
		if err := h.Err(); err != nil {
			s.t.Fatal(err)
		}
	}
}

func (s *storm) write(room int) {
	h := s.rooms[room]
	w := h.writes[0]
	h.writes = h.writes[1:]
	cut := s.chance(0.2)
	if !cut || s.chance(0.5) {
		if w.Perform(s.t.Context(), s.config.Journal, h.fence); w.Err != nil {
			s.t.Fatal(w.Err)
		}
	}
	if cut {
		w.Err = errors.New("the link was cut")
	}
	if s.chance(0.05) {
		s.crash(room)
	} else {
		w.Answer(h.Room)
	}
}

func TestNothingIsLostOrDoubledWhateverFails(t *testing.T) {
	names := []string{"a", "b", "c", "d"}
	anywhere := func(w *assets.RegionWorld) { w.Level.Doorways[0].Reach = 100 }
	var moves int64
	for seed := range uint64(60) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := &storm{game: play(t, Config{Region: court(t, anywhere), KeepAbsent: true}), random: rand.New(rand.NewPCG(seed, 0))}
			for i, name := range names {
				if err := s.Add(t.Context(), Traveler{Name: name, At: &level.Spawn{Position: physics.Vec3{X: -1.5, Z: float32(i) - 0.5}}}); err != nil {
					t.Fatal(err)
				}
			}
			for range 1500 {
				if state, e := s.Find(names[s.random.IntN(len(names))]); state != nil && s.chance(0.1) {
					state.SetInput(e, sim.Input{Buttons: sim.Interact})
				}
				s.tick()
			}
			s.audit()

			s.network.letters = append(s.network.letters, s.held...)
			s.run(3 * physics.TickRate)
			moves += s.expectEverythingOnce(len(names))
			s.crash(0)
			s.crash(1)
			s.expectEverythingOnce(len(names))
			s.audit()
		})
	}
	if moves < 1000 {
		t.Errorf("only %d moves were committed, too few to show anything", moves)
	}
}

// expectEverythingOnce returns the sum of the things' versions.
func (g *game) expectEverythingOnce(travelers int) (moves int64) {
	g.t.Helper()
	counts := map[string]int{}
	for _, state := range g.Rooms() {
		state.EachResident(func(e ecs.Entity, id *sim.Identity) {
			counts[id.Key]++
			if moves += id.Version; state.OnHold(e) || counts[id.Key] > 1 {
				g.t.Errorf("%s is doubled or still on hold", id.Key)
			}
		})
	}
	// Each of the two rooms authors a cart, a crate and a lantern.
	if len(counts) != travelers+2*3 {
		g.t.Errorf("the things are %v", counts)
	}
	return moves
}
