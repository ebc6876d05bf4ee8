package node

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/room"
)

// These spend their time waiting for leases, so they all run at once.
func TestARegionOutlivesItsFaults(t *testing.T) {
	inRegions(t, 4, map[string]func(*region){
		"dead":        aSilentNodesRoomsReopenAndItsZombiesStop,
		"no-database": aNodeWithoutTheDatabaseSavesThroughItsPeerAndStops,
		"no-peers":    aNodeWithoutPeersStepsAsideAndComesBack,
		"outage":      anOutageStopsNoMotionAndMovesNoRoom,
	})
}

func tickOfRoom(running *room.Room) uint64 { return running.State().Tick }

// pair starts two nodes that give up on each other as soon as real ones do.
func (r *region) pair() {
	r.patience = 0
	r.start("a")
	r.start("b")
}

func (r *region) pickUpTheLantern(s *server, p *roamer, in journal.RoomID) (hasIt func(*room.Room) bool) {
	key := r.self(p).Key
	hasIt = func(running *room.Room) bool {
		state := running.State()
		return len(state.AppendBelongings(nil, state.ByKey(key))) == 1
	}
	p.Press(sim.Interact)
	r.await("the pickup", func() bool { return peek(r, s, in, hasIt) })
	return hasIt
}

func aSilentNodesRoomsReopenAndItsZombiesStop(r *region) {
	r.pair()
	court := r.room("court:1")
	check(r.T, r.answer(r.servers[0], court))
	dead, heir := r.owners(court)
	before := r.join(dead, "", court)
	hasLantern := r.pickUpTheLantern(dead, before, court)

	dead.noPeers.Store(true)
	dead.noDatabase.Store(true)
	r.expectLogged(heir, "room acquired", court, 2) // Though nobody has asked for it.
	if r.join(heir, before.credential, ""); !peek(r, heir, court, hasLantern) || !dead.runs(court) {
		r.Fatal("the pickup is lost, or the old owner has heard")
	}
	// Links mend one way at a time, and a player who was admitted meanwhile would be sent nothing.
	asker := mesh.Node(dead.member.Number)
	r.await("the heir to lose its link", func() bool { return heir.mesh.Reach(asker) != nil })
	if _, err := heir.answer(r.Context(), asker, mesh.Message{Topic: topicAsk, Label: string(court)}); !errors.Is(err, errElsewhere) {
		r.Errorf("a node that cannot be reached is answered with %v", err)
	}

	dead.noPeers.Store(false)
	dead.noDatabase.Store(false)
	r.expectLogged(dead, "room given up", court, 1)
	r.await("the zombie's player to be sent on", func() bool { return before.closed != nil && before.closed.Retry })
	r.await("the node to be back", func() bool { return dead.Ready() == nil && len(heir.Nodes()) == 2 })
	if r.join(dead, before.credential, ""); dead.runs(court) || heir.Room(court).Epoch != 2 || strings.Contains(heir.logged.String(), "gives up its rooms") {
		r.Errorf("the room is %+v", heir.Room(court))
	}
}

func aNodeWithoutTheDatabaseSavesThroughItsPeerAndStops(r *region) {
	r.pair()
	court := r.room("court:1")
	check(r.T, r.answer(r.servers[0], court))
	cut, heir := r.owners(court)
	p := r.join(heir, "", court)

	cut.noDatabase.Store(true)
	lastOwnWrite := peek(r, cut, court, tickOfRoom)
	r.await("the zombie to stop", func() bool { return p.closed != nil && !cut.runs(court) })
	r.expectLogged(cut, "room given up", court, 1)
	r.await("the room to reopen", func() bool { return heir.runs(court) })
	if tick := peek(r, heir, court, tickOfRoom); tick < lastOwnWrite+physics.TickRate || !errors.Is(cut.Ready(), ErrNoJournal) {
		r.Errorf("the link was cut at tick %d, and the room is back at %d; the old owner says %v", lastOwnWrite, tick, cut.Ready())
	}
}

func aNodeWithoutPeersStepsAsideAndComesBack(r *region) {
	r.patience, r.plan.Worlds[0].Instances, r.court().Doorways = 0, 3, nil
	oldest, b, c := r.start("a"), r.start("b"), r.start("c")
	rooms := []journal.RoomID{r.room("court:1"), r.room("court:2"), r.room("court:3")}
	for _, id := range rooms {
		check(r.T, r.answer(b, id))
	}
	court := rooms[slices.IndexFunc(rooms, oldest.runs)]
	p := r.join(oldest, "", court)

	oldest.noPeers.Store(true)
	r.await("the player to be sent on", func() bool { return p.closed != nil && p.closed.Retry })
	if r.join(b, p.credential, ""); oldest.runs(court) || !errors.Is(oldest.Ready(), ErrCutOff) || b.Ready() != nil || c.Ready() != nil {
		r.Errorf("the nodes say %v, %v and %v", oldest.Ready(), b.Ready(), c.Ready())
	}
	oldest.noPeers.Store(false)
	r.await("the node to come back", func() bool { return oldest.Ready() == nil })
}

func anOutageStopsNoMotionAndMovesNoRoom(r *region) {
	r.court().Doorways = nil
	r.pair()
	court, parked := r.room("court:1"), r.room("court:2")
	check(r.T, r.answer(r.servers[0], court))
	owner, gateway := r.owners(court)
	p := r.join(gateway, "", court)
	r.await("a node that could take over", gateway.Journal.Steady)

	owner.noDatabase.Store(true)
	gateway.noDatabase.Store(true)
	r.await("every lease to run out", func() bool { return min(owner.sinceRenewal(), gateway.sinceRenewal()) > journal.LeaseLasts })
	p.Press(sim.Interact)
	r.await("the pickup to be refused", func() bool { return strings.Contains(strings.Join(p.notices, ""), "the journal does not answer") })
	p.Steer(-1, 0)
	key := r.self(p).Key
	r.await("the player to move", func() bool {
		return peek(r, owner, court, func(x *room.Room) bool { return x.State().Motions.Get(x.State().ByKey(key)).Position.Z > 1 })
	})
	p.Steer(0, 0)
	if known, cold := r.open(gateway, court), r.open(gateway, parked); known != nil || !errors.Is(cold, ErrNoJournal) {
		r.Errorf("a running room answers %v, and a parked one %v", known, cold)
	}

	gateway.noDatabase.Store(false)
	r.await("one node to see the other's lease run out", func() bool { return !gateway.roster.Load().byID[owner.id].live() })
	check(r.T, r.answer(gateway, court))
	time.AfterFunc(journal.RenewEvery, func() { owner.noDatabase.Store(false) })
	r.await("both to be back", func() bool { return owner.Ready() == nil && gateway.roster.Load().byID[owner.id].live() })
	check(r.T, r.answer(gateway, parked))
	if r.join(owner, "", court); p.closed != nil || gateway.Room(court).Epoch != 1 {
		r.Errorf("the room is %+v, and its player was told %+v", gateway.Room(court), p.closed)
	}
}
