package headless

import (
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
)

const manor1, manor2 = "route:test:manor:1", "route:test:manor:2"

func withinReach(w *assets.RegionWorld) { w.Level.Doorways[0].Reach = 10 }

var waysToTheManor = map[string]struct {
	change func(*assets.RegionWorld)
	take   func(*menu)
	aboard bool
}{
	"walking through": {walkThrough, func(m *menu) { m.Steer(1, 0) }, true},
	"E":               {withinReach, func(m *menu) { m.Press(sim.Interact) }, true},
	"the menu":        {withinReach, func(m *menu) { m.Visit(manor2) }, true},
	"the map":         {withinReach, func(m *menu) { m.ChooseWorld("manor") }, false},
}

var obstacles = map[string]func(*estate) *menu{
	"bo needs an account with an invitation": func(e *estate) *menu { return e.arrive("bo", 1) },
	"bo is not invited there":                func(e *estate) *menu { return e.arrive("bo", 1, "isle") },
	"bo already has another traveler there": func(e *estate) *menu {
		bo := e.arrive("bo", 1, "manor:2")
		e.leaveDormant("bo", manor2)
		return bo
	},
}

func TestEveryRiderNeedsAccessWhateverTheWay(t *testing.T) {
	t.Parallel()
	for name, way := range waysToTheManor {
		for reason, arrive := range obstacles {
			t.Run(name+": "+reason, func(t *testing.T) {
				e := openEstate(t, Config{}, way.change)
				ada, bo := e.arrive("ada", 0, "manor"), arrive(e)
				if !way.aboard {
					way.take(bo)
					e.awaitRefusal(reason, "bo")
					return
				}
				e.seat(ada, bo)
				way.take(ada)
				e.awaitRefusal(reason, "ada", "bo")
				if e.steps(20); e.motion(homeCart).Position.Z < -8.01 {
					t.Error("the doorway is not solid")
				}
			})
		}
	}
}

func TestRidersGoToARoomThatAllMayEnter(t *testing.T) {
	t.Parallel()
	for name, way := range waysToTheManor {
		t.Run(name, func(t *testing.T) {
			e := openEstate(t, Config{}, way.change)
			ada, bo := e.arrive("ada", 0, "manor"), e.arrive("bo", 1, "manor:2", "manor:3")
			if way.aboard {
				e.seat(ada, bo)
			} else {
				e.befriend(ada, "bo")
			}
			way.take(ada)
			e.await("the crossing", func() bool { return e.in("manor:2", "ada", "bo") })
			e.audit()
		})
	}
}

func (e *estate) befriend(leader *menu, name string) {
	m := e.menus[name]
	leader.Invite(string(e.keys[name]))
	e.await("an invitation", func() bool { return m.party.Inviter.Key != "" })
	m.Accept(m.party.Inviter.Key)
	e.await("a party", func() bool { return len(m.party.Members) > 0 })
}

func TestRidersWithNoRoomInCommonAreTold(t *testing.T) {
	e := openEstate(t, Config{}, walkThrough)
	ada := e.arrive("ada", 0, "manor:1")
	e.seat(ada, e.arrive("bo", 1, "manor:2"))
	ada.Steer(1, 0)
	e.awaitRefusal("no room there is open to everyone aboard", "ada", "bo")
}

func TestAMemberWithoutAccessDoesNotFollow(t *testing.T) {
	for reason, arrive := range obstacles {
		e := openEstate(t, Config{})
		ada, bo := e.arrive("ada", 0, "manor:2"), arrive(e)
		e.befriend(ada, "bo")
		ada.ChooseWorld("manor")
		e.awaitRefusal("You cannot follow: "+reason, "bo")
		e.await("Bo's release", func() bool { return !bo.waits() && e.in("manor:2", "ada") })
	}
}

func TestAnUninviteAfterTheApproachIsCaughtByTheCommit(t *testing.T) {
	onBothJournals(t, func(t *testing.T, store *journal.Store) {
		e := openEstate(t, Config{Journal: store, CommitDelay: 0.2})
		ada, bo := e.arrive("ada", 0, "manor"), e.arrive("bo", 1, "manor")
		e.seat(ada, bo)
		ada.Visit(manor1)
		e.await("the landing", func() bool { return slices.Equal(e.roomsWith(homeCart), []string{"manor:1"}) })
		e.must(store.Uninvite(t.Context(), "bo", "", "manor"))
		e.await("the return", func() bool { return e.in("court:1", "ada", "bo") && ada.wasTold("bo is not invited there") })
		e.audit()
	})
}

// view returns the room that a player sees through the arch, or "".
func (e *estate) view(m *menu) string {
	for _, opening := range m.View(e.Now()).Openings {
		if opening.Live {
			return opening.Beyond.Room
		}
	}
	return ""
}

func TestAWindowShowsARoomOnlyWhileItIsOpenToTheViewer(t *testing.T) {
	e := openEstate(t, Config{}, func(w *assets.RegionWorld) { w.Level.Doorways[0].Window = true })
	ada, guest := e.arrive("ada", 0, "manor:2"), e.arrive("guest", 1)
	for _, m := range e.menus {
		e.must(m.LoadLevel(e.Fetch(m.View(e.Now()).Release)))
	}
	e.await("the view", func() bool { return e.view(ada) == manor2 })
	e.must(e.config.Journal.Uninvite(t.Context(), "ada", "", "manor"))
	if ticks := e.await("the end of the view", func() bool { return e.view(ada) == "" }); ticks > physics.TickRate {
		t.Errorf("it took %d ticks", ticks)
	}
	if e.view(guest) != "" || e.room(manor1).Watched() {
		t.Error("a guest looks in")
	}
	e.must(e.config.Journal.Invite(t.Context(), "ada", "manor"))
	e.await("the view of another room", func() bool { return e.view(ada) == manor1 })
}

func TestTheMapShowsWhereAnAccountMayGo(t *testing.T) {
	e := openEstate(t, Config{})
	ada := e.arrive("ada", 0, "manor:1", "manor:2")
	e.leaveDormant("ada", manor1)
	locks := func() (locks []string) {
		e.steps(20)
		for _, d := range ada.listing.Destinations {
			locks = append(locks, d.Lock)
		}
		return locks
	}
	ada.ListRooms(0)
	if got := locks(); !slices.Equal(got, []string{"", "", "already has another traveler there", "", "is not invited there"}) {
		t.Errorf("the rooms are locked with %q", got)
	}
	ada.ListWorlds(0)
	if got := locks(); !slices.Equal(got, []string{"", ""}) {
		t.Errorf("the worlds are locked with %q", got)
	}
}

func TestOnlyAccountsNearAWayOutAreRead(t *testing.T) {
	e := openEstate(t, Config{}, func(w *assets.RegionWorld) { w.Level.Doorways[0].Position.Z = -25 })
	ada := e.arrive("ada", 0, "manor")
	e.arrive("guest", -15)
	for range physics.TickRate {
		if e.steps(1); slices.ContainsFunc(e.rooms[0].writes, func(w timedWrite) bool { return !w.IsSave() }) {
			t.Fatal("the room asks the journal something")
		}
	}
	e.must(e.config.Journal.Close())
	ada.Visit(manor1)
	e.awaitRefusal("the journal does not answer", "ada")
}

func TestADismissedTravelerFreesTheirSeatAtOnceAndKeepsWhatTheyHold(t *testing.T) {
	g := play(t, Config{Region: court(t, func(w *assets.RegionWorld) { w.PlayerCap = 2 })})
	driver, _ := g.party()
	dismissed := map[journal.Subject]bool{journal.Subject(keyOf("rider")): true}
	g.rooms[0].Dismissed(dismissed)
	g.run(10)
	g.expectParty("court:1") // Until their gateway has heard too.

	g.network.connections[1].session.Close("Go.", false)
	g.run(1)
	g.rooms[0].Dismissed(dismissed)
	if g.run(2); len(g.roomsWith(keyOf("rider"))) > 0 || driver.closed != nil {
		t.Fatal("the rider is still there, or the driver is not")
	}
	row, err := g.config.Journal.Find(t.Context(), journal.Key(keyOf("rider")))
	if err != nil || !row.Dormant {
		t.Errorf("the row is %+v; error %v", row, err)
	}
	g.rejoin("rider")
	g.run(10)
	if state, lantern := g.thing(homeLantern); state.KeyOf(state.Holdings.Get(lantern).By) != keyOf("rider") {
		t.Error("the rider has lost the lantern")
	}
	g.audit()
}

func TestKeepingAnAccountFreshCostsTheTickNoAllocation(t *testing.T) {
	e := openEstate(t, Config{})
	e.arrive("ada", 0, "manor")
	e.steps(5 * physics.TickRate) // Past the first autosave, and well before the next.
	h, reads := e.rooms[0], 0
	accounts, err := e.config.Journal.Accounts(t.Context(), "ada")
	e.must(err)
	allocations := testing.AllocsPerRun(1, func() {
		for range physics.TickRate / 2 {
			if h.Tick(); len(h.writes) > 0 {
				h.writes, reads = h.writes[:0], reads+1
				h.AccountsRead(accounts, nil)
			}
		}
	})
	if allocations > 0 || reads == 0 {
		t.Errorf("%v allocations, over %d reads", allocations, reads)
	}
}
