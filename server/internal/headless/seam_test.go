package headless

import (
	"fmt"
	"slices"
	"testing"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// pace follows things from frame to frame in every player's view, and notes how far
// each step is from what their speed should give.
type pace struct {
	*road
	speeds map[string]float32 // By key.
	last   map[[2]string]physics.Vec3
	worst  float32 // As a share of the step.
	where  string
}

func (r *road) watch(speeds map[string]float32) *pace {
	p := &pace{road: r, speeds: speeds, last: map[[2]string]physics.Vec3{}}
	r.frame = p.note
	return p
}

func (p *pace) note(name string, view *netcode.View) {
	for key, speed := range p.speeds {
		last, seen := p.last[[2]string{name, key}]
		thing := p.sight(view, key)
		if thing == nil {
			if seen {
				p.t.Fatalf("on tick %d, %s has lost sight of %s", p.tick, name, key)
			}
			continue
		}
		p.last[[2]string{name, key}] = thing.Pose.Position
		share := thing.Pose.Position.Sub(last).Length()/(speed*physics.TickSeconds) - 1
		if seen && max(share, -share) > p.worst {
			p.worst, p.where = max(share, -share), fmt.Sprintf("on tick %d, %s sees %s in %s make %.2f of a step", p.tick, name, key, thing.room, 1+share)
		}
	}
}

func (r *road) expectSeamless(name string) {
	r.t.Helper()
	p := r.players[name]
	if stats := p.Stats(); stats.Arrivals != len(p.entered)-1 || stats.Arrivals == 0 || stats.Arrival > 0.02 || stats.Desyncs > 0 || p.closed != nil || len(p.notices) > 0 {
		r.t.Errorf("%s entered %d rooms, with %+v, was told %q, and closed: %v", name, len(p.entered), stats, p.notices, p.closed)
	}
}

func TestNobodyAboardOrWatchingCanTellWhenALoadedCartCrosses(t *testing.T) {
	r := openRoad(t, Config{Link: distant, CommitDelay: 0.4})
	ahead := r.enter("ahead", 0, 0, -58)
	ahead.Steer(1, 0)
	r.await("a bystander to be on the plateau", func() bool { return len(ahead.entered) == 2 })
	// Both bystanders are too far to predict the cart, which would have it hurry and lag as it passes.
	ahead.Steer(0, -1)
	r.run(7 * physics.TickRate)
	ahead.Steer(0, 0)
	r.enter("beside", 28, 0, -50)
	r.enter("standing", 0, 0.8, 1)
	driver := r.board(2)
	driver.Steer(1, 0)
	r.await("full speed", func() bool { return r.motion(roadCart).Position.Z < -45 })

	aboard := []string{roadCart, "trailer@" + causeway, "crate@" + causeway, keyOf("rider0"), keyOf("rider2"), keyOf("standing")}
	speeds := map[string]float32{}
	for _, key := range aboard {
		speeds[key] = 15
	}
	pace := r.watch(speeds)
	r.await("the crossing", func() bool { return len(driver.entered) == 2 })
	if r.run(20); pace.worst > 0.15 {
		t.Error(pace.where)
	}
	for _, name := range []string{"rider0", "rider1", "rider2", "standing"} {
		r.expectSeamless(name)
	}
	for _, key := range aboard {
		if rooms := r.roomsWith(key); !slices.Equal(rooms, []string{"plateau:1"}) {
			t.Errorf("%s is in %v", key, rooms)
		}
	}
	if len(pace.last) != len(r.players)*len(aboard) {
		t.Errorf("only %d pairs of viewer and thing were followed", len(pace.last))
	}
}

func TestBystandersKeepMovingInTheViewOfOneWhoCrosses(t *testing.T) {
	r := openRoad(t, Config{Link: distant, CommitDelay: 0.4})
	ahead, beside, walker := r.enter("ahead", 1, 0, -58), r.enter("beside", 5, 0, -45), r.enter("walker", 0, 0, -50)
	ahead.Steer(1, 0)
	beside.Steer(1, 0)
	walker.Steer(1, 0)
	r.run(90)
	pace := r.watch(map[string]float32{keyOf("ahead"): 4, keyOf("beside"): 4, keyOf("walker"): 4, "lift#" + plateau: 1})
	r.await("the crossing", func() bool { return len(walker.entered) == 2 })
	if r.run(60); pace.worst > 0.25 {
		t.Error(pace.where)
	}
	r.expectSeamless("walker")
}

func TestAViewPassesOnceAndItsShiftCarriesTheGazeOn(t *testing.T) {
	for seed := range uint64(6) {
		link := phone
		link.Seed = seed
		r := openRoad(t, Config{Link: link, CommitDelay: 0.4})
		driver := r.board(1)
		driver.Steer(1, 0)
		r.await("the approach", func() bool { return r.motion(roadCart).Position.Z < -45 })

		eyes, passes, early := map[string]physics.Pose{}, 0, 0
		r.frame = func(name string, view *netcode.View) {
			eye := physics.Pose{Position: view.Self.Pose.Position, Rotation: physics.QuatFromYaw(view.Gaze.Yaw)}
			if last, ok := eyes[name]; ok {
				step := view.Shift.Mul(last).Inverse().Mul(eye)
				if turn := step.Rotation.Yaw(); step.Position.Sub(physics.Vec3{Z: -0.25}).Length() > 0.05 || max(turn, -turn) > 0.002 {
					t.Errorf("seed %d: on tick %d, the eye of %s moves by %v", seed, r.tick, name, step)
				}
			}
			if eyes[name] = eye; view.Passed {
				passes++
			}
			if view.Room == plateau && len(r.players[name].entered) == 1 {
				early++
			}
		}
		r.await("the crossing", func() bool { return len(driver.entered) == 2 })
		if r.run(60); passes != 2 || early < 2*8 {
			t.Errorf("seed %d: two views passed %d times, %d frames before the server's word", seed, passes, early)
		}
		r.expectSeamless("rider0")
		r.expectSeamless("rider1")
	}
}

func TestAKeyReleasedDuringACrossingStaysReleased(t *testing.T) {
	for _, ticksAfter := range []int{0, 3, 8, 12} {
		r := openRoad(t, Config{Link: distant, CommitDelay: 0.4})
		walker := r.enter("walker", 0, 0, -56)
		walker.Steer(1, 0)
		r.await("the plane", func() bool { return walker.View(r.Now()).Room == plateau })
		r.run(ticksAfter)
		walker.Steer(0, 0)
		r.run(2)
		stopped := walker.View(r.Now()).Self.Pose.Position
		r.run(2 * physics.TickRate)
		if at := r.motion(keyOf("walker")).Position; at.Sub(stopped).Length() > 0.5 || walker.Stats().Corrections > 0 {
			t.Errorf("released %d ticks after the plane at %v, the walker ends at %v, with %+v", ticksAfter, stopped, at, walker.Stats())
		}
	}
}

func TestADriversChangeOfMindCostsAPassengerLittleMoreAtADoorwayThanOnTheRoad(t *testing.T) {
	worst := func(releaseAt float32) (most float32) {
		r := openRoad(t, Config{Link: distant, CommitDelay: 0.4})
		driver := r.board(1)
		driver.Steer(1, 0)
		r.await("the place", func() bool { return r.sight(driver.View(r.Now()), roadCart).Pose.Position.Z < releaseAt })
		driver.Steer(0, 0)
		for range 30 {
			r.run(1)
			most = max(most, r.players["rider1"].Stats().Correction)
		}
		return most
	}
	for _, releaseAt := range []float32{-59, -59.5, -60, -60.5} {
		if road, doorway := worst(releaseAt+10), worst(releaseAt); road == 0 || doorway > road+0.02 {
			t.Errorf("at z = %v the correction is %v m, and on the road %v m", releaseAt, doorway, road)
		}
	}
}

func TestACartAndAWalkerWhoMeetAtADoorwayBothKeepTheirWay(t *testing.T) {
	r := openRoad(t, Config{Link: distant, CommitDelay: 0.4})
	walker := r.enter("walker", 0.5, 0, -59)
	walker.Steer(0.2, 0)
	r.await("the walker to cross", func() bool { return len(walker.entered) == 2 })
	walker.Steer(0, 0)
	stood := r.motion(keyOf("walker")).Position
	r.board(0).Steer(0.3, 0)
	r.await("the cart to cross", func() bool { return len(r.players["rider0"].entered) == 2 })
	r.run(physics.TickRate)
	if r.expectSeamless("rider0"); r.motion(keyOf("walker")).Position.Sub(stood).Length() > 6 {
		t.Errorf("the walker has been thrown from %v to %v", stood, r.motion(keyOf("walker")).Position)
	}
}

func TestTwoCrossingsWithinACommitLeaveNobodyBehindAndNeverSlow(t *testing.T) {
	for _, gap := range []float32{4, 12} {
		r := openRoad(t, Config{Link: distant, CommitDelay: 0.4}, func(_, far *assets.RegionWorld) {
			gate := far.Level.Doorways[0]
			onward := gate
			onward.ID, onward.Position, onward.Yaw = "onward", gate.Frame().Apply(physics.Vec3{Z: gap}), gate.Yaw-3.14159265
			onward.To = level.Route{World: "causeway", Instance: 2, Doorway: "arch"}
			far.Level.Doorways = append(far.Level.Doorways, onward)
		})
		driver := r.board(3)
		driver.Steer(1, 0)
		r.await("full speed", func() bool { return r.motion(roadCart).Position.Z < -45 })
		eyes := map[string]physics.Vec3{}
		r.frame = func(name string, view *netcode.View) {
			eye := view.Self.Pose.Position
			if last, ok := eyes[name]; ok {
				if step := eye.Sub(view.Shift.Apply(last)); step.Length() < 0.23 || step.Length() > 0.27 || max(step.Y, -step.Y) > 0.005 {
					t.Errorf("with %v m between doorways, %s moves by %v on tick %d", gap, name, step, r.tick)
				}
			}
			eyes[name] = eye
		}
		r.await("both crossings", func() bool { return len(driver.entered) == 3 })
		r.run(40)
		for name := range r.players {
			if state, e := r.Find(name); !state.Seats.Has(e) || state.OnHold(e) || !slices.Equal(r.roomsWith(keyOf(name)), []string{"causeway:2"}) {
				t.Errorf("%s is in %v", name, r.roomsWith(keyOf(name)))
			}
			r.expectSeamless(name)
		}
	}
}

func TestAnApertureToItsOwnRoomIsSeamlessToo(t *testing.T) {
	r := openRoad(t, Config{Link: distant, CommitDelay: 0.4}, func(near, _ *assets.RegionWorld) {
		back := level.Doorway{ID: "back", Position: physics.Vec3{X: 10, Z: 100}, Yaw: 3, Width: 5, Height: 4, To: level.Route{World: "causeway", Instance: 1, Doorway: "arch"}}
		near.Level.Doorways[0].To.World, near.Level.Doorways[0].To.Doorway = "causeway", "back"
		near.Level.Doorways = append(near.Level.Doorways, back)
	})
	walker := r.enter("walker", 0, 0, -56)
	walker.Steer(1, 0)
	r.run(45)
	walker.Press(sim.Jump)
	eye := walker.View(r.Now()).Self.Pose.Position
	r.frame = func(_ string, view *netcode.View) {
		step := view.Self.Pose.Position.Sub(view.Shift.Apply(eye))
		if eye, step.Y = view.Self.Pose.Position, 0; step.Length() < 0.06 || step.Length() > 0.075 {
			t.Errorf("on tick %d the walker moves by %v", r.tick, step)
		}
	}
	r.run(90)
	if r.expectSeamless("walker"); eye.Z < 90 {
		t.Errorf("the walker is at %v", eye)
	}
}
