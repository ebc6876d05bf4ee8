package headless

import (
	"crypto/sha256"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/room"
)

// estate is a court whose arch leads to the "next" of the three rooms of a manor, which is closed to guests.
type estate struct {
	*outing
	keys map[string]journal.Key
}

func openEstate(t *testing.T, config Config, changes ...func(*assets.RegionWorld)) *estate {
	t.Helper()
	config.Region = court(t, changes...)
	manor := config.Region.Worlds[0] // The same release, so that no client has to fetch one.
	manor.ID, manor.Instances, manor.NoGuests = "manor", 3, true
	config.Region.Worlds[0].Level.Doorways[0].To.World = "manor"
	config.Region.Worlds = append(config.Region.Worlds, manor)
	return &estate{goOut(t, config), map[string]journal.Key{}}
}

func (e *estate) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

// arrive adds a player to the court: a guest, or with invitations an account's traveler.
func (e *estate) arrive(name string, z float32, invitations ...journal.Scope) *menu {
	e.t.Helper()
	const x = 1.5 // Beside the cart.
	if len(invitations) == 0 {
		e.keys[name], e.menus[name] = journal.Key(keyOf(name)), &menu{player: e.join(name, x, z)}
		return e.menus[name]
	}
	account := journal.AccountName(name)
	e.must(e.config.Journal.CreateAccount(e.t.Context(), account, sha256.Sum256([]byte(name)), append(invitations, "court")...))
	e.keys[name], e.menus[name] = account.NewTraveler(), &menu{player: e.newPlayer(name)}
	newcomer := room.Newcomer{Key: e.keys[name], Name: name, At: &level.Spawn{Position: physics.Vec3{X: x, Z: z}}}
	e.must(e.Region.await(e.t.Context(), func(done func(error)) {
		e.rooms[0].Enrol(newcomer, e.network.connect(e.menus[name].Client, e.Now()), done)
	}))
	e.steps(4)
	return e.menus[name]
}

// leaveDormant gives an account another traveler, asleep in a room.
func (e *estate) leaveDormant(name journal.AccountName, in journal.RoomID) {
	e.t.Helper()
	key := name.NewTraveler()
	move := journal.Move{Thing: journal.Thing{Key: key, Kind: journal.Traveler}, To: journal.Owner{Room: in}, Dormant: true}
	receipt, err := e.config.Journal.Commit(e.t.Context(), journal.Operation{
		ID: journal.OperationID(key), Fences: []journal.Fence{e.room(in).fence}, Moves: []journal.Move{move},
	})
	if e.must(err); !receipt.Committed {
		e.t.Fatal(receipt.Reason)
	}
	e.steps(physics.TickRate) // Until the court has noticed.
}

func (e *estate) seat(players ...*menu) {
	e.t.Helper()
	for _, m := range players {
		m.Press(sim.Interact)
		e.await("a seat", func() bool { return m.View(e.Now()).Self.Vehicle != 0 })
	}
}

// in reports whether the players are residents of a room.
func (e *estate) in(place string, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		if !slices.Equal(e.roomsWith(string(e.keys[name])), []string{place}) {
			return true
		}
		state, traveler := e.thing(string(e.keys[name]))
		return state.OnHold(traveler)
	})
}

// awaitRefusal checks that the players are told the reason, and never get as far as the manor.
func (e *estate) awaitRefusal(reason string, names ...string) {
	e.t.Helper()
	e.await("the refusal: "+reason, func() bool {
		if !e.in("court:1", names...) {
			e.t.Fatalf("%v did not stay in the court", names)
		}
		return !slices.ContainsFunc(names, func(name string) bool { return !e.menus[name].wasTold(reason) })
	})
}
