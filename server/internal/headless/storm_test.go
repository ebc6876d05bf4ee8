package headless

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/scribe"
	"github.com/wayfare/wayfare/server/internal/stage"
)

const (
	stormTicks = 3 * physics.TickRate / 2
	// One storm in siegeEvery outlasts every timeout, with the messages or the journal cut off.
	siegeEvery = 101
	siegeTicks = stage.PatienceTicks + 2*physics.TickRate
)

// weather is the chance of each mishap. The zero value is calm.
type weather struct {
	loss, repeat, lag float64 // Of a message or a reply.
	cut               float64 // Of a write, whose outcome is then unknown.
	aimed, stray      float64 // Of a failure at the step that the storm aims for, and at any other.
}

// storm is one seeded run of two real rooms, their players and a journal, with all between them failing.
type storm struct {
	*Region
	ctx    context.Context
	random *rand.Rand
	moves  *rand.Rand // Nil in a storm whose rooms stay where they are.
	weather
	target failure
	tally  tally
	// perform does a write. Only the tests of the checker replace it.
	perform func(s *storm, h *hosted, w *scribe.Write)

	later   []delayed
	zombies []zombie
	// writing has the owners that are waiting for the journal's answer.
	writing map[*hosted]bool
	// frozen has the crossings whose source has sent the island and not yet heard the outcome.
	frozen  map[journal.OperationID]*hosted
	stored  map[journal.OperationID]bool
	hands   []*hand
	keys    []string
	kinds   map[sim.Kind][]string
	granted map[string]bool // The travelers for whom a grant has been stored.
	err     error
}

type delayed struct {
	due uint64
	do  func()
}

// runStorm returns what happened in a seed's storm, and the first thing that was wrong.
func runStorm(ctx context.Context, regions map[way]*assets.Region, seed uint64, perform func(*storm, *hosted, *scribe.Write)) (_ tally, err error) {
	s := &storm{
		ctx: ctx, random: rand.New(rand.NewPCG(seed, 0)), target: failures[seed%uint64(len(failures))], tally: tally{}, perform: perform,
		writing: map[*hosted]bool{}, frozen: map[journal.OperationID]*hosted{}, stored: map[journal.OperationID]bool{},
		kinds: map[sim.Kind][]string{}, granted: map[string]bool{},
	}
	if seed%moveEvery == 0 {
		s.moves = rand.New(rand.NewPCG(seed, 1))
	}
	store, err := journal.OpenMemory(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	by := ways[s.random.IntN(len(ways))]
	if s.Region, err = Start(ctx, Config{Region: regions[by], Journal: store, KeepAbsent: true}); err != nil {
		return nil, err
	}
	s.populate()
	s.blow(by, seed%siegeEvery == siegeEvery-1)
	s.tally["crossings "+string(by)] = s.tally[crossings]
	s.inspect()
	return s.tally, s.err
}

func (s *storm) blow(by way, siege bool) {
	some := func(most float64) float64 { return most * float64(s.random.IntN(3)) / 2 }
	usual := weather{loss: some(0.2), repeat: some(0.4), lag: some(0.3), cut: some(0.2), aimed: 0.3, stray: some(0.004)}
	if s.target.isRare() || s.target.needsCall() {
		usual.aimed = 1
	}
	last := func(w weather, ticks int) {
		for s.weather = w; ticks > 0 && s.err == nil; ticks-- {
			s.playAtRandom(by)
			s.step()
		}
	}
	if last(usual, stormTicks); siege {
		last([]weather{{loss: 1}, {cut: 1}}[s.random.IntN(2)], siegeTicks)
		last(usual, stormTicks)
	}
	s.weather = weather{}
}

// step is [Region.Tick] in the storm's weather.
func (s *storm) step() {
	s.tick++
	for _, h := range s.owners() {
		if s.isRunning(h) {
			h.Tick()
			s.post(h)
		}
	}
	for _, h := range s.owners() {
		s.write(h)
	}
	for s.err == nil {
		i := slices.IndexFunc(s.later, func(d delayed) bool { return d.due <= s.tick })
		if i < 0 {
			break
		}
		do := s.later[i].do
		s.later = slices.Delete(s.later, i, i+1)
		do()
	}
	s.moveRooms()
	s.buryZombies()
	s.serveHands()
	s.watch()
}

// soon does something within a tick or two or, in bad weather, up to a second late.
func (s *storm) soon(do func()) {
	wait := s.random.IntN(2)
	if s.chance(s.lag) {
		wait = s.random.IntN(1 + physics.TickRate>>s.random.IntN(4))
	}
	s.later = append(s.later, delayed{s.tick + uint64(wait), do})
}

func (s *storm) chance(p float64) bool { return s.random.Float64() < p }

func (s *storm) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}
