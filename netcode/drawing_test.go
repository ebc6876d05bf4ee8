package netcode_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/lossy"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

// speeds runs the rig, and returns the least and the most that a frame moves a thing along -Z, in m/s.
func (p *player) speeds(e ecs.Entity, d time.Duration) (least, most float32) {
	r, serial := p.rig, p.rig.state.SerialOf(e)
	p.frame = func(*netcode.View) {}
	r.run(p.due - r.now)
	last, least := p.view().Thing(serial).Pose.Position.Z, float32(1e9)
	p.frame = func(v *netcode.View) {
		if v.Thing(serial) == nil {
			r.t.Fatalf("a frame lacks %s", r.state.KeyOf(e))
		}
		z := v.Thing(serial).Pose.Position.Z
		least, most, last = min(least, (last-z)*60), max(most, (last-z)*60), z
	}
	r.run(d)
	p.frame = func(*netcode.View) {}
	return least, most
}

// racing returns a driver at full speed in the first of some objects, which is at x = 2 and z = 0.
func racing(t *testing.T, link lossy.Conditions, objects ...level.Object) (*rig, *player) {
	r := newRig(t, 100000, objects...)
	p := r.join(link, 0, 0, -1)
	p.frame = func(*netcode.View) {}
	r.run(2 * link.Delay)
	r.board(p)
	p.Steer(1, 0)
	r.run(8 * time.Second)
	return r, p
}

func TestOthersAreInterpolatedWhateverTheClocksHaveDone(t *testing.T) {
	for seed := range 4 {
		r := newRig(t, 0)
		r.now = 10 * time.Minute // The page is older than the room.
		for range seed {
			r.watch(phone, 50, 0, 0)
		}
		p, walker := r.join(phone, 0, 0, 0), r.add("walker", 3, 0, 0)
		p.frame = func(*netcode.View) {}
		r.afterTick = func() { r.state.SetInput(walker, sim.Input{Forward: float32(1 - 2*int(r.state.Tick/60%2))}) }
		for _, pause := range []time.Duration{0, 5 * time.Second} {
			r.paused = true
			r.run(pause)
			r.paused = false
			r.run(1500 * time.Millisecond)
			if least, most := p.speeds(walker, 3*time.Second); least < -5 || most > 5 || most < 3.5 {
				t.Errorf("seed %d: after a pause of %v, a walker is drawn at %v to %v m/s", seed, pause, least, most)
			}
		}
	}
}

func TestTheCartAheadIsDrawnWhereItIs(t *testing.T) {
	for speed, gap := range map[float32]float32{9: 3.5, 20: 6, 40: 8} {
		r := newRig(t, 0, cart("own", 2, 0, speed), cart("ahead", 2, -3.6-gap, speed))
		p, leader := r.join(phone, 0, 0, -1), r.join(phone, 0, 0, -4.6-gap)
		r.board(p)
		r.board(leader)
		p.frame = func(*netcode.View) {}
		p.Steer(1, 0)
		leader.Steer(1, 0)
		r.run(time.Duration(speed/3+2) * time.Second)
		own, _ := r.thing("own")
		ahead, _ := r.thing("ahead")
		v := p.view()
		drawn := v.Thing(r.state.SerialOf(own)).Pose.Position.Z - v.Thing(r.state.SerialOf(ahead)).Pose.Position.Z
		if wrong := drawn - (r.state.Motions.Get(own).Position.Z - r.state.Motions.Get(ahead).Position.Z); wrong < -0.05 || wrong > 0.05 {
			t.Errorf("at %v m/s it is drawn %v m out", speed, wrong)
		}
	}
}

func TestCargoIsDrawnOnItsDeckThoughThereIsTooMuchToPredict(t *testing.T) {
	objects := []level.Object{cart("cart", 2, 0, 9)}
	for i := range 12 {
		pose := physics.Pose{Position: physics.Vec3{X: 1.4 + float32(i%3)*0.6, Y: 0.95, Z: float32(i/3)*0.5 - 0.3}, Rotation: physics.QuatFromYaw(0.1)}
		objects = append(objects, level.Object{ID: fmt.Sprint(i), Box: physics.Vec3{X: 0.4, Y: 0.3, Z: 0.4}, Mass: 3, Friction: 1, Pose: pose})
	}
	r, p := racing(t, phone, objects...)
	p.Steer(1, 0.2)
	r.run(2 * time.Second)
	deck, serial := r.thing("cart")
	for i := range 12 {
		crate, crateSerial := r.thing(fmt.Sprint(i))
		drawn := p.view().Thing(serial).Pose.Inverse().Mul(p.view().Thing(crateSerial).Pose)
		truth := r.state.Motions.Get(deck).Pose().Inverse().Mul(r.state.Motions.Get(crate).Pose())
		if turn := drawn.Rotation.Dot(truth.Rotation); drawn.Position.Sub(truth.Position).Length() > 0.01 || turn*turn < 0.9999 {
			t.Errorf("crate %d is drawn at %v on the deck, not %v", i, drawn, truth)
		}
	}
	p.Steer(0, 0)
	r.run(10 * time.Second)
	p.expectAgreement()
	p.expectNoDesync()
}

func TestATravelerStaysPutWhenTheirCarrierLeavesTheRoom(t *testing.T) {
	for phase := range 6 {
		r := newRig(t, 0, cart("cart", 102, 100, 6))
		p := r.join(phone, 102, 1, 100.8)
		r.run(3*time.Second + time.Duration(phase)*70*time.Millisecond)
		deck, _ := r.thing("cart")
		r.state.Remove([]ecs.Entity{deck})
		if least, most := p.speeds(p.self, time.Second); least < -0.5 || most > 0.5 {
			t.Errorf("they are drawn moving at %v to %v m/s", least, most)
		}
	}
}

func TestDrivingIsSmoothThroughAFreshStartAnOutageAndALongTrip(t *testing.T) {
	for name, c := range map[string]struct {
		link    lossy.Conditions
		disturb func(*rig, *player)
	}{
		"a fresh start": {phone, func(r *rig, p *player) { p.viewer = r.broadcaster.Admit(p.session, p.self, p.viewer.Handover) }},
		"an outage": {phone, func(r *rig, p *player) {
			until := r.now + time.Second
			p.down.Loss, r.afterTick = 1, func() {
				if r.now > until {
					p.down.Loss = 0
				}
			}
		}},
		"a trip of 1.2 s": {lossy.Conditions{Delay: 600 * time.Millisecond}, func(*rig, *player) {}},
	} {
		r, p := racing(t, c.link, cart("cart", 2, 0, 20))
		c.disturb(r, p)
		if least, most := p.speeds(p.self, 3*time.Second); least < 18.5 || most > 21.5 {
			t.Errorf("through %s, 20 m/s is drawn as %v to %v", name, least, most)
		}
		p.expectNoDesync()
	}
}

func TestAChangeOfTimelineIsFadedGently(t *testing.T) {
	twoSeater := cart("cart", 2, 0, 20)
	twoSeater.Vehicle.Seats = append(twoSeater.Vehicle.Seats, [2]float32{0.5, 0})
	r := newRig(t, 0, twoSeater)
	driver, passenger, onlooker := r.join(phone, 0, 0, -1), r.join(phone, 4, 0, 0), r.join(phone, 8, 0, -150)
	r.board(driver)
	r.board(passenger)
	driver.Steer(1, 0)
	r.run(7 * time.Second)
	deck, _ := r.thing("cart")
	if least, most := onlooker.speeds(deck, 7*time.Second); least < 10 || most > 30 {
		t.Errorf("a cart that passes at 20 m/s is drawn at %v to %v", least, most)
	}
	passenger.Press(sim.Jump)
	if least, _ := driver.speeds(passenger.self, 3*time.Second); least < -10 || r.state.Seats.Has(passenger.self) {
		t.Errorf("a passenger who jumps off is drawn going back at %v m/s", least)
	}
}

func TestATakenSeatIsNotPredictedFree(t *testing.T) {
	r := newRig(t, 0, cart("cart", 2, 0, 6))
	driver, p := r.join(phone, 0, 0, -1), r.join(phone, 4, 0, -1)
	r.board(driver)
	r.run(5 * time.Second)
	p.Press(sim.Interact)
	p.frame = func(v *netcode.View) {
		if v.Self.Vehicle != 0 {
			t.Fatal("the player is drawn in the driver's seat")
		}
	}
	r.run(time.Second)
}

func TestTheDriverIsPredictedBeforeACrowdOnDeck(t *testing.T) {
	ferry := cart("cart", 2, 0, 9)
	ferry.Box, ferry.Mass, ferry.Vehicle.Seats = physics.Vec3{X: 3, Y: 0.3, Z: 6}, 3000, [][2]float32{{-1, -2.5}}
	r := newRig(t, 0, ferry)
	p := r.join(phone, 2, 1, 0)
	for i := range 12 {
		r.add(fmt.Sprint("rider", i), 1.3+float32(i%3)*0.7, 1, float32(i/3)*0.6)
	}
	driver := r.join(phone, -0.2, 0, -2.5)
	r.board(driver)
	driver.Steer(1, 0.2)
	r.run(4 * time.Second)
	corrections := p.corrections()
	if r.run(3 * time.Second); corrections(99) > 0.005 {
		t.Errorf("p99 %v m", corrections(99))
	}
}
