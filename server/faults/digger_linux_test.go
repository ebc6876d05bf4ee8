package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/wayfare/wayfare/netcode"
)

const (
	// A turn may be shorter or longer than the 60 s after which a traveler who is away goes dormant.
	shortestTurn, longestTurn = 10 * time.Second, 100 * time.Second
	// Rests set the pace, so that the load is much the same on any machine.
	shortestRest, longestRest = 2 * time.Second, 6 * time.Second
	// longestLap is for a digger that meets a fault in every room, on a busy machine.
	longestLap = 2 * patience
)

// digger is a courier that makes a crater and rests after each delivery.
type digger struct {
	courier
	craters *craters
	random  *rand.Rand

	key, home string
	restUntil time.Time
	// aimed is its last cast. Commands keep their order, so once that is shown no repeated drop is still on its way.
	aimed *spot
	// atHome is called when it has come round, with empty hands. Leaving then keeps the lamps evenly spread.
	atHome func()
}

func (d *digger) look(view *netcode.View) {
	if d.key == "" {
		d.key, d.home = view.Self.Key, d.room
	}
	if time.Now().Before(d.restUntil) {
		return
	}
	if d.aimed != nil && !d.craters.wasShown(*d.aimed) {
		d.cast()
		return
	}
	before := d.deliveries.Load()
	if d.courier.look(view); d.deliveries.Load() == before {
		return
	}
	if d.cast(); d.room == d.home {
		d.atHome()
	}
}

func (d *digger) cast() {
	d.aimed = new(d.craters.aim())
	d.client.Use("dig", d.aimed.x, d.aimed.z)
	d.restUntil = time.Now().Add(between(d.random, shortestRest, longestRest))
}

func between(random *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(random.Int64N(int64(most-least)))
}

// visits are all the diggers that there have been.
type visits struct {
	mu      sync.Mutex
	diggers []*digger
}

func (s *soak) newDigger(place int, random *rand.Rand) *digger {
	d := &digger{craters: &s.craters, random: rand.New(rand.NewPCG(random.Uint64(), 0))}
	d.history = &s.history
	d.player = newPlayer(s.nodes[place/halls%len(s.nodes)], fmt.Sprint("quarry:", place%halls+1), d.look)
	d.hear = s.craters.hear
	s.visits.mu.Lock()
	defer s.visits.mu.Unlock()
	s.visits.diggers = append(s.visits.diggers, d)
	return d
}

// takeTurns fills one place until open ends. A regular, who hangs up in the middle of
// whatever it does, takes turns with new guests, who never come back.
func (s *soak) takeTurns(open context.Context, place int) {
	random := rand.New(rand.NewPCG(*seed, uint64(1+place)))
	regular := s.newDigger(place, random)
	turn := func(play func(over context.Context)) {
		over, cancel := context.WithTimeout(open, between(random, shortestTurn, longestTurn))
		defer cancel()
		if open.Err() == nil {
			play(over)
		}
	}
	for open.Err() == nil {
		turn(func(over context.Context) { s.play(over, regular, func() {}) })
		turn(func(over context.Context) { s.playUntilHome(over, s.newDigger(place, random)) })
	}
	s.playUntilHome(open, regular)
}

// playUntilHome has a digger finish the lap that it is on when its turn is over.
func (s *soak) playUntilHome(turn context.Context, d *digger) {
	ctx, leave := context.WithCancel(s.t.Context())
	defer leave()
	defer context.AfterFunc(turn, func() {
		select {
		case <-ctx.Done():
		case <-time.After(longestLap):
			leave()
		}
	})()
	home := false
	s.play(ctx, d, func() {
		if home = turn.Err() != nil; home {
			leave()
		}
	})
	if !home && s.t.Context().Err() == nil {
		s.t.Errorf("%s is stuck in %s, with the lamp %q from %s", d.key, d.room, d.lamp, d.from)
	}
}

func (s *soak) play(ctx context.Context, d *digger, atHome func()) {
	d.atHome = atHome
	if err := d.run(ctx); err != nil {
		s.t.Errorf("%s was turned away for good: %v", d.key, err)
	}
}
