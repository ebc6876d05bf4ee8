package netcode_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
	"github.com/wayfare/wayfare/physics"
)

func TestInputDoesNotDependOnTheFrameRate(t *testing.T) {
	for _, fps := range []int{30, 60, 144, 240} {
		r := newRig(t, 0)
		r.run(time.Second, fps, nil)
		r.up.sent = 0
		r.client.Steer(1, 0)
		r.run(time.Second, fps, nil)
		r.client.Press(sim.Jump)
		jumps, grounded := 0, true
		r.run(9*time.Second, fps, func(v *netcode.View) {
			if grounded && !v.Self.Grounded {
				jumps++
			}
			grounded = v.Self.Grounded
		})
		packets := r.up.sent
		r.client.Steer(0, 0)
		r.run(time.Second, fps, nil)
		walked := -r.state.Motions.Get(r.self).Position.Z
		if math.Abs(float64(walked)-40) > 4.0/60+0.001 || jumps != 1 || packets < 299 || packets > 301 {
			t.Errorf("at %d frames a second: %v m, %d jumps, %d packets", fps, walked, jumps, packets)
		}
	}
}

func TestMotionIsSmoothOnABadLinkAndAfterAMonthOfUptime(t *testing.T) {
	for _, tick := range []uint64{0, 30 * 24 * 3600 * physics.TickRate, 1<<32 - 100} {
		slider := level.Object{ID: "lift", Box: physics.Vec3{X: 1, Y: 1, Z: 1}, Pose: at(5, 5, 0), Path: &level.Path{To: physics.Vec3{X: 405, Y: 5}, Seconds: 200}}
		r := newRig(t, tick, slider)
		r.badLink()
		r.run(3*time.Second, 144, nil)
		last := r.client.View(r.now).Things[0].Pose.Position.X
		frames := 0
		r.run(5*time.Second, 144, func(v *netcode.View) {
			x := v.Things[0].Pose.Position.X
			if step := math.Abs(float64(x - last)); frames > 0 && (step < 0.5*2/144 || step > 1.5*2/144) {
				t.Fatalf("from tick %d, frame %d moved %v m", tick, frames, step)
			}
			last, frames = x, frames+1
		})
	}
}

func TestACrowdConvergesThroughLossAndThenCostsNothing(t *testing.T) {
	r := newRig(t, 0, crates(600, 3)...)
	r.badLink()
	r.stream.delay = 200 * time.Millisecond
	var guests []ecs.Entity
	for i := range 30 {
		guests = append(guests, r.add(fmt.Sprint("guest", i)))
		if r.run(100*time.Millisecond, 60, nil); i%3 > 0 {
			r.state.Remove(guests[i-1 : i])
		}
	}
	r.run(4*time.Second, 60, nil)
	r.expectAgreement()
	if r.down.largest > protocol.MaxSnapshot || r.down.largest < protocol.MaxSnapshot-50 {
		t.Errorf("the largest snapshot had %d bytes", r.down.largest)
	}

	r.down.largest = 0
	if r.run(time.Second, 60, nil); r.down.largest > 16 {
		t.Errorf("at rest, a snapshot had %d bytes", r.down.largest)
	}
}

func TestEveryMovingThingIsUpdatedThoughTheyDoNotFitOneSnapshot(t *testing.T) {
	r := newRig(t, 0, crates(200, 20)...)
	r.run(2*time.Second, 60, nil)
	view := r.client.View(r.now)
	for i := range 200 {
		e := r.state.ByKey(fmt.Sprint("crate", i, "@a"))
		m := r.state.Motions.Get(e)
		if lag := view.Thing(r.state.SerialOf(e)).Pose.Position.Sub(m.Position).Length() / m.Velocity.Length(); lag > 0.3 {
			t.Errorf("crate %d is drawn %v s behind", i, lag)
		}
	}
}

func TestAChangeAfterALongRestIsSent(t *testing.T) {
	r := newRig(t, 0)
	other := r.add("other")
	r.badLink()
	r.run(10*time.Second, 30, nil)
	r.state.SetInput(other, sim.Input{Forward: 1})
	r.run(time.Second, 30, nil)
	if r.expectAgreement(); r.state.Motions.Get(other).Position.Z == 0 {
		t.Error("nothing moved")
	}
}

func TestSilenceClosesButAStallOfOnesOwnDoesNot(t *testing.T) {
	r := newRig(t, 0)
	r.run(time.Second, 60, nil)
	r.client.Events()
	r.up.sent = 0
	if r.client.Update(r.now + 90*time.Second); len(r.client.Events()) > 0 || r.up.sent > 1 {
		t.Fatalf("a stall closed the connection, or replayed %d packets", r.up.sent)
	}

	r.now += 90 * time.Second
	r.down.loss = 1
	r.run(3100*time.Millisecond, 60, nil)
	if events := r.client.Events(); len(events) != 1 || !events[0].(netcode.Closed).Retry {
		t.Errorf("got %v", events)
	}
}

func TestTheLevelIsAskedForOnceAndCheckedByItsHash(t *testing.T) {
	r := newRig(t, 0)
	r.run(100*time.Millisecond, 60, nil)
	if !slices.Contains(r.client.Events(), netcode.Event(netcode.LevelWanted{Release: level.Hash(r.world.Encode())})) {
		t.Fatal("the level was not asked for")
	}
	if r.client.LoadLevel([]byte("junk")) == nil || r.client.LoadLevel((&level.Level{ID: "other"}).Encode()) != nil || r.client.View(r.now).Level != nil {
		t.Error("the wrong level was taken")
	}
	if err := r.client.LoadLevel(r.world.Encode()); err != nil || r.client.View(r.now).Level == nil {
		t.Fatalf("the level was not taken: %v", err)
	}

	r.viewer = r.broadcaster.Admit(r.session, r.self, r.viewer.Handover)
	r.run(100*time.Millisecond, 60, nil)
	for _, event := range r.client.Events() {
		if _, again := event.(netcode.LevelWanted); again {
			t.Error("it was asked for again")
		}
	}
}

func FuzzClient(f *testing.F) {
	f.Add(protocol.Frame(protocol.Roster{Gone: []uint32{1}}), []byte{1, 9, 4, 1, 3, 2, 2, 1, 8, 3, 2, 6})
	f.Add(protocol.Frame(protocol.Enter{Hop: 1, Self: 7}), []byte{1, 9, 4, 0, 2, 0x18, 7, 2, 4, 2})
	f.Fuzz(func(t *testing.T, stream, datagram []byte) {
		r := newRig(t, 0, crates(1, 0)...)
		r.run(50*time.Millisecond, 60, nil)
		r.client.ReceiveStream(stream)
		r.client.ReceiveDatagram(datagram, r.now)
		for _, thing := range r.client.View(r.now + time.Second).Things {
			if !thing.Pose.Position.IsFinite() {
				t.Errorf("%s is at %v", thing.Key, thing.Pose.Position)
			}
		}
	})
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
	r.run(3*time.Second, 30, nil)
	r.expectAgreement()
}
