package host

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/wire"
)

// tour is a client who presses and commands all the time, and the rooms that have them.
type tour struct {
	session *Session
	ticks   int
	pressed []int    // The numbers of the inputs with a press.
	said    []string // The commands' subjects.

	presses int // As the rooms have taken them.
	taken   []string
}

// pressEvery is more ticks than a traveler is ever frozen for, as presses that are late for one tick merge.
const pressEvery = 29

func (c *tour) tick(saying bool, viewers ...*Viewer) {
	if c.ticks++; saying && c.ticks%pressEvery == 0 {
		c.pressed = append(c.pressed, c.ticks)
	}
	if c.ticks%2 == 0 {
		c.session.Receive(packet(c.ticks, c.pressed...).Append(nil))
	}
	if saying && c.ticks%3 == 0 {
		c.said = append(c.said, fmt.Sprint(c.ticks))
		c.session.queueCommand(Command{Verb: Drop, Subject: fmt.Sprint(c.ticks)})
	}
	for _, v := range viewers {
		if !v.Open() {
			continue
		}
		if v.NextInput().Buttons&sim.Interact != 0 {
			c.presses++
		}
		if command, ok := v.NextCommand(); ok {
			c.taken = append(c.taken, command.Subject)
		}
	}
	c.session.Flush(func([]byte) {}, nil)
	time.Sleep(time.Second / 60)
}

func (c *tour) run(ticks int, viewers ...*Viewer) {
	for range ticks {
		c.tick(true, viewers...)
	}
}

func (c *tour) check(t *testing.T, seed uint64, v *Viewer) {
	t.Helper()
	for range 60 {
		c.tick(false, v)
	}
	if !v.Open() || !slices.Equal(c.taken, c.said) {
		t.Errorf("seed %d: open: %v; the commands\n%v\nwere taken as\n%v", seed, v.Open(), c.said, c.taken)
	}
}

// region has two rooms on the gateway, and three on other nodes.
func region(t *testing.T, s *Session, random *rand.Rand) []*site {
	sites := []*site{nearSite(t, "a", s), nearSite(t, "b", s)}
	for range 3 {
		sites = append(sites, farSite(t, "far", s, time.Duration(1+random.IntN(12_000))*time.Microsecond))
	}
	return sites
}

func encoded(h Handover) (read Handover) {
	r := wire.NewReader(h.Append(nil))
	read.Read(&r)
	return read
}

func TestCrossingsBetweenNodesLoseAndDoubleNoPressOrCommand(t *testing.T) {
	for seed := range uint64(10) {
		synctest.Test(t, func(t *testing.T) {
			random, c := rand.New(rand.NewPCG(seed, 0)), tour{session: NewSession(Options{})}
			sites := region(t, c.session, random)
			v := sites[0].admit(Handover{})
			for range 100 {
				c.run(4+random.IntN(12), v)
				handover := encoded(v.Handover)
				c.run(random.IntN(2 * protocol.Redundancy)) // Frozen for longer than a datagram's repeats would cover.
				v = sites[random.IntN(len(sites))].admit(handover)
			}
			if c.check(t, seed, v); c.presses != len(c.pressed) {
				t.Errorf("seed %d: %d presses were taken as %d", seed, len(c.pressed), c.presses)
			}
		})
	}
}

func TestRecalledCrossingsLoseAndDoubleNoCommand(t *testing.T) {
	for seed := range uint64(10) {
		synctest.Test(t, func(t *testing.T) {
			random, c := rand.New(rand.NewPCG(seed, 1)), tour{session: NewSession(Options{})}
			sites := region(t, c.session, random)
			home := sites[seed%uint64(len(sites))]
			v := home.admit(Handover{})
			for range 100 {
				c.run(4+random.IntN(8), v)
				guest := sites[random.IntN(len(sites))].admit(encoded(v.Handover))
				c.run(random.IntN(6), guest)
				v = home.admit(v.Recalled())
			}
			c.check(t, seed, v)
		})
	}
}

func TestARecalledTravelerDoesNotRepeatAGuestsPress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := tour{session: NewSession(Options{})}
		home, away := farSite(t, "home", c.session, time.Millisecond), farSite(t, "away", c.session, time.Millisecond)
		v := home.admit(Handover{})
		c.run(pressEvery-10, v)
		c.run(25, away.admit(encoded(v.Handover)))
		if c.check(t, 0, home.admit(v.Recalled())); c.presses != 1 {
			t.Errorf("one press was taken as %d", c.presses)
		}
	})
}
