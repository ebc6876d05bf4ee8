package headless

import (
	"slices"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

// withIsle adds two rooms of a world that only the keepsake "chart" opens.
func withIsle(t *testing.T, region *assets.Region, playerCap int) *assets.Region {
	isle := court(t).Worlds[0]
	isle.ID, isle.Name, isle.PlayerCap, isle.Level.Requires.Keepsake = "isle", "The Isle", playerCap, "chart"
	region.Worlds = append(region.Worlds, isle)
	return region
}

// outing is a trial in which each message between rooms takes a tick, so that a test can come between any two.
type outing struct {
	*trial
	menus map[string]*menu
	// post, if set, chooses what is delivered of the messages that have been sent.
	post func([]letter) []letter
}

// menu is what a player's menu would show.
type menu struct {
	*player
	hold    string
	party   netcode.Party
	listing netcode.Listing
}

func goOut(t *testing.T, config Config, names ...string) *outing {
	t.Helper()
	o := &outing{trial: play(t, config), menus: map[string]*menu{}}
	for i, name := range names {
		o.menus[name] = &menu{player: o.join(name, 1.5, float32(i))}
	}
	return o
}

// trio has Ada, who has the chart, lead Bo in her own room and Cy in the next.
func trio(t *testing.T, config Config) (o *outing, ada, bo, cy *menu) {
	t.Helper()
	if config.Region == nil {
		config.Region = withIsle(t, court(t), 8)
	}
	o = goOut(t, config, "ada", "bo", "cy")
	o.endow("ada", "chart")
	o.form("ada", "bo", "cy")
	o.menus["cy"].Visit("route:test:court:2")
	o.await("Cy's visit", func() bool { return o.settledIn("court:2", "cy") })
	o.steps(10)
	return o, o.menus["ada"], o.menus["bo"], o.menus["cy"]
}

func (o *outing) endow(name string, keepsakes ...string) {
	state, e := o.Find(name)
	state.Endow(e, sim.Gift{Keepsakes: keepsakes})
}

func (o *outing) keepsakes(name string) []string {
	state, e := o.Find(name)
	return slices.Collect(state.Keepsakes(e).All())
}

func (o *outing) form(leader string, members ...string) {
	o.t.Helper()
	for _, name := range members {
		m := o.menus[name]
		o.menus[leader].Invite(keyOf(name))
		o.await("an invitation", func() bool { return m.party.Inviter.Name == leader })
		m.Accept(m.party.Inviter.Key)
		o.await("a party", func() bool { return len(m.party.Members) > 0 })
	}
}

func (o *outing) steps(ticks int) {
	o.t.Helper()
	for range ticks {
		o.tick++
		letters := o.network.letters
		if o.network.letters = nil; o.post != nil {
			letters = o.post(letters)
		}
		for _, l := range letters {
			o.room(l.to).Deliver(l.message)
		}
		for _, h := range o.rooms {
			if len(h.writes) > 0 && o.tick-h.writes[0].queued > o.delay {
				o.perform(o.t.Context(), h, 0)
			}
			if h.Tick(); h.Err() != nil {
				o.t.Fatal(h.Err())
			}
		}
		o.network.serveClients(o.Now())
		for _, m := range o.menus {
			m.watch()
			m.View(o.Now())
		}
	}
}

func (m *menu) watch() {
	for _, event := range m.Events() {
		switch e := event.(type) {
		case netcode.Held:
			m.hold = e.Text
		case netcode.Party:
			m.party = e
		case netcode.Listing:
			m.listing = e
		case netcode.Notice:
			m.notices = append(m.notices, e.Text)
		case netcode.Closed:
			m.closed = &e
		}
	}
}

func (m *menu) waits() bool { return m.hold == room.WaitingForHost }

func (m *menu) company() string {
	var names []string
	for _, member := range m.party.Members {
		names = append(names, member.Name)
	}
	return strings.Join(names, " ")
}

// await returns how many ticks it took.
func (o *outing) await(what string, done func() bool) (ticks int) {
	o.t.Helper()
	for ; !done(); ticks++ {
		if o.steps(1); ticks > 45*physics.TickRate {
			for name, m := range o.menus {
				o.t.Logf("%s is in %v, held with %q, and was told %q", name, o.roomsWith(keyOf(name)), m.hold, m.notices)
			}
			o.t.Fatalf("never happened: %s", what)
		}
	}
	return ticks
}

// settledIn reports whether the travelers are residents of a room, and free to move.
func (o *outing) settledIn(place string, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		state, e := o.Find(name)
		return !slices.Equal(o.roomsWith(keyOf(name)), []string{place}) || state.OnHold(e) || o.menus[name].hold != ""
	})
}

// reload gives a traveler a new client, as a page that is loaded again has.
func (o *outing) reload(name string) *menu {
	o.t.Helper()
	o.menus[name] = &menu{player: o.rejoin(name)}
	o.steps(4)
	return o.menus[name]
}
