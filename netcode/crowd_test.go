package netcode_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

var awful = lossy.Conditions{Delay: 75 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.1}

func TestMotionIsSmoothOnABadLinkAndAfterAMonthOfUptime(t *testing.T) {
	// The others start 5 captures below where a counter of 16 or of 32 bits would wrap.
	for _, tick := range []uint64{0, 30 * 24 * 3600 * physics.TickRate, 2 * (1<<16 - 5), 1<<32 - 10, 2 * (1<<32 - 5)} {
		r := newRig(t, tick)
		companion, p := r.add("companion", 3, 0, 0), r.join(awful, 0, 0, 0)
		r.afterTick = func() { r.state.SetInput(companion, sim.Input{Forward: 1}) }
		p.fps, p.frame = 144, func(*netcode.View) {}
		p.Steer(1, 0)
		r.run(3 * time.Second)
		r.run(p.due - r.now)
		last, snapshots := slices.Clone(p.view().Things), p.Stats().Snapshots
		p.frame = func(v *netcode.View) {
			for i, thing := range v.Things {
				if speed := (last[i].Pose.Position.Z - thing.Pose.Position.Z) * 144; speed < 3.5 || speed > 4.5 {
					t.Fatalf("from tick %d, a frame moved %s at %v m/s", tick, thing.Key, speed)
				}
			}
			copy(last, v.Things)
		}
		if r.run(5 * time.Second); p.Stats().Snapshots-snapshots < 100 || p.motion().Position.Z > -29 {
			t.Errorf("from tick %d: %+v, at %v", tick, p.Stats(), p.motion().Position)
		}
		p.expectNoDesync()
	}
}

func TestTheDelayAdaptsToTheLink(t *testing.T) {
	slider := level.Object{ID: "lift", Box: physics.Vec3{X: 1, Y: 1, Z: 1}, Pose: at(-15, 8, 0), Path: &level.Path{To: physics.Vec3{X: 15, Y: 8}, Seconds: 30}}
	r := newRig(t, 0, slider)
	p := r.watch(steady, 0, 0, 0)
	p.frame = func(*netcode.View) {}
	for _, c := range []struct {
		link        lossy.Conditions
		least, most float32
	}{{steady, 0.02, 0.05}, {awful, 0.06, 0.16}, {steady, 0.02, 0.05}} {
		p.down.Conditions = c.link
		r.run(8 * time.Second)
		truth := -15 + float32(r.now.Seconds())
		if delay := truth - p.view().Things[0].Pose.Position.X - float32(c.link.Delay.Seconds()); delay < c.least || delay > c.most {
			t.Errorf("on %+v things are drawn %v s after they could have arrived", c.link, delay)
		}
	}
}

func TestExtrapolationIsBounded(t *testing.T) {
	r := newRig(t, 0)
	p, other := r.watch(steady, 0, 0, 0), r.add("other", 3, 0, 0)
	r.afterTick = func() { r.state.SetInput(other, sim.Input{Forward: 1}) }
	r.run(time.Second)
	p.down.Loss = 1
	lastHeard := r.state.Motions.Get(other).Position.Z
	r.run(2 * time.Second)
	if beyond := lastHeard - p.view().Thing(r.state.SerialOf(other)).Pose.Position.Z; beyond < 0.8 || beyond > 1.01 {
		t.Errorf("without news a walker went %v m on", beyond)
	}
}

func TestAWalkerWhoLeansOnAWallIsNotDrawnInIt(t *testing.T) {
	r := newRig(t, 0, level.Object{ID: "wall", Box: physics.Vec3{X: 9, Y: 4, Z: 1}, Pose: at(0, 2, -3)})
	p, other := r.watch(steady, 0, 0, 0), r.add("other", 3, 0, 0)
	r.afterTick = func() { r.state.SetInput(other, sim.Input{Forward: 1}) }
	r.run(3 * time.Second)
	p.expectAgreement()
}

func TestACrowdConvergesThroughLossAndThenCostsNothing(t *testing.T) {
	r := newRig(t, 0, crates(600, 3)...)
	p := r.join(awful, -5, 0, 0)
	p.streamDown.Delay = 200 * time.Millisecond
	var guests []ecs.Entity
	for i := range 900 {
		guests = append(guests, r.add(fmt.Sprint("guest", i), -9, 1, 0))
		if i%20 > 0 {
			r.state.Remove(guests[i-1 : i])
		}
		r.run(2 * tickLength / 3)
	}
	r.run(4 * time.Second)
	p.expectAgreement()
	if p.expectNoDesync(); p.largest > protocol.MaxSnapshot || p.largest < 700 {
		t.Errorf("the largest snapshot had %d bytes", p.largest)
	}

	p.largest = 0
	if r.run(time.Second); p.largest > 12 {
		t.Errorf("at rest, a snapshot had %d bytes", p.largest)
	}
}

// stalest returns the longest, in seconds, that each thing goes without an update from now on.
func (p *player) stalest() map[uint32]float64 {
	longest := map[uint32]float64{}
	p.heard = func() {
		for serial, age := range p.Ages() {
			longest[serial] = max(longest[serial], (age + 2*tickLength).Seconds())
		}
	}
	return longest
}

func TestEveryMovingThingIsUpdatedThoughTheyDoNotFitOneSnapshot(t *testing.T) {
	r := newRig(t, 0, crates(200, 20)...)
	p := r.join(steady, 0, 0, 0)
	r.run(time.Second)
	stalest := p.stalest()
	r.run(2 * time.Second)
	for i := range 200 {
		if _, serial := r.thing(fmt.Sprint("crate", i)); stalest[serial] == 0 || stalest[serial] > 0.25 {
			t.Errorf("crate %d went %v s without an update", i, stalest[serial])
		}
	}
	if p.expectNoDesync(); p.largest > protocol.MaxSnapshot {
		t.Errorf("a snapshot had %d bytes", p.largest)
	}
}

// addWalkers sets 255 travelers walking in circles, from a grid 60 m wide.
func (r *rig) addWalkers() (walkers []ecs.Entity) {
	for i := range 255 {
		walkers = append(walkers, r.add(fmt.Sprint("walker", i), float32(4*(i%16)), 0, float32(4*(i/16))))
	}
	r.afterTick = func() {
		for i, e := range walkers {
			yaw := float32(i%6) + float32(r.now.Seconds())*(0.5+0.25*float32(math.Sin(float64(i))))
			r.state.SetInput(e, sim.Input{Forward: 1, Gaze: sim.Gaze{Yaw: yaw}, Looking: true})
		}
	}
	return walkers
}

func TestInACrowdTheNearAreFreshAndTheFarNotStaleWithinTheBudget(t *testing.T) {
	r := newRig(t, 0)
	p := r.join(phone, 30, 0, 30)
	p.down.Conditions = lossy.Conditions{Delay: phone.Delay}
	walkers := r.addWalkers()
	r.run(3 * time.Second)
	stalest, bytes := p.stalest(), p.Stats().BytesReceived
	noteAges := p.heard
	p.heard = func() {
		noteAges()
		for serial, age := range p.Ages() {
			if e := r.state.BySerial(serial); age > 0 && e != p.self && r.state.Motions.Get(e).Position.Sub(p.motion().Position).Length() < 9 {
				t.Fatalf("%s is near, and was left out", r.state.KeyOf(e))
			}
		}
	}
	r.run(5 * time.Second)
	for _, e := range walkers {
		if age := stalest[r.state.SerialOf(e)]; age > 0.25 {
			t.Fatalf("%s went %v s without an update", r.state.KeyOf(e), age)
		}
	}
	if p.expectNoDesync(); (p.Stats().BytesReceived-bytes)/5 > 20000 {
		t.Errorf("%d bytes a second", (p.Stats().BytesReceived-bytes)/5)
	}
}

func TestAThrongOnOneSpotTakesTurns(t *testing.T) {
	r := newRig(t, 0)
	p := r.watch(steady, 0, 0, 0)
	var throng []ecs.Entity
	for i := range 600 {
		throng = append(throng, r.add(fmt.Sprint("dancer", i), 0, 0, 0))
	}
	random := rand.New(rand.NewPCG(1, 1))
	r.afterTick = func() {
		for _, e := range throng {
			r.state.SetInput(e, sim.Input{Gaze: sim.Gaze{Yaw: random.Float32() * 6}, Looking: true})
		}
	}
	r.run(2 * time.Second)
	stalest := p.stalest()
	r.run(2 * time.Second)
	for _, e := range throng {
		if age := stalest[r.state.SerialOf(e)]; age > 0.5 {
			t.Fatalf("%s went %v s without an update", r.state.KeyOf(e), age)
		}
	}
}

func TestAPushAfterALongRestReachesEveryClient(t *testing.T) {
	box := crates(1, 0)
	box[0].Friction = 0.6
	r := newRig(t, 0, box...)
	pusher, near, far := r.add("pusher", 2, 0, 2), r.watch(awful, 0, 0, 0), r.watch(awful, 300, 0, 0)
	near.fps, far.fps = 30, 30
	r.run(40000 * tickLength)
	r.afterTick = func() { r.state.SetInput(pusher, sim.Input{Forward: 1}) }
	r.run(time.Second)
	r.afterTick = nil
	r.run(3 * time.Second)
	if crate, _ := r.thing("crate0"); r.state.Motions.Get(crate).Position.Z > -1 {
		t.Error("nothing moved")
	}
	for _, p := range r.players {
		p.expectAgreement()
		p.expectNoDesync()
	}
}

func TestPrivateStateGoesOnlyToItsOwner(t *testing.T) {
	r := newRig(t, 0, cart("cart", 2, 0, 4))
	owner, other := r.join(steady, 0, 0, 0), r.join(steady, -3, 0, 0)
	r.run(2 * time.Second)
	if owner.view().Prompt.Action != sim.ActionDrive || other.view().Prompt.Action != sim.ActionNone || other.HasPromptOf(r.state.SerialOf(owner.self)) {
		t.Errorf("the owner has %+v, and the other %+v", owner.view().Prompt, other.view().Prompt)
	}
}

func TestTheLargestObjectsAreDescribed(t *testing.T) {
	part := level.Part{Form: level.Hull, Pose: at(0, 0, 0)}
	for i := range 64 {
		part.Points = append(part.Points, physics.Vec3{X: float32(i % 4), Y: float32(i / 4 % 4), Z: float32(i / 16)}.Scale(0.05))
	}
	objects := crates(200, 0)
	for _, i := range []int{60, 61, 62, 199} {
		objects[i].Parts, objects[i].Pose.Position.Y = slices.Repeat([]level.Part{part}, 32), 0
	}
	r := newRig(t, 0, objects...)
	p := r.watch(steady, 0, 0, 0)
	r.run(3 * time.Second)
	p.expectAgreement()
}

func TestNobodyStarvesWhilePredictedThingsFillMostOfEachSnapshot(t *testing.T) {
	var lifts []level.Object
	for i := range 20 {
		path := &level.Path{To: physics.Vec3{X: 1, Y: 2.5, Z: 1}, Seconds: 1.3}
		lifts = append(lifts, level.Object{ID: fmt.Sprint(i), Box: physics.Vec3{X: 0.3, Y: 0.3, Z: 0.3}, Pose: at(29, 2.3, 30), Path: path})
		path.To = path.To.Add(physics.Vec3{X: 30, Z: 30})
	}
	r := newRig(t, 0, lifts...)
	p := r.watch(lossy.Conditions{Delay: phone.Delay}, 30, 0, 30)
	walkers := r.addWalkers()
	r.run(3 * time.Second)
	stalest := p.stalest()
	r.run(3 * time.Second)
	for _, e := range walkers {
		if age := stalest[r.state.SerialOf(e)]; age > 0.7 || p.largest < 1000 {
			t.Fatalf("%s went %v s without an update, in snapshots of up to %d bytes", r.state.KeyOf(e), age, p.largest)
		}
	}
}

func TestRestCostsNothingOnALongTripToo(t *testing.T) {
	r := newRig(t, 0, crates(100, 1)...)
	p := r.watch(lossy.Conditions{Delay: 650 * time.Millisecond}, -9, 0, 0)
	r.run(8 * time.Second)
	p.largest = 0
	if r.run(time.Second); p.largest > 12 {
		t.Errorf("at rest, a snapshot had %d bytes", p.largest)
	}
}

func TestThoseServedATickLatePredictAndConvergeAsWell(t *testing.T) {
	r := newRig(t, 0, crates(30, 3)...)
	for i := range 52 {
		r.watch(steady, float32(-5-i), 0, 0).fps = 30
	}
	p := r.join(phone, 0, 0, 40)
	r.run(2 * time.Second)
	p.fidget(sim.Jump)
	corrections, tick := p.corrections(), 0
	r.afterTick = func() { // Some are gone by the tick after their capture.
		if tick++; tick%7 == 0 && tick/7 < 20 {
			crate, _ := r.thing(fmt.Sprint("crate", tick/7))
			r.state.Remove([]ecs.Entity{crate})
		}
	}
	r.run(4 * time.Second)
	p.steer = nil
	p.Steer(0, 0)
	if r.run(3 * time.Second); corrections(90) > 0 || !p.IsServedLate() || r.players[0].IsServedLate() {
		t.Errorf("p90 %v m, with %+v", corrections(90), p.Stats())
	}
	for _, p := range r.players {
		p.expectAgreement()
		p.expectNoDesync()
	}
}
