package node

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/rules"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode"
)

func TestNodesServeARegionTogether(t *testing.T) {
	inRegions(t, 2, map[string]func(*region){
		"crossing": aPlayerLooksAndCrossesIntoAnotherNodesRoom,
		"game":     aGameAndAScriptOutlastACrossingAndADrain,
		"party":    aPartyHoldsItsMemberOnAnotherNode,
		"ground":   aCompactedGroundIsFetchedThroughAnyNode,
		"spread":   roomsThatStartTogetherAreSpread,
		"herd":     aNodeThatAllChooseAtOncePassesRoomsOn,
		"busy":     emptyRoomsGiveWayUntilTheRegionIsBusy,
		"race":     racingAsksKeepToTheLimit,
		"secret":   aNodeWithAnotherSecretIsRefused,
		"rules":    aNodeWithOtherRulesIsRefusedByName,
	})
}

// splitInTwo has the court run on node a, and lead to a yard like it on node b.
func (r *region) splitInTwo() (a, b *server) {
	yard := *r.court()
	yard.Doorways = slices.Clone(yard.Doorways)
	r.court().Doorways[0].To.World, r.court().Doorways[0].To.Instance, yard.Doorways[0].To.Instance = "yard", 1, 1
	r.plan.Worlds[0].Nodes = []string{"a"}
	r.plan.Worlds = append(r.plan.Worlds, assets.RegionWorld{ID: "yard", Level: &yard, Instances: 1, PlayerCap: 16, Nodes: []string{"b"}})
	return r.start("a"), r.start("b")
}

func (r *region) awaitArrival(p *roamer, id journal.RoomID) {
	r.Helper()
	r.await("the player to enter "+string(id), func() bool { return p.entered[len(p.entered)-1].Room == string(id) })
}

func aPlayerLooksAndCrossesIntoAnotherNodesRoom(r *region) {
	r.court().Spawn.Position.X, r.court().Spawn.Position.Z, r.court().Doorways[0].Window = 0, -14, true
	a, b := r.splitInTwo()
	court, yard := r.room("court:1"), r.room("yard:1")
	resident, walker := r.join(a, "", yard), r.join(b, "", court)
	if !a.runs(court) || !b.runs(yard) {
		r.Fatal("the rooms are not on the nodes that their worlds name")
	}
	key := r.self(walker).Key
	r.await("the window to show the resident", func() bool {
		return slices.ContainsFunc(walker.View(r.now()).Openings, func(o netcode.Opening) bool {
			return o.Live && o.Beyond != nil && slices.ContainsFunc(o.Beyond.Things, func(t netcode.Thing) bool { return t.Key == r.self(resident).Key })
		})
	})
	walker.Steer(1, 0)
	r.awaitArrival(walker, yard)
	r.await("the crossing to be committed", func() bool {
		row, err := a.Journal.Find(r.Context(), journal.Key(key))
		return err == nil && row.Owner.Room == yard
	})
	r.await("the directory to count both", func() bool { return a.Room(yard).Seats == 2 })
	if status := a.Room(yard); status.State != Running || status.Node != "b" || status.Epoch != 1 || a.Room(r.room("court:2")).State != Unopened {
		r.Errorf("a has the yard as %+v", status)
	}
	r.stop(b)
	r.await("b to be gone", func() bool { return len(a.Nodes()) == 1 })
	if err := r.answer(a, yard); !errors.Is(err, ErrNoNode) || a.Room(yard).State != Parked {
		r.Errorf("without its node, the yard is %+v and answers %v", a.Room(yard), err)
	}
}

func aPartyHoldsItsMemberOnAnotherNode(r *region) {
	a, b := r.splitInTwo()
	court, yard := r.room("court:1"), r.room("yard:1")
	leader, member := r.join(a, "", court), r.join(b, "", court)
	leader.Invite(r.self(member).Key)
	r.await("the invitation", func() bool { return member.party.Inviter.Key != "" })
	member.Accept(r.self(leader).Key)
	r.await("the party", func() bool { return len(member.party.Members) == 2 })
	member.Visit(string(yard))
	r.awaitArrival(member, yard)
	leader.OpenMap()
	r.await("the member to be held", func() bool { return member.hold != "" })
	leader.CloseMap()
	r.await("the member to be let go", func() bool { return member.hold == "" })
}

func aCompactedGroundIsFetchedThroughAnyNode(r *region) {
	file := filepath.Join(r.TempDir(), "pit.json")
	check(r.T, os.WriteFile(file, []byte(`{"format": 1, "id": "court", "terrain": {"size": [64, 64], "cell": 1},
		"skills": [{"id": "dig", "cooldown": 0, "brush": {"type": "crater", "radius": 3, "depth": 0.5}}]}`), 0o600))
	pit, err := assets.LoadWorld(file)
	check(r.T, err)
	r.plan.Worlds[0].Level, r.plan.Worlds[0].Nodes = pit, []string{"a"}
	a, b := r.start("a"), r.start("b")
	craters := func(p *roamer, want int) func() bool {
		return func() bool { g := p.View(r.now()).Ground; return g != nil && int(g.Version()) == want }
	}
	const enoughToCompact, atOnce = 72, 4
	digger := r.join(a, "", "")
	for dug := range enoughToCompact {
		if digger.Use("dig", float32(dug%9*2+5), float32(dug/9*2-20)); dug%atOnce == atOnce-1 {
			r.await("more craters", craters(digger, dug+1))
		}
	}
	late := r.join(b, "", r.room("court:1"))
	r.await("the late joiner's ground", craters(late, enoughToCompact))
	if !strings.HasPrefix(late.fetched, groundPrefix) || b.Release(r.Context(), "ground-0") != nil {
		r.Errorf("they last fetched %q", late.fetched)
	}
}

// flatten makes the court many rooms that cost little to run.
func (r *region) flatten(instances int) {
	r.plan.Worlds[0].Level = &level.Level{ID: "court", Terrain: &level.Terrain{SamplesX: 2, SamplesZ: 2, Cell: 50}}
	r.plan.Worlds[0].Instances = instances
}

// openAtOnce starts the court's rooms through a node, as if so many others had passed them on.
func (r *region) openAtOnce(s *server, hops int) {
	var asks sync.WaitGroup
	for _, site := range s.Atlas.Sites {
		asks.Go(func() {
			_, err := s.relayAsk(r.Context(), site.ID, nil, hops)
			if isAny(err, errElsewhere, ErrNoJournal) {
				err = r.answer(s, site.ID)
			}
			if err != nil {
				r.Error(err)
			}
		})
	}
	asks.Wait()
}

func roomsThatStartTogetherAreSpread(r *region) {
	const each = 4
	r.flatten(3 * each)
	a, _, _ := r.start("a"), r.start("b"), r.start("c")
	r.openAtOnce(a, 0)
	for _, s := range r.servers {
		if rooms := len(*s.audience.Load()); rooms < each-1 || rooms > each+1 {
			r.Errorf("%s runs %d of %d rooms", s.Name, rooms, 3*each)
		}
	}
	late := r.start("late")
	r.await("the newcomer to be listed first", func() bool {
		return a.Nodes()[0] == Status{Name: "late", Number: 4, Version: late.member.Version, Page: late.Page}
	})
}

func aNodeThatAllChooseAtOncePassesRoomsOn(r *region) {
	const rooms = 16
	r.flatten(rooms)
	a, b := r.start("a"), r.start("b")
	if r.openAtOnce(a, 1); len(*b.audience.Load()) < rooms/2-placementSlack {
		r.Errorf("b was given %d of %d rooms", len(*b.audience.Load()), rooms)
	}
}

func emptyRoomsGiveWayUntilTheRegionIsBusy(r *region) {
	r.court().Doorways[0].Window = true
	r.plan.Worlds[0].Instances, r.config.MaxActiveRooms = 4, 2
	a, b := r.start("a"), r.start("b")
	first, seen, third := r.room("court:1"), r.room("court:2"), r.room("court:3")
	looker := r.join(a, "", first)
	r.await("the window to start its room", func() bool { return a.hintOf(a.running[seen]).has(watched) })
	newcomer := r.join(a, "", third)
	for _, s := range []*server{a, b} {
		if err := r.answer(s, r.room("court:4")); !errors.Is(err, ErrBusy) {
			r.Errorf("with players in two rooms, %s answers %v", s.Name, err)
		}
		if s.runs(seen) {
			r.Error("the room that was only watched still runs")
		}
	}
	if looker.closed != nil || newcomer.closed != nil || a.Room(first).State != Running || a.Room(third).State != Running {
		r.Error("a room with a player in it was parked")
	}
}

func racingAsksKeepToTheLimit(r *region) {
	const rooms, slots = 4, 2
	r.flatten(rooms)
	r.config.MaxActiveRooms = slots
	servers := []*server{r.start("a"), r.start("b")}
	var asks sync.WaitGroup
	for i := range 2 * rooms {
		asks.Go(func() {
			if err := r.answer(servers[i/rooms], r.room(fmt.Sprint("court:", i%rooms+1))); err != nil && !errors.Is(err, ErrBusy) {
				r.Error(err)
			}
		})
	}
	asks.Wait()
	found, err := servers[0].Journal.Survey(r.Context(), r.plan.ID, 0)
	check(r.T, err)
	if running := slices.DeleteFunc(found.Rooms, func(h journal.Holding) bool { return h.Node == "" }); len(running) == 0 || len(running) > slots {
		r.Errorf("these run: %v", running)
	}
}

func aNodeWithAnotherSecretIsRefused(r *region) {
	a, b := r.start("a"), r.start("b")
	if !bytes.Equal(a.SigningKey("x"), b.SigningKey("x")) || bytes.Equal(a.SigningKey("x"), a.SigningKey("y")) {
		r.Error("keys differ between nodes, or not between purposes")
	}
	for secret, want := range map[string]string{"shortsecret": "32", strings.Repeat("long", 8): `node "[ab]" has another secret: set WAYFARE_SECRET`} {
		r.config.Secret = secret
		if _, err := r.tryToStart("c"); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) || strings.Contains(err.Error(), secret) {
			r.Errorf("got %v, want %q", err, want)
		}
	}
}

func aNodeWithOtherRulesIsRefusedByName(r *region) {
	a := r.start("a")
	r.game.Rules = new(rules.Rules)
	r.game.Rules.Button("boost", "KeyB")
	want := `node "a" runs wayfare .* \(mesh \d+, client \d+, rules 0+\), and this is wayfare .* rules \w+\): these builds cannot work together: stop every`
	if _, err := r.tryToStart("b"); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
		r.Errorf("got %v", err)
	}
	r.stop(a)
	r.start("b")
}
