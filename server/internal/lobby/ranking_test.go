package lobby

import (
	"maps"
	"sync"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/server/internal/node"
)

// untilHeard is long enough for the directory to have the last word.
const untilHeard = ownWordLasts + time.Second

func TestEnteringPrefersPeopleThenRunningRoomsThenParkedOnesThenNewOnes(t *testing.T) {
	inRegion(t, func(r *region) {
		r.start().enter("", Request{Room: "court:2"})
		r.stop()
		d := r.start()
		d.enter("", Request{Room: "court:3"})
		time.Sleep(32 * time.Second)
		d.play(d.enter("", Request{Room: "court:4"}))
		time.Sleep(untilHeard)
		for _, want := range []string{"court:4", "court:3", "court:3", "court:2", "court:2", "court:1", "court:1", "yard:1", "yard:1"} {
			r.equal("the room", d.enter("", Request{}).Room, want)
		}
		d.refuses("", Request{}, Full, "Every room is full")
	}, flat("court", 4, 2), flat("yard", 1, 2))
}

func TestARoomThatDoesNotAnswerIsPassedOverAndLaterTriedAgain(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		d.enter("", Request{})
		d.node.silent.Store("court:1", nil)
		began := time.Now()
		for range 3 {
			r.equal("the room", d.enter("", Request{}).Room, "court:2")
		}
		r.equal("the wait of all three", time.Since(began), answerPatience)
		d.refuses("", Request{}, Unavailable, "does not answer")

		d.node.silent.Clear()
		time.Sleep(shunLasts)
		r.equal("the room afterwards", d.enter("", Request{}).Room, "court:1")
	}, flat("court", 2, 3))
}

func TestPressureSteersNewcomersAwayButNobodyWhoAsksForTheRoom(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		first := d.visit(Request{})
		d.node.pressed.Store("court:1", nil)
		time.Sleep(rankingLasts)
		for range 3 {
			r.equal("a newcomer's room", d.enter("", Request{}).Room, "court:2")
		}
		r.equal("the journey's room", d.resume(first.Credential, "").Room, "court:1")
		r.equal("the invitation's room", d.enter("", Request{Room: "court:1"}).Room, "court:1")
		r.equal("the last resort", d.enter("", Request{}).Room, "court:1")
	}, flat("court", 2, 3))
}

// overloaded is a node whose every room is under pressure, as it is itself.
type overloaded struct{ Node }

func (overloaded) Nodes() []node.Status { return []node.Status{{Self: true, Pressed: true}} }

func TestWhenEveryNodeIsPressedNewcomersDoNotEachOpenARoom(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		d.vacancies.node = overloaded{d.node}
		d.enter("", Request{})
		d.node.pressed.Store("court:1", nil)
		time.Sleep(rankingLasts)
		r.equal("the room", d.enter("", Request{}).Room, "court:1")
	}, flat("court", 2, 3))
}

func TestABurstOnTwoNodesFillsEveryPlaceAndNoMore(t *testing.T) {
	inRegion(t, func(r *region) {
		r.startTwo()
		var mu sync.Mutex
		var arrivals sync.WaitGroup
		got := map[string]int{}
		for i := range 100 {
			arrivals.Go(func() {
				grant, err := r.desks[i%2].Enter(r.Context(), Caller{}, Request{})
				mu.Lock()
				defer mu.Unlock()
				switch {
				case err == nil:
					got[grant.Room]++
				case isRefusal(err, Full):
					got["full"]++
				default:
					got[err.Error()]++
				}
			})
		}
		arrivals.Wait()
		if want := map[string]int{"court:1": 16, "court:2": 16, "court:3": 16, "court:4": 16, "full": 36}; !maps.Equal(got, want) {
			r.Errorf("got %v", got)
		}
	}, flat("court", 4, 16))
}

func TestABurstAmong10000RoomsOpensOnlyThoseThatItFills(t *testing.T) {
	inRegion(t, func(r *region) {
		d := r.start()
		var arrivals sync.WaitGroup
		for range 2048 {
			arrivals.Go(func() {
				if _, err := d.Enter(r.Context(), Caller{}, Request{}); err != nil {
					r.Error(err)
				}
			})
		}
		arrivals.Wait()
		time.Sleep(time.Second)
		r.equal("the places taken in the last of them", d.status("court:8").Seats, 256)
		r.equal("the next room", d.status("court:9").State, node.Unopened)
	}, flat("court", 10000, 256))
}

func TestABusyRegionSaysSoAndStillFillsItsRunningRooms(t *testing.T) {
	inRegion(t, func(r *region) {
		r.plan.MaxActiveRooms = 1
		d := r.start()
		d.play(d.enter("", Request{World: "yard"}))
		r.equal("the room", d.enter("", Request{}).Room, "yard:1")
		d.refuses("", Request{Room: "court:7"}, Busy, "maxActiveRooms")
		r.equal("whether to retry", d.refuses("", Request{}, Busy, "maxActiveRooms").Retry, true)
		r.equal("the remedy is logged", r.logged.has("raise maxActiveRooms"), true)
	}, flat("court", 100, 2), flat("yard", 1, 2))
}

func TestARoomOnAnOlderReleaseTakesOnlyThoseWhoAskForIt(t *testing.T) {
	inRegion(t, func(r *region) {
		first := r.start().visit(Request{})
		r.stop()
		world := &r.plan.Worlds[0]
		world.Level.Terrain.Cell++
		world.Release, world.Instances, world.PlayerCap = level.Hash(world.Level.Encode()), 2, 1

		d := r.start()
		newcomer := d.enter("", Request{})
		r.equal("a newcomer's place", newcomer.Place, Place{"court:2", "The court", world.Release})
		back := d.resume(first.Credential, "")
		r.equal("the journey's place", back.Place, first.Place)
		d.play(back)
		d.refuses("", Request{}, NoSlot, "wayfare upgrade")
		r.equal("the remedy is logged", r.logged.has("wayfare upgrade"), true)
	}, flat("court", 1, 1))
}
