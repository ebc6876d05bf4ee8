package headless

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

func (r *road) expectUndisturbed(entries int) {
	r.t.Helper()
	for name, p := range r.players {
		if len(p.entered) != entries || p.Stats().Desyncs > 0 || p.closed != nil || len(p.notices) > 0 {
			r.t.Errorf("%s entered %d times, with %+v, was told %q, and closed: %v", name, len(p.entered), p.Stats(), p.notices, p.closed)
		}
	}
	r.audit()
}

func TestNobodyAboardALoadedCartIsJoltedWhenItsRoomMoves(t *testing.T) {
	t.Parallel()
	for _, pause := range []int{0, 1, pauseTicks} {
		r := openRoad(t, Config{Link: distant})
		r.enter("standing", 0, 0.8, 1)
		driver := r.board(2)
		driver.Steer(-1, 0)
		r.await("full speed", func() bool { return r.motion(roadCart).Velocity.Length() > 14.99 })
		r.run(30)

		pace := r.watch(map[string]float32{roadCart: 15, "crate@" + causeway: 15, keyOf("rider2"): 15, keyOf("standing"): 15})
		var correction float32
		r.frame = func(name string, view *netcode.View) {
			pace.note(name, view)
			correction = max(correction, r.players[name].Stats().Correction)
		}
		before := r.rooms[0].State().Hash()
		if r.move(0, pause); r.rooms[0].State().Hash() != before {
			t.Error("the room is not as it was, to the bit")
		}
		if r.run(second); correction > 0.001 || pace.worst > 0.15 {
			t.Errorf("with a pause of %d ticks, the worst correction is %v m, and %s", pause, correction, pace.where)
		}
		r.expectUndisturbed(2)
	}
}

func TestAStackStandsStillWhenItsRoomMoves(t *testing.T) {
	t.Parallel()
	const height = 8
	stack := func(near, _ *assets.RegionWorld) {
		for i := range height {
			pose := physics.Pose{Position: physics.Vec3{X: 10, Y: 0.25 + 0.5*float32(i)}, Rotation: physics.IdentityQuat()}
			near.Level.Objects = append(near.Level.Objects, level.Object{ID: fmt.Sprint("box", i), Box: physics.Vec3{X: 0.5, Y: 0.5, Z: 0.5}, Pose: pose, Mass: 10, Friction: 0.6})
		}
	}
	top := fmt.Sprint("box", height-1, "@", causeway)
	for _, asleep := range []bool{false, true} {
		r := openRoad(t, Config{Link: distant}, stack)
		looker := r.enter("looker", 10, 0, 3)
		if r.run(3 * second); !asleep {
			r.rooms[0].State().Wake()
			r.run(10)
		}
		rest, seen := r.motion(top), r.sight(looker.View(r.Now()), top).Pose.Position
		var moved, shown float32
		r.frame = func(_ string, view *netcode.View) {
			moved = max(moved, r.motion(top).Position.Sub(rest.Position).Length())
			shown = max(shown, r.sight(view, top).Pose.Position.Sub(seen).Length())
		}
		r.move(0, pauseTicks)
		if r.run(2 * second); rest.Asleep != asleep || asleep && moved+shown > 0 || max(moved, shown) > 0.01 || !r.motion(top).Asleep {
			t.Errorf("asleep: %v; the top box moves %v m, is seen to move %v m, and ends with %+v", rest.Asleep, moved, shown, r.motion(top))
		}
		r.expectUndisturbed(2)
	}
}

func TestACartCrossesWithoutAStopWheneverEitherRoomMoves(t *testing.T) {
	t.Parallel()
	for _, room := range []int{0, 2} {
		for _, z := range []float32{-50, -59, -59.8, -62} {
			r := openRoad(t, Config{Link: distant, CommitDelay: 0.1})
			driver := r.board(1)
			driver.Steer(1, 0)
			along := func() float32 {
				state, _ := r.thing(roadCart)
				return r.toCauseway(map[bool]string{true: plateau}[state == r.rooms[2].State()]).Apply(r.motion(roadCart).Position).Z
			}
			r.await("the place", func() bool { return along() < z })
			r.frame = func(string, *netcode.View) {
				if r.roomsWith(roadCart) == nil && r.rooms[2].Leaving() {
					return // It waits out the plateau's pause.
				}
				if speed := r.motion(roadCart).Velocity.Length(); speed < 14.5 {
					t.Fatalf("room %d moves at z = %v, and the cart slows to %v m/s", room, z, speed)
				}
			}
			r.move(room, 2)
			r.run(second)
			for _, key := range []string{roadCart, keyOf("rider0"), keyOf("rider1")} {
				if state, e := r.thing(key); state != r.rooms[2].State() || state.OnHold(e) {
					t.Errorf("room %d moves at z = %v, and %s ends in %v", room, z, key, r.roomsWith(key))
				}
			}
			r.expectUndisturbed(len(driver.entered))
		}
	}
}

func TestAWindowStaysOpenWhenEitherRoomMoves(t *testing.T) {
	t.Parallel()
	for _, room := range []int{0, 2} {
		r := openRoad(t, Config{Link: distant})
		looker := r.enter("looker", 0, 0, -50)
		r.run(second)
		r.frame = func(_ string, view *netcode.View) {
			if r.sight(view, "lift#"+plateau) == nil {
				t.Fatalf("room %d moves, and on tick %d the window shows nothing", room, r.tick)
			}
		}
		if r.move(room, pauseTicks); !r.rooms[2].Watched() {
			t.Error("the plateau has forgotten who looks in")
		}
		r.run(2 * second)
		r.expectAsThere(looker, 1)
	}
}

func TestACastAndAPressHappenOnceWheneverTheRoomMoves(t *testing.T) {
	t.Parallel()
	for wait := range 16 {
		r := openQuarry(t, Config{CommitDelay: 0.1})
		gunner := r.enter("gunner", 0, 0, 10)
		r.rooms[0].Settle() // So the errand has to wait.
		gunner.Press(sim.Interact)
		r.run(wait)
		r.move(0, 2)
		r.await("the powder", func() bool { return r.count("powder") == 3 })

		gunner.notices = nil
		r.rooms[0].HoldGround()
		if wait%2 == 0 {
			r.rooms[0].Stay()
		}
		gunner.Use("blast", 20, 10)
		r.run(wait)
		r.move(0, 2)
		r.run(second / 2)
		gunner.Use("blast", 20, 10)
		r.run(5)
		refused := heard[netcode.Refused](gunner)
		if r.ground(0).Version() != 1 || r.count("powder") != 1 || len(refused) != 1 || !strings.Contains(refused[0].Reason, "ready again") {
			t.Errorf("after %d ticks: %d craters leave %d powder, and the next cast hears %v", wait, r.ground(0).Version(), r.count("powder"), refused)
		}
		r.expectSameGround(gunner.View(r.Now()).Ground, 0)
		r.expectUndisturbed(3)
	}
}
