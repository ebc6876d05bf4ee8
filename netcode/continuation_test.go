package netcode_test

import (
	"log/slog"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// move stops the room for a while, and starts it again from a checkpoint, at a tick and with other serials.
func (r *rig) move(pause time.Duration, tick uint64) {
	r.t.Helper()
	r.paused = true
	r.run(pause)
	before := r.state
	var saved []sim.Saved
	ecs.NewQuery2[sim.Identity, sim.Motion](before.World).Each(func(e ecs.Entity, id *sim.Identity, _ *sim.Motion) {
		saved = append(saved, sim.Saved{Record: before.AppendRecord(nil, e), Version: id.Version})
	})
	slices.Reverse(saved)
	blueprint, err := sim.NewBlueprint(r.world)
	if err != nil {
		r.t.Fatal(err)
	}
	r.state, r.paused = sim.NewState(blueprint, "a", tick), false
	if err := r.state.Populate(saved, nil); err != nil {
		r.t.Fatal(err)
	}
	r.broadcaster = host.NewBroadcaster(host.Place{Room: "a", Release: level.Hash(r.world.Encode())}, r.state, slog.New(slog.DiscardHandler))
	for _, p := range r.players {
		p.self = r.state.ByKey(before.KeyOf(p.self))
		p.viewer = r.broadcaster.Admit(p.session, p.self, p.viewer.Handover)
	}
}

func TestNothingJumpsWhenARoomMoves(t *testing.T) {
	const speed, pause = 9, 100 * time.Millisecond
	for name, tick := range map[string]func(uint64) uint64{
		"its ticks go on":       func(tick uint64) uint64 { return tick },
		"its ticks start again": func(uint64) uint64 { return 0 },
	} {
		r, p := racing(t, lossy.Conditions{Delay: 30 * time.Millisecond}, cart("own", 2, 0, speed))
		walker := r.add("walker", 8, 0, p.motion().Position.Z-20)
		r.state.SetInput(walker, sim.Input{Forward: 1})
		r.afterTick = func() { r.state.SetInput(r.state.ByKey("walker"), sim.Input{Forward: 1}) }
		r.run(time.Second)

		speeds, last := map[string]float32{"player0": speed, "own@a": speed, "walker": 4}, map[string]float32{}
		p.frame = func(v *netcode.View) {
			if len(v.Things) != len(speeds) || v.Level == nil {
				t.Fatalf("%s: a frame has %d things, and the level %v", name, len(v.Things), v.Level)
			}
			for _, thing := range v.Things {
				z, want := thing.Pose.Position.Z, speeds[thing.Key]
				if was, seen := last[thing.Key]; seen && math.Abs(float64((was-z)*60-want)) > float64(want)+2.5 {
					t.Errorf("%s: %s is drawn at %v m/s, not about %v", name, thing.Key, (was-z)*60, want)
				}
				last[thing.Key] = z
			}
		}
		r.move(pause, tick(r.state.Tick))
		r.run(2 * time.Second)
		p.expectNoDesync()
	}
}

func TestADoorwayStaysStagedWhileItsRoomMoves(t *testing.T) {
	r := newRig(t, 0)
	r.world.Doorways = []level.Doorway{{ID: "arch", Position: physics.Vec3{Z: -5}, Width: 4, Height: 3, To: level.Route{Doorway: "arch"}, Window: true}}
	r.move(0, 0)
	p := r.join(lossy.Conditions{}, 0, 0, 0)
	p.frame = func(*netcode.View) {}
	p.viewer.SetOutlook([]host.Opening{{Room: "b", Release: level.Hash(r.world.Encode())}}, nil)
	r.run(time.Second)

	p.frame = func(v *netcode.View) {
		if len(v.Openings) != 1 || v.Openings[0].Beyond.Level == nil {
			t.Fatalf("at %v the openings are %+v", r.now, v.Openings)
		}
	}
	r.move(0, r.state.Tick)
	r.run(time.Second)
	p.frame = func(*netcode.View) {}
	if r.run(2 * time.Second); len(p.view().Openings) != 0 {
		t.Error("an opening that the room never confirmed is still there")
	}
}

func TestACrossingExplainsItsSilence(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(lossy.Conditions{}, 0, 0, 0)
	r.run(time.Second)
	r.paused = true
	r.run(2 * time.Second)
	p.viewer.Reassure()
	p.session.Flush(p.ReceiveStream, func([]byte) {})
	r.run(500 * time.Millisecond)
	if s := p.Stats(); s.Silence < 2400*time.Millisecond || (s.Unexplained-500*time.Millisecond).Abs() > 2*tickLength {
		t.Errorf("the silence is %v, of which %v is unexplained", s.Silence, s.Unexplained)
	}
}
